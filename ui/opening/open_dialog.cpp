#include "ui/opening/open_dialog.h"

#include "core/export/model_export.h"
#include "core/io/images/idx.h"
#include "core/io/images/image_folder.h"
#include "core/study/options.h"

namespace beliefscope::ui {
namespace {

/// Returns the field's path. Throws UsageError if it does not exist, so that a typing error is caught in the dialog.
fs::path existingPath(const PathField& field, const std::string& title) {
    std::error_code unreadable;
    if (field.path().empty() || fs::exists(field.path(), unreadable) || unreadable) return field.path();
    throw UsageError(title + ": there is no file or folder " + field.path().string());
}

bool isModelFolder(const fs::path& folder) {
    return isThere(folder / "config.json") &&
           (isThere(folder / "model.safetensors") || isThere(folder / "pytorch_model.bin"));
}

}  // namespace

OpenDialog::OpenDialog(QWidget* parent) : QDialog(parent) {
    named(this, "openDialog")->setWindowTitle("Open a model and images");
    problem_->hide();

    pause_.setSingleShot(true);
    pause_.setInterval(250);

    QVBoxLayout* fields = column(nullptr, 20, 8);
    fields->addStrut(620);
    fields->addLayout(makeFileRows());
    fields->addWidget(note_);
    fields->addSpacing(6);
    fields->addWidget(makeLabel("HOW IMAGES WERE PREPARED IN TRAINING", "section"));
    addAll(fields, {preprocessing_, addSwitch("exif"), problem_, nullptr});
    fields->addLayout(makeButtons());
    QScrollArea* side = scrollingPane(preview_, 400);
    side->setFixedWidth(404);

    side->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    QHBoxLayout* layout = row({side}, 0);
    layout->insertLayout(0, fields);
    layout->addStrut(560);
    layout->setSizeConstraint(QLayout::SetFixedSize);  // it grows and shrinks with its rows
    setLayout(layout);
    keepOneOutOfDomainFieldEmpty();
    connectFields();
}

PathField* OpenDialog::addFile(const std::string& key, PathField::Kind kind, const QString& name, const QString& hint) {
    const StudyOption option = optionOf(given_, key);
    PathField* field = files_.emplace_back(key, new PathField(kind, name, hint)).second;
    addFormRow(*form_, text(option.title), text(option.help) + '.', field);
    return field;
}

QCheckBox* OpenDialog::addSwitch(const std::string& key) {
    const StudyOption option = optionOf(given_, key);
    QCheckBox* box = switches_[key] = new QCheckBox(text(option.title));
    setHelp(named(box, text(key)), text(option.help) + '.');
    box->setChecked(*std::get<bool*>(option.value));
    return box;
}

QLayout* OpenDialog::makeFileRows() {
    QPushButton* import = onClick(makeButton("Import…", "import"), this, &OpenDialog::openImport);
    setHelp(import, "A timm, Hugging Face or torchvision model, a checkpoint, or a torch.export archive.");
    model_->layout()->addWidget(import);
    QPushButton* none = onClick(makeButton("I have no model…", "noModel", "flat"), this, [this] {
        reject();
        emit backboneWanted(data_->path());
    });
    QHBoxLayout* uses = row({addSwitch("backbone"), nullptr, none});
    form_->insertRow(1, QString(), uses);
    form_->setHorizontalSpacing(14);

    auto* outOfDomain = new QWidget;
    outOfDomain->setLayout(outOfDomainRows_);
    const StudyOption option = optionOf(given_, "ood");
    addFormRow(*form_, text(option.title), text(option.help) + '.', outOfDomain);
    return form_;
}

QLayout* OpenDialog::makeButtons() {
    device_->addItem("GPU if there is one", "auto");
    device_->addItem("CPU", "cpu");
    device_->addItem("GPU", "cuda:0");
    device_->setMinimumWidth(170);
    QPushButton* cancel = onClick(makeButton("Cancel", "cancelOpen"), this, &QDialog::reject);
    QPushButton* open = onClick(makeButton("Open", "confirmOpen"), this, &QDialog::accept);
    open->setMinimumWidth(90);
    open->setParent(this);
    open->setDefault(true);
    QPushButton* clear = onClick(makeButton("Clear all", "clearOpen"), this, [this] { setSpec({}); });
    return row(
        {makeLabel(text(optionOf(given_, "device").title)), device_, addSwitch("half"), nullptr, clear, cancel, open});
}

void OpenDialog::connectFields() {
    for (const auto& [key, field] : files_) {
        connect(field, &PathField::changed, this, [this, key = key] {
            forgetAnswersAbout(key, preview_->choices());
            if (key == "data" || key == "model") preview_->forget();
            followEdit();
        });
    }
    connect(preprocessing_, &PreprocessingForm::changed, this, &OpenDialog::followEdit);
    for (const char* key : {"exif", "backbone"})
        connect(switches_.at(key), &QCheckBox::toggled, this, &OpenDialog::followEdit);
    connect(preview_, &PreviewPane::choicesChanged, this, &OpenDialog::requestPreview);
    connect(preview_, &PreviewPane::splitsChosen, this, [this](const SplitSets& sets) {
        data_->setPath(sets.data);
        if (!sets.reference.empty()) reference_->setPath(sets.reference);
    });
    connect(&pause_, &QTimer::timeout, this, &OpenDialog::requestPreview);
    connect(import_, &ImportDialog::imported, this, &OpenDialog::takeImported);
    followEdit();
}

void OpenDialog::keepOneOutOfDomainFieldEmpty() {
    while (outOfDomain_.size() > 1 && outOfDomain_.back()->path().empty() &&
           outOfDomain_[outOfDomain_.size() - 2]->path().empty()) {
        outOfDomain_.back()->hide();
        outOfDomain_.back()->deleteLater();  // it may be the sender of this signal
        outOfDomain_.pop_back();
    }
    if (!outOfDomain_.empty() && outOfDomain_.back()->path().empty()) return;
    auto* field =
        new PathField(PathField::Kind::Samples, QString("oodPath%1").arg(outOfDomain_.size()),
                      outOfDomain_.empty() ? "optional: images of none of the classes" : "optional: another set");
    outOfDomainRows_->addWidget(field);
    const auto buttons = (outOfDomain_.empty() ? referenceLabels_ : outOfDomain_.back())->findChildren<QPushButton*>();
    QWidget* before = buttons.back();
    for (QWidget* part : field->findChildren<QWidget*>()) setTabOrder(std::exchange(before, part), part);
    outOfDomain_.push_back(field);
    connect(field, &PathField::changed, this, &OpenDialog::keepOneOutOfDomainFieldEmpty);
}

void OpenDialog::followEdit() {
    const bool hasReference = !reference_->path().empty();
    referenceLabels_->setEnabled(hasReference);
    QString note = "The method learns what ordinary looks like from the reference set.";
    if (!hasReference)
        note =
            "Without a reference set, each fifth of the images is judged against the rest (cross-fitting). The cost: "
            "only the oddest few can be called unknown, however many are out-of-domain.";
    if (model_->path() != given_.model && hasFitBeside({.model = model_->path(), .reference = reference_->path()}))
        note = "The reference set and the threshold come from the fit that was saved beside this model.";
    if (!given_.fit.empty() && model_->path() == given_.model)
        note = "A saved fit is in use. Another model or reference set replaces it.";
    if (!given_.moreModels.empty()) note += " The model is the first of an ensemble, which another model replaces.";
    note_->setText(note);
    problem_->hide();
    if (isVisible()) pause_.start();
}

void OpenDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    preview_->forget();
    requestPreview();
}

