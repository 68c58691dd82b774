#include "ui/widgets/path_field.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMimeData>

#include "ui/widgets/controls.h"

namespace beliefscope::ui {

PathField::PathField(Kind kind, const QString& name, const QString& placeholder) : edit_(new QLineEdit) {
    edit_->setObjectName(name);
    edit_->setPlaceholderText(placeholder);
    edit_->setAcceptDrops(false);
    setAcceptDrops(true);
    setFocusProxy(edit_);
    setLayout(row({edit_}, 6));
    connect(edit_, &QLineEdit::textChanged, this, &PathField::changed);
    if (kind == Kind::Model)
        addBrowseButton("File…", "TorchScript models (*.pt *.pth *.ts *.torchscript);;All files (*)");
    if (kind == Kind::ClassNames) addBrowseButton("File…", "Text files (*.txt *.names);;All files (*)");
    if (kind == Kind::Samples) {
        addBrowseButton("Folder…", {});
        addBrowseButton("File…", "Saved outputs (*.npz);;All files (*)");
    }
}

void PathField::addBrowseButton(const QString& title, const QString& fileFilter) {
    QPushButton* button = makeButton(title, {});
    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, fileFilter] {
        const QString start = QString::fromStdString(path().parent_path().string());
        const QString chosen = fileFilter.isEmpty() ? QFileDialog::getExistingDirectory(this, {}, start)
                                                    : QFileDialog::getOpenFileName(this, {}, start, fileFilter);
        if (!chosen.isEmpty()) edit_->setText(chosen);
    });
}

std::filesystem::path PathField::path() const {
    QString typed = edit_->text().trimmed();
    if (typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
    return typed.toStdString();
}

void PathField::setPath(const std::filesystem::path& path) {
    edit_->setText(QString::fromStdString(path.string()));
}

void PathField::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void PathField::dropEvent(QDropEvent* event) {
    edit_->setText(event->mimeData()->urls().value(0).toLocalFile());
}

}  // namespace beliefscope::ui
