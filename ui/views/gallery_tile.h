#pragma once

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The height of a tile's caption, which shows the colours of its set, its verdict and its true class.
inline constexpr int kCaptionHeight = 42;

void paintTile(QPainter& painter, const QRectF& tile, Workspace& workspace, std::size_t row);
QString tileTooltip(const Analysis& analysis, std::size_t row);

}  // namespace beliefscope::ui
