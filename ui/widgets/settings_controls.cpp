#include "ui/widgets/settings_controls.h"

#include <QAbstractItemView>
#include <QStandardItemModel>

#include "core/methods/catalogue.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

template <class Entry, class Why>
void offer(QComboBox& box, const std::vector<Entry>& catalogue, Why whyNot) {
    auto* items = qobject_cast<QStandardItemModel*>(box.model());
    for (int index = 0; index < box.count(); ++index) {
        const auto why = whyNot(catalogue[index]);
        items->item(index)->setEnabled(!why);
        items->item(index)->setToolTip(why ? tooltip(text(*why)) : helpOf(catalogue[index]));
    }
}

}  // namespace

SettingsControls::SettingsControls(const QString& prefix, ParameterForm::Style style)
    : method(makeComboBox(prefix + "method", "Method")),
      rule(makeComboBox(prefix + "rule", "Decision rule")),
      methodParameters(new ParameterForm(style)),
      ruleParameters(new ParameterForm(style)) {
    listCatalogue(*method, methodCatalogue());
    listCatalogue(*rule, ruleCatalogue());
    for (QComboBox* box : {method, rule}) {
        box->setMaxVisibleItems(box->count());
        box->view()->setMinimumWidth(210);
    }
    connect(method, &QComboBox::activated, this,
            [this] { edit([&](Settings& settings) { settings.method = chosenName(*method); }); });
    connect(rule, &QComboBox::activated, this,
            [this] { edit([&](Settings& settings) { settings.rule = chosenName(*rule); }); });
    connect(methodParameters, &ParameterForm::edited, this, [this](const std::string& name, double value) {
        edit([&](Settings& settings) { settings.methodParameters[settings.method][name] = value; });
    });
    connect(ruleParameters, &ParameterForm::edited, this, [this](const std::string& name, double value) {
        edit([&](Settings& settings) { settings.ruleParameters[name] = value; });
    });
}

void SettingsControls::edit(const std::function<void(Settings&)>& change) {
    Settings settings = settings_;
    change(settings);
    emit edited(settings);
}

void SettingsControls::offerFor(const Study& study) {
    offer(*method, methodCatalogue(),
          [&](const Method& one) { return whyCannotRun(one, study, settings_.parametersOf(one.name)); });
    offer(*rule, ruleCatalogue(), [&](const Rule& one) { return whyCannotRun(Settings{.rule = one.name}, study); });
}

void SettingsControls::display(const Settings& settings) {
    settings_ = settings;
    const Method& shownMethod = findMethod(settings.method);
    const Rule& shownRule = findRule(settings.rule);
    const bool takesRule = shownMethod.kind == MethodKind::Belief;
    chooseName(*method, shownMethod.name);
    method->setToolTip(helpOf(shownMethod));
    methodParameters->display(shownMethod.parameters, settings.parametersOf(shownMethod.name), method);
    chooseName(*rule, shownRule.name);
    rule->setEnabled(takesRule);
    rule->setToolTip(takesRule ? helpOf(shownRule) : tooltip("This method always answers with the top class."));
    ruleParameters->display(shownRule.parameters, settings.ruleParameters, rule);
    if (!takesRule) ruleParameters->hide();
}

}  // namespace beliefscope::ui
