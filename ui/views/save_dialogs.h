#pragma once

#include <QWidget>
#include <filesystem>
#include <optional>

namespace beliefscope::ui {

// Both ask before anything is replaced, and give nothing where the user backs out.
std::optional<std::filesystem::path> askForResultsFolder(QWidget* parent);
std::optional<std::filesystem::path> askForPictureFile(QWidget* parent);

}  // namespace beliefscope::ui
