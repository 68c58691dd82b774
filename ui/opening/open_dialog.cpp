#include "ui/opening/open_dialog.h"

#include "core/base/text.h"
#include "core/io/images/idx.h"
#include "core/io/images/image_folder.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace fs = std::filesystem;
namespace {

/// A slip in typing is caught while the dialog is still open.
fs::path existingPath(const PathField& field, const std::string& title) {
    std::error_code unreadable;
    if (field.path().empty() || fs::exists(field.path(), unreadable) || unreadable) return field.path();
    throw UsageError(title + ": there is no file or folder " + field.path().string());
}

bool isModelFolder(const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / "config.json", unreadable) && (fs::exists(folder / "model.safetensors", unreadable) ||
                                                              fs::exists(folder / "pytorch_model.bin", unreadable));
}

}  // namespace

OpenDialog::OpenDialog(QWidget* parent) : QDialog(parent) {
    setObjectName("openDialog");
    setWindowTitle("Open a model and images");
    problem_->setObjectName("dialogProblem");
    problem_->hide();
    note_->setObjectName("referenceNote");
    exif_->setObjectName("exif");
    exif_->setChecked(true);
    exif_->setToolTip(tooltip("torchvision does not. Turn this off to give the network what it got there."));
    pause_.setSingleShot(true);
    pause_.setInterval(250);

    QVBoxLayout* fields = column(nullptr, 20, 8);
    fields->addStrut(620);
    fields->addLayout(makeFileRows());
    fields->addWidget(note_);
    fields->addSpacing(6);
    fields->addWidget(makeLabel("HOW IMAGES WERE PREPARED IN TRAINING", "section"));
    for (QWidget* part : std::initializer_list<QWidget*>{preprocessing_, exif_, problem_}) fields->addWidget(part);
    fields->addStretch();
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

QLayout* OpenDialog::makeFileRows() {
    QPushButton* import = makeButton("Import…", "import");
    import->setToolTip(tooltip("A timm, Hugging Face or torchvision model, a checkpoint, or a torch.export archive."));
    connect(import, &QPushButton::clicked, this, &OpenDialog::openImport);
    model_->layout()->addWidget(import);
    form_->setHorizontalSpacing(14);
    addFormRow(*form_, "Model", "Made with torch.jit.trace or torch.jit.script, or imported. Saved outputs need none.",
               model_);
    addFormRow(*form_, "Data",
               "The samples to examine: a folder, an .npz or .npy of outputs, an IDX file, or a table of image paths, "
               "logits or attributes.",
               data_);
    addFormRow(*form_, "Labels",
               "A table of file name and label, or a list in the samples' order. Its further columns become filters.",
               labels_);
    addFormRow(*form_, "Class names", "Without them, they come from the model, or else from the folders' names.",
               classes_);
    addFormRow(*form_, "Reference set",
               "Ordinary images that the model was not trained on, such as a validation set. The method learns from "
               "them what ordinary looks like.",
               reference_);
    addFormRow(*form_, "Its labels", "The same as Labels, for the reference set.", referenceLabels_);
    auto* outOfDomain = new QWidget;
    outOfDomain->setLayout(outOfDomainRows_);
    addFormRow(
        *form_, "Out-of-domain",
        "Out-of-domain images, of none of the model's classes. They measure how well each method finds such images.",
        outOfDomain);
    return form_;
}

QLayout* OpenDialog::makeButtons() {
    device_->addItem("GPU if there is one", "auto");
    device_->addItem("CPU", "cpu");
    device_->addItem("GPU", "cuda:0");
    device_->setMinimumWidth(170);
    QPushButton* cancel = makeButton("Cancel", "cancelOpen");
    QPushButton* open = makeButton("Open", "confirmOpen");
    open->setMinimumWidth(90);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open, &QPushButton::clicked, this, &QDialog::accept);
    open->setParent(this);
    open->setDefault(true);
    QPushButton* clear = makeButton("Clear all", "clearOpen");
    connect(clear, &QPushButton::clicked, this, [this] { setSpec({}); });
    half_->setObjectName("half");
    half_->setToolTip(tooltip("Faster on a GPU, or a CPU that has bfloat16. The beliefs change a little."));
    return row({makeLabel("Run on"), device_, half_, nullptr, clear, cancel, open});
}

void OpenDialog::connectFields() {
    // A correction is about the files that it was made for.
    const auto dropChoices = [this](const PathField* field, const std::function<void(StudySpec&)>& drop) {
        connect(field, &PathField::changed, this, [this, drop] {
            StudySpec choices;
            preview_->applyChoicesTo(choices);
            drop(choices);
            preview_->takeChoicesFrom(choices);
        });
    };
    dropChoices(data_, [](StudySpec& choices) { choices = {.modelOutput = choices.modelOutput}; });
    dropChoices(labels_, [](StudySpec& choices) { choices.table.classColumn.clear(); });
    dropChoices(model_, [](StudySpec& choices) { choices = {.table = choices.table}; });
    dropChoices(classes_, [](StudySpec& choices) { choices.labelCorrections.clear(); });
    for (PathField* field : {model_, data_, labels_, classes_, reference_, referenceLabels_})
        connect(field, &PathField::changed, this, &OpenDialog::followEdit);
    connect(preprocessing_, &PreprocessingForm::changed, this, &OpenDialog::followEdit);
    connect(exif_, &QCheckBox::toggled, this, &OpenDialog::followEdit);
    connect(preview_, &PreviewPane::choicesChanged, this, &OpenDialog::requestPreview);
    connect(&pause_, &QTimer::timeout, this, &OpenDialog::requestPreview);
    connect(import_, &ImportDialog::imported, this, &OpenDialog::takeImported);
    followEdit();
}

