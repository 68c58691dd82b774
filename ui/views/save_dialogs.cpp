#include "ui/views/save_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>

#include "core/base/text.h"
#include "core/study/export.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

std::optional<std::filesystem::path> askForResultsFolder(QWidget* parent) {
    const std::filesystem::path folder =
        QFileDialog::getExistingDirectory(parent, "Choose a folder for the results").toStdString();
    if (folder.empty()) return std::nullopt;
    const std::vector<std::string> earlier = earlierResultsIn(folder);
    if (earlier.empty()) return folder;
    const QString question =
        "This folder already holds " + text(listInWords(earlier, "and")) + ". Replace the earlier results?";
    const auto answer = QMessageBox::question(parent, "Export results", question,
                                              QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
    return answer == QMessageBox::Yes ? std::optional(folder) : std::nullopt;
}

std::optional<std::filesystem::path> askForPictureFile(QWidget* parent) {
    QFileDialog dialog(parent, "Save picture", "figure.png", "Pictures (*.png *.pdf *.svg)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return dialog.selectedFiles().front().toStdString();
}

}  // namespace beliefscope::ui
