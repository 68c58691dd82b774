#include "core/teach/working.h"

#include <fmt/format.h>

#include "core/base/statistics.h"
#include "core/base/text.h"

namespace beliefscope {
namespace {

std::vector<Stair> staircaseOf(const Beliefs& beliefs) {
    std::vector<Stair> stairs;
    for (const int k : beliefs.order().row(0))
        stairs.push_back({k, beliefs.plausibility(0, k), beliefs.masses()(0, stairs.size() + 1)});
    return stairs;
}

WorkedStep cutIntoMasses(const Study& study, const std::vector<Stair>& stairs) {
    WorkedStep step{"Each drop is a set's mass", "m(∅) = 1 − π₁;  m(Aⱼ) = πⱼ − πⱼ₊₁"};
    const double top = stairs.front().possibility;
    step.lines.push_back(fmt::format("unknown: 1 − {:.2f} = {:.2f}", top, std::max(0.0, 1 - top)));
    std::vector<int> classes;
    for (const Stair& stair : stairs) {
        classes.push_back(stair.classIndex);
        step.lines.push_back(fmt::format("{}: {:.2f} − {:.2f} = {:.2f}", nameOfSet(study, classes), stair.possibility,
                                         std::max(0.0, stair.possibility - stair.mass), stair.mass));
    }
    return step;
}

std::vector<WorkedStep> workingOfScore(const Analysis& analysis, const JudgedPoints& judged) {
    const auto logits = judged.outputs.logits.row(0);
    const double logSum = logSumExp(logits);
    WorkedStep softmax{"Softmax", fmt::format("p = exp(o − L), with L = log Σ exp(o) = {:.2f}", logSum)};
    for (std::size_t k = 0; k < logits.size(); ++k)
        softmax.lines.push_back(fmt::format("{}: exp({:.2f} − {:.2f}) = {:.3f}", isolated(analysis.study->classes()[k]),
                                            logits[k], logSum, std::exp(logits[k] - logSum)));
    return {softmax,
            {"Uncertainty",
             analysis.method().formula,
             {fmt::format("uncertainty = {:.3f}", judged.assessment.novelty.front())}}};
}

WorkedStep decisionOf(const Analysis& analysis, const Explanation& explanation) {
    const bool takesRule = analysis.method().kind == MethodKind::Belief;
    return {"Decision: " + explanation.headline,
            takesRule ? findRule(analysis.settings.rule).formula : "argmax o",
            {explanation.sentence}};
}

std::vector<std::pair<double, double>> rangesOf(const Matrix<float>& logits) {
    std::vector<std::pair<double, double>> ranges;
    std::vector<double> column(logits.rows());
    for (std::size_t j = 0; j < logits.columns(); ++j) {
        for (std::size_t i = 0; i < column.size(); ++i) column[i] = logits(i, j);
        std::sort(column.begin(), column.end());
        const double low = quantileOfSorted(column, 0.005);
        const double high = quantileOfSorted(column, 0.995);
        const double margin = std::max(0.12 * (high - low), 1e-3);
        ranges.emplace_back(low - margin, high + margin);
    }
    return ranges;
}

void addCurves(BellGrid& table, const FittedMethod& method) {
    std::vector<float> logits(table.ranges.size());
    for (std::size_t i = 0; i < BellGrid::kCurvePoints; ++i) {
        const double along = static_cast<double>(i) / (BellGrid::kCurvePoints - 1);
        for (std::size_t j = 0; j < logits.size(); ++j)
            logits[j] = static_cast<float>(std::lerp(table.ranges[j].first, table.ranges[j].second, along));
        const Matrix<float> heights = method.memberships(logits);
        for (std::size_t k = 0; k < heights.rows(); ++k) {
            for (std::size_t j = 0; j < heights.columns(); ++j) table.cells[k][j].curve.push_back(heights(k, j));
        }
    }
}

void addHistograms(BellGrid& table, const Study& study) {
    for (const std::size_t row : study.inDomainRows(*study.reference())) {
        for (std::size_t j = 0; j < table.ranges.size(); ++j) {
            const auto [low, high] = table.ranges[j];
            const double bin = (study.outputs().logits(row, j) - low) / (high - low) * BellGrid::kBins;
            if (bin >= 0 && bin < BellGrid::kBins)
                ++table.cells[study.classOf(row)][j].histogram[static_cast<std::size_t>(bin)];
        }
    }
    for (auto& cells : table.cells) {
        for (BellGrid::Cell& cell : cells) {
            const float fullest = std::max(1.0F, std::ranges::max(cell.histogram));
            for (float& count : cell.histogram) count /= fullest;
        }
    }
}

}  // namespace

WorkedExample workOut(const StudyMap& map, Point point) {
    const Analysis& analysis = *map.analysis;
    const FittedMethod& method = *analysis.run->fitted;
    const JudgedPoints judged = judgePoints(map, asRow(point));
    const Beliefs& beliefs = judged.assessment.beliefs;
    WorkedExample working{.point = point,
                          .features = pointOf(judged.outputs.features, 0),
                          .logits = judged.outputs.logits.values(),
                          .heights = method.memberships(judged.outputs.logits.row(0)),
                          .ofMethod = method.working(judged.outputs, analysis.study->classes()),
                          .decided = {judged.decisions.set(0).begin(), judged.decisions.set(0).end()},
                          .explanation = explain(analysis, judged.assessment, judged.decisions, 0, kUnlabelled)};
    if (working.ofMethod.empty()) working.ofMethod = workingOfScore(analysis, judged);
    if (beliefs.isNested()) {
        working.staircase = staircaseOf(beliefs);
        working.masses = cutIntoMasses(*analysis.study, working.staircase);
    }
    working.decision = decisionOf(analysis, working.explanation);
    return working;
}

BellGrid bellsOf(const Analysis& analysis) {
    const Study& study = *analysis.study;
    const FittedMethod& method = *analysis.run->fitted;
    if (method.memberships(study.outputs().logits.row(0)).empty()) return {};
    const BellGrid::Cell blank{.histogram = std::vector<float>(BellGrid::kBins)};
    BellGrid table{rangesOf(study.outputs().logits.select(study.reference()->rows())),
                   {study.classes().size(), std::vector(study.classes().size(), blank)}};
    addCurves(table, method);
    addHistograms(table, study);
    return table;
}

}  // namespace beliefscope
