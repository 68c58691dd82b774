#include "core/methods/evidential.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/belief/class_weights.h"

namespace beliefscope {

Examples examplesOf(const FitInput& input, std::size_t most) {
    Rows rows = input.rows;
    std::erase_if(rows, [&](std::size_t row) { return input.labels[row] < 0; });
    rows = subsample(most, rows.empty() ? input.rows : rows);
    if (rows.empty()) throw InputError("there are no samples to learn from");
    Examples examples{rows, input.classesOf(rows), input.outputs.features.select(rows)};
    examples.scales = valueOf(scaleParameter(), input.parameters) > 0
                          ? standardScales(examples.features.as<double>())
                          : std::vector<double>(examples.features.columns(), 1);
    return examples;
}

const Parameter& scaleParameter() {
    static const Parameter scale{.name = "scale",
                                 .title = "Scale",
                                 .help =
                                     "With \"standard\", each feature is first divided by its standard deviation. "
                                     "Choose it for a table whose columns have different units.",
                                 .choices = {"none", "standard"}};
    return scale;
}

Assessment blankOverClassesAndAll(std::size_t samples, int classCount) {
    return {Beliefs::overClassesAndAll(samples, classCount), std::vector<double>(samples),
            std::vector<Accord>(samples)};
}

void setFromWeights(Assessment& result, std::size_t sample, std::span<const double> weights, double logUncommitted) {
    std::vector<double> masses(weights.size() + 1);
    const double logSum = massesFromWeights(weights, masses);
    std::ranges::copy(masses, result.beliefs.editMasses(sample).begin());
    result.novelty[sample] = -logSum;
    result.accord[sample] = {std::max(0.0, -std::expm1(logSum + logUncommitted)), masses.back()};
}

std::vector<std::string> linesOfMasses(const Assessment& assessment, const std::vector<std::string>& classNames) {
    const Beliefs& beliefs = assessment.beliefs;
    std::vector<int> order(beliefs.focalCount());
    rankDownwards(beliefs.masses().row(0), order);
    std::vector<std::string> lines;
    for (const int index : std::span(order).first(std::min<std::size_t>(order.size(), 6))) {
        const auto names = collect<std::string>(beliefs.focalSet(0, index), [&](int k) { return classNames[k]; });
        lines.push_back(fmt::format("{}: {:.2f}",
                                    names.size() == classNames.size() ? "anything" : listInWords(names, "or"),
                                    beliefs.masses()(0, index)));
    }
    lines.push_back(fmt::format("conflict, which is set aside: {:.2f}", assessment.accord[0].conflict));
    return lines;
}

std::vector<WorkedStep> workedStepsOfEvidence(const FittedMethod& method, const Outputs& sample,
                                              const std::vector<std::string>& classNames, WorkedStep first) {
    for (const EvidenceSource& source : method.evidenceSources(sample)) {
        if (first.lines.size() == 8) break;
        first.lines.push_back(fmt::format("{}, {:.2f} away: s = {:.2f}", isolated(classNames[source.classIndex]),
                                          source.distance, source.support));
    }
    return {std::move(first),
            {"Dempster's rule joins them", "what no one supports stays on Ω",
             linesOfMasses(method.assess(sample), classNames)}};
}

}  // namespace beliefscope
