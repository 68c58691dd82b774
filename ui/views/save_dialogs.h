#pragma once

#include <QWidget>
#include <filesystem>
#include <optional>

namespace beliefscope::ui {

// These ask before anything is replaced. They return nothing if the user cancels.
std::optional<std::filesystem::path> askForFolder(QWidget* parent, const QString& title);
std::optional<std::filesystem::path> askForResultsFolder(QWidget* parent);
std::optional<std::filesystem::path> askForFileToSave(QWidget* parent, const QString& title, const QString& suggested,
                                                      const QString& filter);

}  // namespace beliefscope::ui
