#pragma once

#include <QWidget>
#include <filesystem>

namespace beliefscope::ui {

/// A right click on it then offers to copy or save it.
void markAsFigure(QWidget& widget);
/// The smallest figure that `part` is in, or null.
QWidget* figureAround(QWidget* part);

/// As it is laid out now, at twice its size.
QImage imageOf(QWidget& widget);

QByteArray svgOf(QWidget& widget);

/// Throws UsageError unless the name ends in .png, .pdf or .svg.
void checkFigureName(const std::filesystem::path& file);

/// Saves a widget as it is laid out now: a PNG at twice its size, or vectors. Throws InputError where it cannot.
void saveFigure(QWidget& widget, const std::filesystem::path& file);

}  // namespace beliefscope::ui
