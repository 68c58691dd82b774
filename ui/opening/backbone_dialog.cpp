#include "ui/opening/backbone_dialog.h"

#include <QLineEdit>

#include "core/study/options.h"

namespace beliefscope::ui {
namespace {

QString speedInWords(const ModelCost& cost) {
    const double speed = imagesPerSecond(cost);
    const double seconds = 1000 / speed;
    const QString time =
        seconds < 100 ? counted(5 * (1 + qRound(seconds) / 5), "second") : counted(qRound(seconds / 60), "minute");
    return "On this CPU, 1,000 images take roughly " + time + ", once. Labelling then needs no more waiting.";
}

}  // namespace

BackboneDialog::BackboneDialog(QWidget* parent) : JobDialog(parent, "backbone", "Start from images alone") {
    message_->setMinimumHeight(36);
    progress_->setRange(0, 0);
    addRows();
    QVBoxLayout* layout = column(this, 20, 10);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(660);
    addAll(
        layout,
        {makeParagraph("A backbone is a ready-made network that turns each image into numbers, called features. Images "
                       "that look alike get similar features, so a few labels are enough to learn your classes.",
                       "muted"),
         fields_, about_, progress_, message_});
    layout->addLayout(
        row({nullptr, onClick(makeButton("Cancel", "cancelBackbone"), this, &BackboneDialog::reject), start_}));
    about_->setMinimumHeight(72);
    about_->setAlignment(Qt::AlignTop);
    start_->setDefault(true);

    onClick(start_, this, &BackboneDialog::accept);
    connect(choice_, &QComboBox::currentIndexChanged, this, &BackboneDialog::followChoice);
    connect(side_, &QComboBox::currentIndexChanged, this, &BackboneDialog::display);
    connect(name_, &QLineEdit::textChanged, this, &BackboneDialog::display);
    connect(&lane_, &JobLane::activityChanged, this, &BackboneDialog::display);
    connect(&lane_, &JobLane::failed, this, [this](const QString& cause) {
        say(capitalised(cause) + "\nWith no network, choose a model file of your own as the backbone.", "alarm");
    });
    followChoice();
}

void BackboneDialog::addRows() {
    for (const Backbone& backbone : backboneCatalogue()) choice_->addItem(text(backbone.title));
    choice_->addItems({"Another timm or Hugging Face model", "A model file that I have"});
    for (const int side : {112, 154, 224, 336, 448}) side_->addItem(QString("%1 × %1 pixels").arg(side), side);
    name_->setPlaceholderText("such as timm/resnet50.a1_in1k");
    StudySpec defaults;
    folderLabels_->setText(text(optionOf(defaults, "folder_labels").title));
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setHorizontalSpacing(14);
    addFormRow(*form_, "Images", "They are never changed or moved.", images_);
    addFormRow(*form_, {}, "Tick it if the images are already sorted into a folder for each class.", folderLabels_);
    addFormRow(*form_, "Backbone", "You can try another later, and keep your labels.", choice_);
    addFormRow(*form_, "Name", "A name in timm or on the Hugging Face hub.", name_);
    addFormRow(*form_, "File", "A classifier will do. Only its features are used.", file_);
    addFormRow(*form_, "Image size",
               "Each image is squashed to this size. Small defects need more pixels, which take longer.", side_);
}

const Backbone* BackboneDialog::listed() const {
    const auto index = static_cast<std::size_t>(choice_->currentIndex());
    return index < backboneCatalogue().size() ? &backboneCatalogue()[index] : nullptr;
}

std::string BackboneDialog::source() const {
    return listed() != nullptr ? listed()->source : name_->text().trimmed().toStdString();
}

std::optional<ModelCost> BackboneDialog::cost() const {
    if (listed() != nullptr) return listed()->costAt(side());
    const auto found = costs_.find({source(), side()});
    return found == costs_.end() ? std::nullopt : std::optional(found->second);
}

void BackboneDialog::followChoice() {
    form_->setRowVisible(name_, listed() == nullptr && !usesFile());
    form_->setRowVisible(file_, usesFile());
    form_->setRowVisible(side_, !usesFile());
    side_->setCurrentIndex(side_->findData(listed() != nullptr ? listed()->side : Backbone().side));
    say({}, "");
    display();
}

void BackboneDialog::display() {
    progress_->setVisible(isBusy());
    fields_->setEnabled(!isBusy());
    start_->setEnabled(!isBusy());
    if (isBusy()) say(text(lane_.progress().stage) + "…", "");
    const bool isHere = usesFile() || isThere(backboneFile(source(), side()));
    const auto known = usesFile() ? std::nullopt : cost();
    start_->setText(isHere ? "Start" : known ? "Download and start" : "Look it up");

    QStringList lines;
    if (listed() != nullptr) lines << text(listed()->description);
    if (known) lines << speedInWords(*known);
    if (isHere) lines << "Nothing is downloaded.";
    if (!isHere)
        lines << (known ? "The download is " + count(qRound(known->bytes / 1e6)) + " MB."
                        : "Look it up to see its size and speed before it is downloaded.") +
                     " The first import may also install about 4 GB of Python packages.";
    about_->setText(lines.join('\n'));
}

void BackboneDialog::lookUp() {
    lane_.replace([this, key = std::pair(source(), side())](const Job& job, const JobLane::Post&) {
        return [this, key, found = lookUpCost(key.first, key.second, job)] {
            costs_[key] = found;
            say({}, "");
            display();
        };
    });
}

void BackboneDialog::accept() {
    if (!usesFile() && source().empty()) return say("Name the model.", "alarm");
    if (!usesFile() && !cost() && !isThere(backboneFile(source(), side()))) return lookUp();
    if (!isThere(images_->path())) return say("Choose a folder of images.", "alarm");
    if (usesFile()) return isThere(file_->path()) ? finish(file_->path()) : say("Choose the model's file.", "alarm");
    lane_.replace([this, name = source(), pixels = side()](const Job& job, const JobLane::Post&) {
        return [this, model = fetchBackbone(name, pixels, job)] { finish(model); };
    });
}

void BackboneDialog::finish(const fs::path& model) {
    say({}, "");
    QDialog::accept();
    emit specChosen({.model = model,
                     .data = images_->path(),
                     .preprocessing = {.fit = Fit::Squash},
                     .isBackbone = true,
                     .takesLabelsFromFolders = folderLabels_->isChecked()});
}

}  // namespace beliefscope::ui
