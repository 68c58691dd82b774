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
    /// `prefix` goes before the object names of the two lists.
    SettingsControls(const QString& prefix, ParameterForm::Style style);
    void display(const Settings& settings);
    /// Greys out what cannot run on the study, with the reason on hover.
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
