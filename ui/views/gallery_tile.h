#pragma once

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Below a tile's square picture: the colours of its set, its verdict, and its true class.
inline constexpr int kCaptionHeight = 42;

void paintTile(QPainter& painter, const QRectF& tile, Workspace& workspace, std::size_t row);
QString tileTooltip(const Analysis& analysis, std::size_t row);

}  // namespace beliefscope::ui
