#pragma once

#include <QWidget>

#include "core/base/paths.h"

namespace beliefscope::ui {

/// Marks a widget as a figure, so that a right click on it offers to copy or save it.
void markAsFigure(QWidget& widget);
/// Returns the innermost figure that contains `part`, or null.
QWidget* figureAround(QWidget* part);

/// Renders a widget in its current layout, at twice its size.
QImage imageOf(QWidget& widget);

QByteArray svgOf(QWidget& widget);

/// Throws UsageError unless the name ends in .png, .pdf or .svg.
void checkFigureName(const fs::path& file);

/// Saves a widget in its current layout, as a PNG at twice its size or as a PDF or SVG. Throws InputError if the file
/// cannot be written.
void saveFigure(QWidget& widget, const fs::path& file);

}  // namespace beliefscope::ui
