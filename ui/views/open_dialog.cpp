#include "ui/views/open_dialog.h"

#include "core/base/error.h"
#include "core/data/image_folder.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace fs = std::filesystem;
namespace {

/// A slip in typing is caught while the dialog is still open.
fs::path existingPath(PathField& field, const std::string& title) {
    std::error_code unreadable;
    if (field.path().empty() || fs::exists(field.path(), unreadable) || unreadable) return field.path();
    field.setFocus();
    throw UsageError(title + ": there is no file or folder " + field.path().string());
}

}  // namespace

OpenDialog::OpenDialog(QWidget* parent) : QDialog(parent) {
    setWindowTitle("Open a model and images");

    problem_->setObjectName("dialogProblem");
    problem_->hide();
    device_->addItem("GPU if there is one", "auto");
    device_->addItem("CPU", "cpu");
    device_->addItem("GPU", "cuda");
    device_->setMinimumWidth(170);

    QVBoxLayout* layout = column(this, 20, 10);
    layout->setSizeConstraint(QLayout::SetFixedSize);  // it grows and shrinks with its rows
    layout->addStrut(680);
    layout->addLayout(makeFileRows());
    layout->addWidget(
        makeParagraph("Images in folders named after their classes count as labelled. Without a reference set, "
                      "BeliefScope fits on the images themselves, and finds only the oddest few.",
                      "note"));
    layout->addSpacing(6);
    layout->addWidget(makeLabel("HOW IMAGES WERE PREPARED IN TRAINING", "section"));
    layout->addWidget(preprocessing_);
    layout->addWidget(problem_);

    layout->addSpacing(6);
    layout->addLayout(makeButtons());
    keepOneForeignFieldEmpty();
}

QLayout* OpenDialog::makeFileRows() {
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(14);
    const auto labelled = [](const QString& title, const QString& help, QWidget* buddy) {
        QLabel* label = makeLabel(title);
        label->setToolTip(tooltip(help));
        label->setBuddy(buddy);
        label->setFixedHeight(28);
        return label;
    };
    form->addRow(labelled("Model", "Made with torch.jit.trace or torch.jit.script.", model_), model_);
    form->addRow(labelled("Images", "The samples to examine.", data_), data_);
    form->addRow(labelled("Class names", "Without them, the folders' names are taken in text order.", classes_),
                 classes_);
    form->addRow(labelled("Reference set",
                          "Ordinary images that the model was not trained on, such as a validation set. "
                          "The method learns from them what ordinary looks like.",
                          reference_),
                 reference_);
    form->addRow(labelled("Foreign sets",
                          "Out-of-domain images, of none of the model's classes. They measure how well each "
                          "method finds such images.",
                          nullptr),
                 foreignRows_);
    return form;
}

QLayout* OpenDialog::makeButtons() {
    QPushButton* cancel = makeButton("Cancel", "cancelOpen");
    QPushButton* open = makeButton("Open", "confirmOpen");
    open->setMinimumWidth(90);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open, &QPushButton::clicked, this, &QDialog::accept);
    open->setParent(this);
    open->setDefault(true);
    return row({makeLabel("Run on"), device_, nullptr, cancel, open});
}

void OpenDialog::keepOneForeignFieldEmpty() {
    while (foreign_.size() > 1 && foreign_.back()->path().empty() && foreign_[foreign_.size() - 2]->path().empty()) {
        foreign_.back()->hide();
        foreign_.back()->deleteLater();  // it may be the one that is calling
        foreign_.pop_back();
    }
    if (!foreign_.empty() && foreign_.back()->path().empty()) return;
    auto* field = new PathField(
        PathField::Kind::Samples, QString("oodPath%1").arg(foreign_.size()),
        foreign_.empty() ? "optional: out-of-domain images, of none of the classes" : "optional: another set");
    foreignRows_->addWidget(field);
    const auto buttons = (foreign_.empty() ? reference_ : foreign_.back())->findChildren<QPushButton*>();
    QWidget* before = buttons.back();
    for (QWidget* part : field->findChildren<QWidget*>()) setTabOrder(std::exchange(before, part), part);
    foreign_.push_back(field);
    connect(field, &PathField::changed, this, &OpenDialog::keepOneForeignFieldEmpty);
}

void OpenDialog::setSpec(const StudySpec& spec) {
    model_->setPath(spec.model);
    data_->setPath(spec.data);
    classes_->setPath(spec.classes);
    reference_->setPath(spec.reference);
    for (std::size_t i = 0; i < foreign_.size(); ++i) {  // the list grows as it is filled
        foreign_[i]->setPath(i < spec.outOfDomain.size() ? spec.outOfDomain[i] : fs::path());
    }
    preprocessing_->setPreprocessing(spec.preprocessing);
    if (device_->findData(text(spec.device)) < 0) device_->addItem(text(spec.device), text(spec.device));
    device_->setCurrentIndex(device_->findData(text(spec.device)));
    seed_ = spec.seed;
}

void OpenDialog::takeDropped(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        std::error_code unreadable;
        if (fs::is_directory(file, unreadable) || file.extension() == ".npz" || isImageName(file)) {
            data_->setPath(file);
        } else {
            (file.extension() == ".txt" ? classes_ : model_)->setPath(file);
        }
    }
}

StudySpec OpenDialog::spec() const {
    if (data_->path().empty()) throw UsageError("choose a folder of images, or a file of saved outputs");
    StudySpec chosen{.model = existingPath(*model_, "Model"),
                     .data = existingPath(*data_, "Images"),
                     .reference = existingPath(*reference_, "Reference set"),
                     .classes = existingPath(*classes_, "Class names"),
                     .preprocessing = preprocessing_->preprocessing(),
                     .device = device_->currentData().toString().toStdString(),
                     .seed = seed_};
    for (PathField* field : foreign_) {
        if (!field->path().empty()) chosen.outOfDomain.push_back(existingPath(*field, "Foreign sets"));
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
        problem_->show();
    }
}

}  // namespace beliefscope::ui