void OpenDialog::keepOneOutOfDomainFieldEmpty() {
    while (outOfDomain_.size() > 1 && outOfDomain_.back()->path().empty() &&
           outOfDomain_[outOfDomain_.size() - 2]->path().empty()) {
        outOfDomain_.back()->hide();
        outOfDomain_.back()->deleteLater();  // it may be the one that is calling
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
    form_->setRowVisible(referenceLabels_, hasReference);
    note_->setText(
        hasReference
            ? "The method learns what ordinary looks like from the reference set."
            : "Without a reference set, each fifth of the images is judged against the rest (cross-fitting). The cost: "
              "only the oddest few can be called unknown, however many are out-of-domain.");
    problem_->hide();
    if (isVisible()) pause_.start();
}

void OpenDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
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
        preview_->request(wanted);
    } catch (const UsageError& error) {
        preview_->showHint(breakable(capitalised(error.what())) + '.');
    }
}

void OpenDialog::openImport() {
    if (!isVisible()) open();
    if (!model_->path().empty() && model_->path() != given_.model) import_->suggest(model_->path());
    import_->open();
}

void OpenDialog::takeImported(const fs::path& model, const ImportReport& report) {
    given_.model = model;
    given_.moreModels.clear();
    given_.fit.clear();
    given_.trust = Trust::Given;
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
    model_->setPath(spec.model);
    given_.model = model_->path();  // as the field spells it, or it would pass for the user's own choice
    data_->setPath(spec.data);
    labels_->setPath(spec.labels);
    classes_->setPath(spec.classes);
    reference_->setPath(spec.reference);
    referenceLabels_->setPath(spec.referenceLabels);
    for (std::size_t i = 0; i < outOfDomain_.size(); ++i) {  // the list grows as it is filled
        outOfDomain_[i]->setPath(i < spec.outOfDomain.size() ? spec.outOfDomain[i] : fs::path());
    }
    preprocessing_->setPreprocessing(spec.preprocessing);
    exif_->setChecked(spec.followsExif);
    half_->setChecked(spec.prefersHalf);
    if (device_->findData(text(spec.device.name())) < 0)
        device_->addItem(text(spec.device.name()), text(spec.device.name()));
    device_->setCurrentIndex(device_->findData(text(spec.device.name())));
    preview_->takeChoicesFrom(spec);
}

void OpenDialog::takeDropped(const std::vector<fs::path>& files) {
    std::error_code unreadable;
    const bool hasFolder = std::any_of(files.begin(), files.end(),
                                       [&](const fs::path& file) { return fs::is_directory(file, unreadable); });
    for (const fs::path& file : files) {
        const std::string ending = asciiLower(file.extension().string());
        PathField* field = model_;
        if (fs::is_directory(file, unreadable) || ending == ".npz" || ending == ".npy" || isImageName(file) ||
            isIdxFile(file))
            field = data_;
        if (isTableName(file)) field = hasFolder ? labels_ : data_;
        if (ending == ".txt" || ending == ".json") field = classes_;
        (isModelFolder(file) ? model_ : field)->setPath(file);
    }
}

StudySpec OpenDialog::spec() const {
    if (data_->path().empty()) throw UsageError("choose a folder of images, saved outputs or a table");
    StudySpec chosen = given_;
    chosen.model = existingPath(*model_, "Model");
    chosen.data = existingPath(*data_, "Data");
    chosen.labels = existingPath(*labels_, "Labels");
    chosen.classes = existingPath(*classes_, "Class names");
    chosen.reference = existingPath(*reference_, "Reference set");
    chosen.referenceLabels = chosen.reference.empty() ? "" : existingPath(*referenceLabels_, "Its labels");
    chosen.outOfDomain.clear();
    for (const PathField* field : outOfDomain_) {
        if (!field->path().empty()) chosen.outOfDomain.push_back(existingPath(*field, "Out-of-domain"));
    }
    chosen.preprocessing = preprocessing_->preprocessing();
    chosen.preprocessing.cropOffset = given_.preprocessing.cropOffset;
    chosen.prefersHalf = half_->isChecked();
    chosen.followsExif = exif_->isChecked();
    chosen.device = Device::parse(device_->currentData().toString().toStdString());
    preview_->applyChoicesTo(chosen);
    // Choosing a model is trusting it; finding a project's in the field is not.
    chosen.trust = chosen.model != given_.model || given_.trust == Trust::Given ? Trust::Given : Trust::Ask;
    if (chosen.data != given_.data || chosen.reference != given_.reference) chosen.referenceSamples.clear();
    if (chosen.data != given_.data) chosen.added.clear();
    if (chosen.reference != given_.reference || chosen.model != given_.model) chosen.fit.clear();
    if (chosen.model != given_.model) {
        chosen.moreModels.clear();
        chosen.givesEvidence = false;
        chosen.attack = 0;
    }
    return chosen;
}

void OpenDialog::accept() {
    try {
        const StudySpec chosen = spec();
        problem_->hide();
        QDialog::accept();
        emit specChosen(chosen);
    } catch (const UsageError& error) {
        problem_->setText(capitalised(error.what()) + '.');
        setRole(problem_, "alarm");
        problem_->show();
    }
}

}  // namespace beliefscope::ui
