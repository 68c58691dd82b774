#pragma once

#include <QWidget>
#include <filesystem>

namespace beliefscope::ui {

/// Throws UsageError unless the name ends in .png, .pdf or .svg.
void checkFigureName(const std::filesystem::path& file);

/// Saves a widget as it is laid out now: a PNG at twice its size, or vectors. Throws InputError where it cannot.
void saveFigure(QWidget& widget, const std::filesystem::path& file);

}  // namespace beliefscope::ui
