#include "core/workbench/comparison.h"

#include <future>

#include "core/methods/catalogue.h"

namespace beliefscope {
namespace {

/// A larger study's methods run one at a time, to save memory and to show each one's progress.
constexpr std::size_t kMostSamplesSideBySide = 50'000;

/// With a thousand classes, a dozen copies of the softmax would be most of the program's memory.
Analysis withoutSoftmax(Analysis analysis) {
    if (analysis.method().kind != MethodKind::Score) return analysis;
    MethodRun run = *analysis.run;
    run.assessment.beliefs = {};
    analysis.run = std::make_shared<const MethodRun>(std::move(run));
    return analysis;
}

std::shared_ptr<const Analysis> analysisUnder(const Settings& settings, const Analysis& current,
                                              const Analyses& previous, const Job& job) {
    const auto& study = current.study;
    const Analysis* reusable = &current;
    for (const auto& earlier : previous) {
        if (earlier->study == study && earlier->settings.decidesLike(settings)) return earlier;
        if (earlier->study == study && earlier->settings.method == settings.method && earlier->beliefs().size() > 0)
            reusable = earlier.get();
    }
    return std::make_shared<const Analysis>(withoutSoftmax(analyse(study, settings, job, reusable)));
}

}  // namespace

Comparison compareMethods(const std::shared_ptr<const Analysis>& current, Effort effort, const Job& job,
                          const Analyses& previous) {
    const auto settingsFor = [&](const Method& method) {
        Settings settings = current->settings;
        settings.method = method.name;
        return settings;
    };
    // The evidential methods spend much of their fit on one core, so they start beside the others.
    std::map<const Method*, std::future<std::shared_ptr<const Analysis>>> started;
    for (const Method& method : methodCatalogue()) {
        if (method.needs.logits || &method == &current->method() || current->study->size() > kMostSamplesSideBySide)
            continue;
        started[&method] = std::async(std::launch::async, [&, settings = settingsFor(method)] {
            return analysisUnder(settings, *current, previous, {job.stop});
        });
    }
    Comparison comparison;
    for (const Method& method : methodCatalogue()) {
        const Settings settings = settingsFor(method);
        if (&method == &current->method()) {
            comparison.analyses.push_back(current);
        } else if (const auto why = whyCannotRun(settings, *current->study)) {
            comparison.leftOut.push_back({&method, *why});
        } else if (method.passes && effort == Effort::Quick) {
            comparison.leftOut.push_back(
                {&method, method.title + " runs the network again, and was not asked for.", true});
        } else {
            try {
                job.report({"Comparing the methods", comparison.analyses.size() + comparison.leftOut.size(),
                            methodCatalogue().size()});
                comparison.analyses.push_back(started.contains(&method)
                                                  ? started[&method].get()
                                                  : analysisUnder(settings, *current, previous, job));
            } catch (const InputError& error) {
                comparison.leftOut.push_back({&method, method.title + " failed: " + error.what() + '.'});
            }
        }
    }
    return comparison;
}

}  // namespace beliefscope
