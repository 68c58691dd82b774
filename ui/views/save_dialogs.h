#pragma once

#include <QWidget>
#include <optional>

#include "core/base/paths.h"

namespace beliefscope::ui {

// These ask before anything is replaced. They return nothing if the user cancels.
std::optional<fs::path> askForFolder(QWidget* parent, const QString& title);
std::optional<fs::path> askForResultsFolder(QWidget* parent);
std::optional<fs::path> askForFileToSave(QWidget* parent, const QString& title, const QString& suggested,
                                         const QString& filter);

}  // namespace beliefscope::ui
