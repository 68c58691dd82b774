#include <fmt/core.h>

#include "core/base/named.h"
#include "core/base/statistics.h"
#include "core/io/images/alterations.h"
#include "core/run/attack.h"
#include "core/run/runner.h"
#include "core/workbench/chart_makers.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostAttacked = 200;

/// A figure's name, and its value at one step.
using Figures = std::vector<std::pair<std::string, std::optional<double>>>;

/// Each step's spot reaches half-way to its neighbours.
Chart sweepOver(const std::string& title, const std::vector<double>& values, const Job& job,
                const std::function<Figures(double value, ChartSpot& spot)>& measure) {
    const double margin = 0.02 * (values.back() - values.front());
    Chart chart{{title, values.front() - margin, values.back() + margin, false}, {"share"}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        job.report({"Sweeping", i, values.size()});
        ChartSpot spot{bandOf(chart, i > 0 ? (values[i - 1] + values[i]) / 2 : chart.across.low,
                              i + 1 < values.size() ? (values[i] + values[i + 1]) / 2 : chart.across.high),
                       fmt::format("{} = {:.3g}", title, values[i])};
        for (const auto& [name, value] : measure(values[i], spot)) {
            if (!value) continue;
            auto series = std::ranges::find(chart.series, name, &ChartSeries::name);
            if (series == chart.series.end())
                series = chart.series.insert(series, {name, ChartSeries::Shape::DottedLine});
            series->points.push_back({values[i], *value});
            spot.text += fmt::format("\n{}: {:.1f}%", name, 100 * *value);
        }
        chart.spots.push_back(std::move(spot));
    }
    return chart;
}

Chart parameterSweep(const ChartInput& input, const std::string& method, const std::string& name,
                     const std::string& title, const std::vector<double>& values, const Job& job) {
    const Analysis& current = input.current;
    Settings settings = current.settings;
    settings.method = method;
    if (const auto why = whyCannotRun(settings, *current.study)) return {.whyEmpty = *why};
    Rows rows = current.evaluation.rows;
    for (const std::size_t row : current.evaluation.outOfDomainRows()) {
        if (current.study->data().contains(row)) rows.push_back(row);
    }
    Chart chart = sweepOver(title, values, job, [&](double value, ChartSpot& spot) -> Figures {
        settings.methodParameters[method][name] = value;
        spot.settings = settings;
        const Evaluation result = narrowed(analyse(current.study, settings, {job.stop}), rows).evaluation;
        return {{"ADA", result.scores.ada},
                {"coverage", result.scores.coverage},
                {"mean set size, of all classes", result.scores.meanSize.value_or(0) / current.study->classCount()},
                {"called unknown", result.scores.emptyRate},
                {"out-of-domain AUROC", metricOf(result, Metric::Auroc, input.outOfDomain)}};
    });
    if (current.settings.method != method) return chart;
    chart.marker = valueOf(findNamed(current.method().parameters, name, "parameter"), current.run->parameters);
    for (const FittedValue& fitted : current.run->fitted->fittedValues) {
        if (fitted.name == name) chart.marker = fitted.value;
    }
    return chart;
}

/// Some images of the data, with the way that each pixel is to move.
class Targets {
public:
    Targets(const Analysis& analysis, const Job& job)
        : analysis_(analysis), rows_(subsample(kMostAttacked, analysis.evaluation.rows)) {
        for (const std::size_t row : rows_) {
            job.report({"Finding the attacks", views_.size(), rows_.size()});
            views_.push_back(cleanView(*analysis.study, row));
            slopes_.appendRow(
                attackSigns(*imageRunnerOf(*analysis.study), {views_.back()}, {analysis.study->label(row)}).row(0));
        }
    }

    /// The first call is for ε = 0.
    Figures at(double epsilon, const RejectPoint& point, const Job& job) {
        const Study& study = *analysis_.study;
        const auto view = [&](std::size_t i) { return fgsmStep(views_[i], slopes_.row(i), epsilon); };
        Outputs outputs = runViews(study, analysis_.run->passes, rows_.size(), view, job);
        if (!study.outputs().hasFeatures()) outputs.features = Matrix<float>(outputs.size(), 0);
        Accuracy accuracy;
        std::vector<double> entropies;
        std::vector<double> novelties;
        Decisions decisions;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Outputs one = outputs.select(Rows{i});
            const Assessment assessment = analysis_.run->fitFor(rows_[i]).assess(one);
            const Decisions decided = analysis_.decide(assessment, one);
            decisions.append(decided.set(0), decided.uncertainty()[0]);
            novelties.push_back(assessment.noveltyOr(decided.uncertainty())[0]);
            entropies.push_back(normalisedEntropy(assessment.beliefs.support(0).probabilities()));
            if (study.label(rows_[i]) >= 0) accuracy.count(argmax(one.logits.row(0)) == study.label(rows_[i]));
        }
        if (clean_.empty()) clean_ = novelties;
        return {
            {"model's accuracy", accuracy.share()},
            {"extended accuracy", extendedAccuracy(decisions, study.labelsOf(rows_), rowRange(0, rows_.size()), point)},
            {"entropy, of the most", mean(entropies)},
            {"told from clean (AUROC)", measureDetection(clean_, novelties).value_or(Detection()).auroc}};
    }

private:
    const Analysis& analysis_;
    Rows rows_;
    std::vector<Image> views_;
    Matrix<float> slopes_;
    std::vector<double> clean_;
};

}  // namespace

Chart falseAlarmSweep(const ChartInput& input, const Job& job) {
    return parameterSweep(input, "calibrated", "alpha", "α", {0.005, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5}, job);
}

Chart quantileSweep(const ChartInput& input, const Job& job) {
    return parameterSweep(input, "pcbs", "q", "q", {0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45},
                          job);
}

Chart priorWeightSweep(const ChartInput& input, const Job& job) {
    std::vector<double> weights{0.5, 1, 2, 3, 4, 6, 8, 12, 16, 20};
    for (double& weight : weights) weight *= input.current.study->classCount();
    return parameterSweep(input, "slue", "C", "C", weights, job);
}

Chart attackSweep(const ChartInput& input, const Job& job) {
    if (const auto why = whyNoAttack(*input.current.study)) return {.whyEmpty = *why};
    if (input.current.evaluation.rows.empty()) return {.whyEmpty = "There are no samples."};
    std::vector<double> steps{0, 1, 2, 4, 8, 12, 16, 24, 32};
    for (double& step : steps) step /= 255;
    Targets targets(input.current, job);
    Chart chart = sweepOver("ε", steps, job, [&](double epsilon, ChartSpot& spot) {
        spot.attack = epsilon;
        return targets.at(epsilon, input.current.rejectPoint(input.rejectShare), {job.stop});
    });
    chart.marker = input.current.study->attack;
    return chart;
}

}  // namespace beliefscope