void OpenDialog::hideEvent(QHideEvent* /*event*/) {
    pause_.stop();
    preview_->stop();
}

void OpenDialog::requestPreview() {
    if (data_->path().empty())
        return preview_->showHint(
            "Choose a model and images, and this pane shows what the network will see and how the folders map to its "
            "classes.");
    try {
        StudySpec wanted = spec();
        wanted.outOfDomain.clear();
        wanted.moreModels.clear();
        wanted.device = kCpu;
        preview_->request([wanted](const Job& job) { return previewStudy(wanted, job); });
    } catch (const UsageError& error) {
        preview_->showHint(breakable(capitalised(error.what())) + '.');
    }
}

void OpenDialog::openImport() {
    if (!isVisible()) open();
    if (!model_->path().empty() && model_->path() != given_.model && model_->path() != imported_)
        import_->suggest(model_->path());
    import_->open();
}

void OpenDialog::takeImported(const fs::path& model, const ScriptReport& report) {
    if (model == given_.model) given_.fit.clear();  // the import has replaced the file
    given_.trust = Trust::Given;
    imported_ = model;
    model_->setPath(model);
    preprocessing_->setPreprocessing({});
    followEdit();
    problem_->setText((QStringList(text(report.result)) + texts(report.warnings)).join('\n'));
    setRole(problem_, report.warnings.empty() ? "note" : "caution");
    problem_->show();
    data_->setFocus();
}

