#include "core/study/pass_rule.h"

#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/learn/simd/exponentials.h"
#include "core/metrics/risk_control.h"

namespace beliefscope {
namespace {

std::vector<bool> passClassesOf(const Settings& settings, const Study& study) {
    return collect<bool>(study.classes(),
                         [&](const std::string& name) { return std::ranges::count(settings.passClasses, name) > 0; });
}

}  // namespace

double PassRule::logOddsFor(std::span<const float> logits) const {
    thread_local std::vector<float> good;
    thread_local std::vector<float> defects;
    good.clear();
    defects.clear();
    for (std::size_t k = 0; k < logits.size(); ++k) (isPassClass[k] ? good : defects).push_back(logits[k]);
    return momentsUnderSoftmax(good, 1).logSum - momentsUnderSoftmax(defects, 1).logSum;
}

std::optional<std::string> whyNoPassRule(const Settings& settings, const Study& study) {
    if (settings.passClasses.empty()) return std::nullopt;
    if (!study.hasLogits()) return "Pass or fail needs a model, and this is a table of attributes.";
    for (const std::string& name : settings.passClasses) {
        if (std::ranges::count(study.classes(), name) == 0)
            return fmt::format("There is no class \"{}\" to pass. The classes are {}.", name,
                               listInWords(study.classes(), "and", 20));
    }
    if (std::ranges::all_of(passClassesOf(settings, study), std::identity()))
        return "Pass or fail needs a class of defects, and every class is named to pass.";
    if (settings.escapeGoal > 0 && (study.reference() == nullptr || !study.hasLabels(*study.reference())))
        return "A goal of few escapes is chosen on a labelled reference set, and this study has none.";
    return std::nullopt;
}

std::string likelyPassClass(const Study& study) {
    std::vector<std::size_t> counts(study.classes().size());
    for (const std::size_t row : study.inDomainRows(study.setToFitOn())) ++counts[study.classOf(row)];
    return study.classes()[std::ranges::max_element(counts) - counts.begin()];
}

PassRule passRuleFor(const Settings& settings, const Study& study, const FitPlan& plan, const Job& job) {
    const SharedMatrix& logits = study.outputs().logits;
    PassRule rule{passClassesOf(settings, study), std::vector<double>(logits.rows())};
    parallelFor(logits.rows(), 1 + 100'000 / logits.columns(), job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) rule.logOdds[row] = rule.logOddsFor(logits.row(row));
    });

    Rows defects = study.reference() != nullptr ? study.untrained(study.reference()->rows()) : Rows();
    std::erase_if(defects, [&](std::size_t row) { return !rule.isDefect(study.label(row)); });
    const std::size_t shots = defects.size();
    if (shots > 0) defects = plan.repeatsIn(study, job).oneOfEach(defects);
    rule.repeats = shots - defects.size();
    const EscapeThreshold ofGoal = settings.escapeGoal > 0 && !defects.empty()
                                       ? escapeThreshold(select(rule.logOdds, defects), settings.escapeGoal)
                                       : EscapeThreshold();
    rule.threshold = settings.passThreshold.value_or(ofGoal.score);
    rule.isGuaranteed = ofGoal.isGuaranteed && rule.threshold >= ofGoal.score;
    for (const std::size_t row : defects) rule.onReference.add(rule.logOdds[row] > rule.threshold);
    return rule;
}

}  // namespace beliefscope
