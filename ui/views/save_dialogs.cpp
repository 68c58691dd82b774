#include "ui/views/save_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>

#include "core/export/export.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

std::optional<fs::path> askForFolder(QWidget* parent, const QString& title) {
    const QString folder = QFileDialog::getExistingDirectory(parent, title);
    return folder.isEmpty() ? std::nullopt : std::optional<fs::path>(folder.toStdString());
}

std::optional<fs::path> askForResultsFolder(QWidget* parent) {
    auto folder = askForFolder(parent, "Choose a folder for the results");
    if (!folder) return std::nullopt;
    const std::vector<std::string> earlier = earlierResultsIn(*folder);
    if (earlier.empty()) return folder;
    const QString question =
        "This folder already holds " + text(listInWords(earlier, "and")) + ". Replace the earlier results?";
    const auto answer = QMessageBox::question(parent, "Export results", question,
                                              QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
    return answer == QMessageBox::Yes ? folder : std::nullopt;
}

std::optional<fs::path> askForFileToSave(QWidget* parent, const QString& title, const QString& suggested,
                                         const QString& filter) {
    QFileDialog dialog(parent, title, suggested, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggested).suffix());
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return dialog.selectedFiles().front().toStdString();
}

}  // namespace beliefscope::ui
