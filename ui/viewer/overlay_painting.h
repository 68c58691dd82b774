#pragma once

#include <QPainter>

#include "core/where/overlay.h"
#include "ui/plots/legend.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

/// Paints an overlay on the image whose rectangle is `image`, as far as it lies in `visible`. Among verdicts, those of
/// "anything" and of only pass classes are left clear.
void paintOverlay(QPainter& painter, const QRectF& image, const QRectF& visible, const Overlay& overlay);

/// Returns up to twelve classes that an overlay shows most of.
std::vector<int> mainClassesOf(const Overlay& overlay);
Legend keyOfOverlay(const Overlay& overlay);

/// Returns the kinds of overlay, in the order of OverlayKind.
std::vector<Term> overlayTerms();

}  // namespace beliefscope::ui
