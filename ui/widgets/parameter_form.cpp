#include "ui/widgets/parameter_form.h"

#include <QDoubleSpinBox>
#include <QSlider>
#include <cmath>

#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

constexpr int kSliderSteps = 490;

QLayout* withSlider(QDoubleSpinBox* spin) {
    auto* slider = named(new QSlider(Qt::Horizontal), spin->objectName() + " slider");
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setRange(0, kSliderSteps);
    slider->setMinimumHeight(20);
    QObject::connect(slider, &QSlider::valueChanged, spin, [spin](int step) {
        spin->setValue(std::lerp(spin->minimum(), spin->maximum(), 1.0 * step / kSliderSteps));
    });
    return row({slider, spin});
}

}  // namespace

ParameterForm::ParameterForm(Style style) : style_(style), form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 0, 0);
}

void ParameterForm::display(const std::vector<Parameter>& parameters, const ParameterValues& values, QWidget* before) {
    if (std::exchange(parameters_, &parameters) != &parameters) {
        while (form_->rowCount() > 0) form_->removeRow(0);
        for (const Parameter& parameter : parameters) {
            QLabel* label = makeLabel(text(parameter.title));
            QWidget* control = makeControl(parameter);
            label->setBuddy(control);
            setHelp(label, text(parameter.help));
            control->setToolTip(label->toolTip());
            auto* spin = qobject_cast<QDoubleSpinBox*>(control);
            if (spin != nullptr && style_ == Style::Sliders) {
                form_->addRow(label, withSlider(spin));
            } else {
                form_->addRow(label, control);
            }
            setTabOrder(std::exchange(before, control), control);
        }
    }
    for (const Parameter& parameter : parameters) {
        auto* control = findChild<QWidget*>(text(parameter.name));
        const QSignalBlocker quiet(control);
        const double value = valueOf(parameter, values);
        if (auto* box = qobject_cast<QComboBox*>(control)) box->setCurrentIndex(static_cast<int>(value));
        auto* spin = qobject_cast<QDoubleSpinBox*>(control);
        if (spin != nullptr && spin->value() != value) spin->setValue(value);  // else it would undo the user's typing
        if (auto* slider = findChild<QSlider*>(text(parameter.name) + " slider")) {
            const QSignalBlocker alsoQuiet(slider);
            slider->setValue(
                qRound(kSliderSteps * (value - parameter.minimum) / (parameter.maximum - parameter.minimum)));
        }
    }
    setVisible(!parameters.empty());
}

QWidget* ParameterForm::makeControl(const Parameter& parameter) {
    const auto report = [this, name = parameter.name](double value) { emit edited(name, value); };
    if (!parameter.choices.empty()) {
        QComboBox* box = makeComboBox(text(parameter.name), text(parameter.title));
        for (const std::string& choice : parameter.choices) box->addItem(text(choice));
        connect(box, &QComboBox::currentIndexChanged, this, report);
        return box;
    }
    auto* spin = named(new QDoubleSpinBox, text(parameter.name));
    spin->setLocale(QLocale::c());
    spin->setDecimals(parameter.decimals);
    spin->setSpecialValueText(text(parameter.minimumLabel));
    spin->setRange(parameter.minimum, parameter.maximum);
    spin->setSingleStep(parameter.step);
    spin->setKeyboardTracking(false);
    spin->setMinimumWidth(scaled(72));  // else its largest value would set that
    connect(spin, &QDoubleSpinBox::valueChanged, this, report);
    return spin;
}

}  // namespace beliefscope::ui
