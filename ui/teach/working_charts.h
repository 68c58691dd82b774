#pragma once

#include <QPainter>

#include "core/teach/working.h"

namespace beliefscope::ui {

/// Paints each class's logit as a bar to the left or right of 0.
void paintLogits(QPainter& painter, const QRectF& area, const WorkedExample& working,
                 const std::vector<std::string>& classNames);

/// Paints a grid with a row for each class and a column for each logit. Each cell shows the bell curve over its
/// histogram, with a line at the probe's logit.
void paintBells(QPainter& painter, const QRectF& area, const WorkedExample& working, const BellGrid& bells);

/// Paints the possibilities as a staircase, highest first. A column beside it shows each step's drop as a mass.
void paintStaircase(QPainter& painter, const QRectF& area, const WorkedExample& working, const Study& study);

}  // namespace beliefscope::ui
