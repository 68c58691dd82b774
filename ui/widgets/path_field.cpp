#include "ui/widgets/path_field.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMimeData>

#include "core/base/folders.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

QString filterFor(PathField::Kind kind) {
    using Kind = PathField::Kind;
    switch (kind) {
        case Kind::Model: return "TorchScript and ONNX models (*.pt *.pth *.ts *.torchscript *.onnx);;";
        case Kind::NewModel: return "TorchScript models (*.pt *.pth *.ts *.torchscript);;";
        case Kind::Samples:
            return "Outputs, tables and IDX files (*.npz *.npy *.csv *.tsv *.txt *.data *.dat *.train *.test "
                   "*ubyte*);;";
        case Kind::Labels: return "Labels (*.csv *.tsv *.txt *.npy *ubyte*);;";
        case Kind::ClassNames: return "Class names (*.txt *.names *.json);;";
        case Kind::ImportSource: return "torch.export archives (*.pt2);;";
        case Kind::Checkpoint: return "Checkpoints (*.pt *.pth *.ckpt *.bin *.tar *.safetensors);;";
        case Kind::AnyFile:
        case Kind::Anything: break;
    }
    return {};
}

}  // namespace

PathField::PathField(Kind kind, const QString& name, const QString& placeholder) : edit_(new QLineEdit) {
    named(edit_, name)->setPlaceholderText(placeholder);
    edit_->setAcceptDrops(false);
    setAcceptDrops(true);
    setFocusProxy(edit_);
    setLayout(row({edit_}, 6));
    connect(edit_, &QLineEdit::textChanged, this, &PathField::changed);
    connect(edit_, &QLineEdit::returnPressed, this, &PathField::entered);
    if (kind == Kind::Samples || kind == Kind::ImportSource || kind == Kind::Anything) addBrowseButton("Folder…", {});
    addBrowseButton("File…", filterFor(kind) + "All files (*)", kind == Kind::NewModel);
}

void PathField::addBrowseButton(const QString& title, const QString& fileFilter, bool isNew) {
    QPushButton* button = makeButton(title, {});
    layout()->addWidget(button);
    onClick(button, this, [this, fileFilter, isNew] {
        const QString start = QString::fromStdString(path().parent_path().string());
        const QString chosen = fileFilter.isEmpty() ? QFileDialog::getExistingDirectory(this, {}, start)
                               : isNew ? QFileDialog::getSaveFileName(this, {}, edit_->text(), fileFilter, nullptr,
                                                                      QFileDialog::DontConfirmOverwrite)
                                       : QFileDialog::getOpenFileName(this, {}, start, fileFilter);
        if (!chosen.isEmpty()) edit_->setText(chosen);
    });
}

fs::path PathField::path() const {
    QString typed = edit_->text().trimmed();
    if (typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
    return typed.toStdString();
}

void PathField::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void PathField::dropEvent(QDropEvent* event) {
    edit_->setText(event->mimeData()->urls().value(0).toLocalFile());
}

void PathField::suggestModel(const QString& name) {
    if (path() != suggested_ && !path().empty()) return;
    suggested_ = name.isEmpty() ? "" : modelsFolder() / (name.toStdString() + ".pt");
    setPath(suggested_);
}

}  // namespace beliefscope::ui
