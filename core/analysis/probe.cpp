#include "core/analysis/probe.h"

#include <cmath>

#include "core/run/attack.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

constexpr int kWindows = kOcclusionCells - 1;
constexpr double kLeastLeadingMass = 0.05;

/// Returns the first pixel and the length of an occlusion window.
std::pair<int, int> extentOf(int window, int side) {
    const int first = window * side / kOcclusionCells;
    return {first, std::max(1, (window + 2) * side / kOcclusionCells - first)};
}

}  // namespace

std::optional<std::string> whyNoProbe(const Study& study, std::size_t row) {
    if (!study.image(row).exists()) return "This takes an image, and this sample has none.";
    if (imageRunnerOf(study) == nullptr) return "This takes the model, and the study has only its saved outputs.";
    return std::nullopt;
}

Judgement judgeAs(const Analysis& analysis, std::size_t row, Outputs outputs, const Job& job) {
    if (!analysis.study->outputs().hasFeatures()) outputs.features = Matrix<float>(outputs.size(), 0);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (!outputs.isFinite(i)) throw InputError("the model's outputs for the changed image are NaN or infinite");
    }
    Assessment assessment = assessAll(analysis.run->fitFor(row), outputs, job);
    Decisions decisions = analysis.decide(assessment, outputs, job);
    return {std::move(assessment.beliefs), std::move(decisions), std::move(assessment.accord)};
}

Outputs runOcclusions(const Analysis& analysis, const Image& view, const Job& job) {
    const auto makeView = [&](std::size_t index) {
        if (index == 0) return view;
        const auto [top, height] = extentOf(static_cast<int>(index - 1) / kWindows, view.size.height);
        const auto [left, width] = extentOf(static_cast<int>(index - 1) % kWindows, view.size.width);
        return occluded(view, top, left, {height, width});
    };
    return runViews(*analysis.study, analysis.run->passes, 1 + kWindows * kWindows, makeView, job);
}

Matrix<float> occlusionEffects(const Beliefs& ofOcclusions, std::span<const int> classes) {
    return occlusionEffects(collect<double>(rowRange(0, ofOcclusions.size()),
                                            [&](std::size_t run) { return ofOcclusions.massOf(run, classes); }));
}

Matrix<float> occlusionEffects(const std::vector<double>& values) {
    const auto windowsOver = [](int cell) { return cell == 0 || cell == kWindows ? 1 : 2; };
    Matrix<float> effects(kOcclusionCells, kOcclusionCells);
    for (int window = 0; window < kWindows * kWindows; ++window) {
        const double loss = values.front() - values[1 + window];
        for (const int y : {window / kWindows, window / kWindows + 1}) {
            for (const int x : {window % kWindows, window % kWindows + 1})
                effects(y, x) += static_cast<float>(loss / (windowsOver(y) * windowsOver(x)));
        }
    }
    return effects;
}

Image changedView(const Study& study, std::size_t row, const Image& view, const Image& other,
                  const Alterations& amounts) {
    Image changed = altered(view, amounts, other);
    if (amounts[Alteration::Attack] == 0) return changed;
    const Matrix<float> signs = attackSigns(*imageRunnerOf(study), {changed}, {study.classOf(row)});
    return fgsmStep(std::move(changed), signs.row(0), amounts[Alteration::Attack]);
}

Outputs runSweep(const Analysis& analysis, std::size_t row, const Image& view, const Image& other, Alterations amounts,
                 Alteration swept, const Job& job) {
    const auto makeView = [&](std::size_t step) {
        amounts[swept] =
            std::lerp(rangeOf(swept).least, rangeOf(swept).most, static_cast<double>(step) / (kSweepSteps - 1));
        return changedView(*analysis.study, row, view, other, amounts);
    };
    return runViews(*analysis.study, analysis.run->passes, kSweepSteps, makeView, job);
}

std::vector<ClassSet> leadingSets(const Beliefs& beliefs, std::size_t most) {
    std::map<ClassSet, double> totals;
    for (std::size_t sample = 0; sample < beliefs.size(); ++sample) {
        for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
            const double mass = beliefs.masses()(sample, index);
            if (mass >= kLeastLeadingMass) totals[ClassSet(beliefs.focalSet(sample, index))] += mass;
        }
    }
    std::vector<ClassSet> sets;
    sets.reserve(totals.size());
    for (const auto& [set, total] : totals) sets.push_back(set);
    std::ranges::stable_sort(sets, [&](const ClassSet& a, const ClassSet& b) { return totals[a] > totals[b]; });
    sets.resize(std::min(sets.size(), most));
    std::sort(sets.begin(), sets.end());
    return sets;
}

}  // namespace beliefscope
