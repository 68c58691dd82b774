#include "ui/opening/import_dialog.h"

#include <QDir>
#include <QFormLayout>

namespace beliefscope::ui {

ImportDialog::ImportDialog(QWidget* parent) : JobDialog(parent, "import", "Import a model") {
    message_->setMinimumHeight(36);
    progress_->setRange(0, 0);
    fields_->setLayout(makeRows());
    QPushButton* cancel = onClick(makeButton("Cancel", "cancelImport"), this, &ImportDialog::reject);
    QVBoxLayout* layout = column(this, 20, 10);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(700);
    layout->addWidget(makeParagraph(
        "Turns a timm or Hugging Face model (a name or a folder), a torchvision architecture with your checkpoint, or "
        "a torch.export archive into a model that opens with its class names and preprocessing inside. The first "
        "import may download about 4 GB of Python packages. Import only files that you trust.",
        "muted"));
    addAll(layout, {fields_, progress_, message_});
    layout->addLayout(row({nullptr, cancel, start_}));
    start_->setDefault(true);

    onClick(start_, this, &ImportDialog::accept);
    for (PathField* field : {source_, checkpoint_})
        connect(field, &PathField::changed, this, &ImportDialog::nameResult);
    connect(&lane_, &JobLane::activityChanged, this, &ImportDialog::displayActivity);
    connect(&lane_, &JobLane::failed, this, [this](const QString& cause) { say(cause, "alarm"); });
    displayActivity();
}

QLayout* ImportDialog::makeRows() {
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 0, 0);
    form->setHorizontalSpacing(14);
    addFormRow(*form, "Model",
               "A name on the Hugging Face hub or in timm, a torchvision architecture, a saved folder, or a .pt2 file.",
               source_);
    addFormRow(*form, "Checkpoint",
               "A state dict, a training checkpoint or a safetensors file. It may have any number of classes.",
               checkpoint_);
    addFormRow(*form, "Class names", "In the model's order. They replace any that it has.", classes_);
    addFormRow(*form, "Save as", "The TorchScript file to write.", out_);
    return form;
}

void ImportDialog::suggest(const fs::path& model) {
    std::error_code unreadable;
    const bool isWeights = fs::is_regular_file(model, unreadable) && model.extension() != ".pt2";
    (isWeights ? checkpoint_ : source_)->setPath(model);
}

void ImportDialog::nameResult() {
    const QString source = QDir(text(source_->path().string())).dirName();
    const QString name =
        checkpoint_->path().empty() ? source : source + '-' + text(checkpoint_->path().stem().string());
    out_->suggestModel(source_->path().empty() ? "" : name);
}

void ImportDialog::displayActivity() {
    progress_->setVisible(isBusy());
    fields_->setEnabled(!isBusy());
    start_->setEnabled(!isBusy());
    if (isBusy()) say(text(lane_.progress().stage) + "…", "");
}

void ImportDialog::accept() {
    const ImportRequest request{source_->path(), checkpoint_->path(), out_->path(), classes_->path()};
    if (request.source.empty())
        return say("Name the model or, for a checkpoint, its architecture, such as resnet18.", "alarm");
    if (request.out.empty()) return say("Say where to save it.", "alarm");
    if (!mayWrite(request.out, "Import")) return;
    lane_.replace([this, request](const Job& job, const JobLane::Post&) {
        return [this, model = request.out, report = importModel(request, job)] {
            say({}, "");
            warnedOf_.clear();
            QDialog::accept();
            emit imported(model, report);
        };
    });
}

}  // namespace beliefscope::ui