void OpenDialog::setSpec(const StudySpec& spec) {
    given_ = spec;
    for (const auto& [key, field] : files_) {
        fs::path& path = *std::get<fs::path*>(optionOf(given_, key).value);
        field->setPath(path);
        path = field->path();  // as the field spells it, or it would pass for a change
    }
    for (const auto& [key, box] : switches_) box->setChecked(*std::get<bool*>(optionOf(given_, key).value));
    for (std::size_t i = 0; i < outOfDomain_.size(); ++i) {  // the list grows as it is filled
        outOfDomain_[i]->setPath(i < spec.outOfDomain.size() ? spec.outOfDomain[i] : fs::path());
    }
    preprocessing_->setPreprocessing(spec.preprocessing);

    if (device_->findData(text(spec.device.name())) < 0)
        device_->addItem(text(spec.device.name()), text(spec.device.name()));
    device_->setCurrentIndex(device_->findData(text(spec.device.name())));
    preview_->choices() = spec;
    followEdit();
}

void OpenDialog::takeDropped(const std::vector<fs::path>& files) {
    const bool hasFolder =
        std::any_of(files.begin(), files.end(), [&](const fs::path& file) { return isFolder(file); });
    for (const fs::path& file : files) {
        const std::string ending = asciiLower(file.extension().string());
        PathField* field = model_;
        if (isFolder(file) || ending == ".npz" || ending == ".npy" || isImageName(file) || isIdxFile(file))
            field = data_;
        if (isTableName(file)) field = hasFolder ? labels_ : data_;
        if (ending == ".txt" || ending == ".json") field = classes_;
        (isModelFolder(file) ? model_ : field)->setPath(file);
    }
}

StudySpec OpenDialog::spec() const {
    if (data_->path().empty()) throw UsageError("choose a folder of images, saved outputs or a table");
    StudySpec chosen = given_;
    for (const auto& [key, field] : files_) {
        const StudyOption option = optionOf(chosen, key);
        const bool isUsed = field != referenceLabels_ || !chosen.reference.empty();
        *std::get<fs::path*>(option.value) = isUsed ? existingPath(*field, option.title) : "";
    }
    for (const auto& [key, box] : switches_) *std::get<bool*>(optionOf(chosen, key).value) = box->isChecked();
    chosen.outOfDomain.clear();
    for (const PathField* field : outOfDomain_) {
        if (!field->path().empty()) chosen.outOfDomain.push_back(existingPath(*field, "Out-of-domain"));
    }
    chosen.preprocessing = preprocessing_->preprocessing();
    chosen.preprocessing.cropOffset = given_.preprocessing.cropOffset;

    chosen.device = Device::parse(device_->currentData().toString().toStdString());
    preview_->applyChoicesTo(chosen);
    // A model that the user chose is trusted. One that a project put in the field is not.
    chosen.trust = chosen.model != given_.model || given_.trust == Trust::Given ? Trust::Given : Trust::Ask;

    return chosen;
}

void OpenDialog::accept() try {
    StudySpec chosen = spec();
    const std::vector<std::string> losses = dropOutdated(chosen, given_);
    problem_->hide();
    QDialog::accept();
    emit specChosen(chosen);
    if (!losses.empty()) emit announced(texts(losses).join(' '));
} catch (const std::runtime_error& error) {
    problem_->setText(capitalised(error.what()) + '.');
    setRole(problem_, "alarm");
    problem_->show();
}

}  // namespace beliefscope::ui
