#pragma once

#include <QComboBox>

#include "core/study/settings.h"
#include "core/study/study.h"
#include "ui/widgets/parameter_form.h"

namespace beliefscope::ui {

/// The controls for a method, a rule and their parameters, built from the catalogues. Its owner lays them out.
class SettingsControls : public QObject {
    Q_OBJECT

public:
    /// `prefix` is put before the object names of the two combo boxes.
    SettingsControls(const QString& prefix, ParameterForm::Style style);
    void display(const Settings& settings);
    /// Disables the methods and rules that cannot run on the study, and gives the reason in a tooltip.
    void offerFor(const Study& study);

    QComboBox* const method;
    QComboBox* const rule;
    ParameterForm* const methodParameters;
    ParameterForm* const ruleParameters;

signals:
    void edited(const beliefscope::Settings& settings);

private:
    void edit(const std::function<void(Settings&)>& change);

    Settings settings_;
};

}  // namespace beliefscope::ui
