#pragma once

#include <QPainter>

#include "core/teach/working.h"

namespace beliefscope::ui {

/// A bar for each class, to the left or right of 0.
void paintLogits(QPainter& painter, const QRectF& area, const Working& working,
                 const std::vector<std::string>& classNames);

/// A row for each class and a column for each logit. Each cell has the bell over its histogram, cut by the probe's
/// logit.
void paintBells(QPainter& painter, const QRectF& area, const Working& working, const BellGrid& bells);

/// The possibilities, highest first, and beside them the column of masses that their steps cut out.
void paintStaircase(QPainter& painter, const QRectF& area, const Working& working, const Study& study);

}  // namespace beliefscope::ui
