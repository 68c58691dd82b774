#include "core/workbench/comparison.h"

#include "core/methods/catalogue.h"

namespace beliefscope {
namespace {

/// With a thousand classes, a dozen copies of the softmax would be most of the program's memory.
Analysis withoutSoftmax(Analysis analysis) {
    if (analysis.method().kind != MethodKind::Score) return analysis;
    MethodRun run = *analysis.run;
    run.assessment.beliefs = {};
    analysis.run = std::make_shared<const MethodRun>(std::move(run));
    return analysis;
}

std::shared_ptr<const Analysis> analysisUnder(const Settings& settings, const std::shared_ptr<const Study>& study,
                                              const Analyses& previous, const Job& job) {
    const Analysis* reusable = nullptr;
    for (const auto& earlier : previous) {
        if (earlier->study == study && earlier->settings.decidesLike(settings)) return earlier;
        if (earlier->settings.method == settings.method && earlier->beliefs().size() > 0) reusable = earlier.get();
    }
    return std::make_shared<const Analysis>(withoutSoftmax(analyse(study, settings, job, reusable)));
}

}  // namespace

Comparison compareMethods(const std::shared_ptr<const Analysis>& current, Effort effort, const Job& job,
                          const Analyses& previous) {
    Comparison comparison;
    for (const Method& method : methodCatalogue()) {
        Settings settings = current->settings;
        settings.method = method.name;
        if (&method == &current->method()) {
            comparison.analyses.push_back(current);
        } else if (const auto why = whyCannotRun(settings, *current->study)) {
            comparison.leftOut.push_back({&method, *why});
        } else if (method.passes && effort == Effort::Quick) {
            comparison.leftOut.push_back(
                {&method, method.title + " runs the network again, and was not asked for.", true});
        } else {
            try {
                comparison.analyses.push_back(analysisUnder(settings, current->study, previous, job));
            } catch (const InputError& error) {
                comparison.leftOut.push_back({&method, method.title + " failed: " + error.what() + '.'});
            }
        }
    }
    return comparison;
}

}  // namespace beliefscope
