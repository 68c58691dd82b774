#include "ui/opening/preprocessing_form.h"

#include <QGridLayout>

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

struct Preset {
    const char* title;
    const char* mean;
    const char* deviation;
};

constexpr const char* kFromModel = "From the model";
constexpr std::array<Preset, 4> kPresets{{{kFromModel, "", ""},
                                          {"None: 0 to 1", "0", "1"},
                                          {"ImageNet", "0.485, 0.456, 0.406", "0.229, 0.224, 0.225"},
                                          {"From −1 to 1", "0.5", "0.5"}}};

QLineEdit* makeField(const QString& name, const QString& placeholder, const QString& help) {
    auto* field = named(new QLineEdit, name);
    field->setPlaceholderText(placeholder);
    setHelp(field, help);
    return field;
}

QString listed(const std::vector<float>& values) {
    QStringList parts;
    for (const float value : values) parts << QString::number(value);
    return parts.join(", ");
}

/// The first item leaves the choice to the model's own files.
template <class Choice>
std::optional<Choice> chosenIn(const QComboBox* box) {
    return box->currentIndex() > 0 ? std::optional(static_cast<Choice>(box->currentIndex() - 1)) : std::nullopt;
}

template <class Choice>
int itemFor(std::optional<Choice> choice) {
    return choice ? static_cast<int>(*choice) + 1 : 0;
}

template <class Parse>
auto parsed(const QLineEdit* field, Parse parse) {
    const std::string typed = field->text().trimmed().toStdString();
    return typed.empty() ? std::nullopt : std::optional(parse(typed));
}

}  // namespace

PreprocessingForm::PreprocessingForm()
    : size_(makeField("size", "from the model", "The size that the model takes: one number, or height x width.")),
      resize_(makeField("resize", "from the model",
                        "The short side before the crop. ImageNet models often resize to 256, then crop 224.")),
      mean_(makeField("mean", "from the model, or 0",
                      "Taken from each pixel. One number, or one each for red, green and blue.")),
      deviation_(
          makeField("std", "from the model, or 1", "The standard deviation that each pixel is then divided by.")),
      white_(
          makeField("white", "usual",
                    "For images of more than 8 bits: the value that counts as 1, such as 4095 for a 12-bit camera.")) {
    fit_->addItems({kFromModel, "Crop the centre", "Squash to fit"});
    interpolation_->addItems({kFromModel, "Bilinear", "Bicubic"});
    for (const Preset& preset : kPresets) preset_->addItem(preset.title);
    preset_->addItem("Custom");

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    const auto place = [&](const QString& title, QWidget* control, int line, int position, int span) {
        QLabel* label = makeLabel(title, "note");
        label->setBuddy(control);
        grid->addWidget(label, 2 * line, position, 1, span);
        grid->addWidget(control, 2 * line + 1, position, 1, span);
    };
    place("Input size", size_, 0, 0, 3);
    place("Resize first to", resize_, 0, 3, 3);
    place("Other shapes", fit_, 0, 6, 3);
    place("Interpolation", interpolation_, 0, 9, 3);
    place("Normalisation", preset_, 1, 0, 3);
    place("Mean", mean_, 1, 3, 3);
    place("Standard deviation", deviation_, 1, 6, 4);
    place("White", white_, 1, 10, 2);
    for (int position = 0; position < 12; ++position) grid->setColumnStretch(position, 1);

    connect(preset_, &QComboBox::activated, this, &PreprocessingForm::applyPreset);
    for (QComboBox* box : {fit_, interpolation_})
        connect(box, &QComboBox::activated, this, &PreprocessingForm::changed);
    for (QLineEdit* field : {size_, resize_, mean_, deviation_, white_})
        connect(field, &QLineEdit::textChanged, this, &PreprocessingForm::changed);
    for (QLineEdit* field : {mean_, deviation_})
        connect(field, &QLineEdit::textChanged, this, &PreprocessingForm::findPreset);
}

void PreprocessingForm::applyPreset(int index) {
    if (index >= std::ssize(kPresets)) return mean_->setFocus();
    mean_->setText(kPresets[index].mean);
    deviation_->setText(kPresets[index].deviation);
}

void PreprocessingForm::findPreset() {
    const auto* const found = std::ranges::find_if(kPresets, [&](const Preset& preset) {
        return mean_->text() == preset.mean && deviation_->text() == preset.deviation;
    });
    preset_->setCurrentIndex(static_cast<int>(found - kPresets.begin()));
}

Preprocessing PreprocessingForm::preprocessing() const {
    return {.size = parsed(size_, parseSize),
            .resize = parsed(resize_, parseSide),
            .fit = chosenIn<Fit>(fit_),
            .interpolation = chosenIn<Interpolation>(interpolation_),
            .mean = parsed(mean_, parseMean).value_or(std::vector<float>()),
            .deviation = parsed(deviation_, parseDeviation).value_or(std::vector<float>()),
            .white = parsed(white_, parseWhite)};
}

void PreprocessingForm::setPreprocessing(const Preprocessing& steps) {
    size_->setText(steps.size ? QString("%1x%2").arg(steps.size->height).arg(steps.size->width) : QString());
    resize_->setText(steps.resize ? QString::number(*steps.resize) : QString());
    fit_->setCurrentIndex(itemFor(steps.fit));
    interpolation_->setCurrentIndex(itemFor(steps.interpolation));
    mean_->setText(listed(steps.mean));
    deviation_->setText(listed(steps.deviation));
    white_->setText(steps.white ? listed({*steps.white}) : QString());
}

}  // namespace beliefscope::ui
