#include "core/methods/three_term_score.h"

#include <cmath>
#include <future>

#include "core/base/statistics.h"
#include "core/methods/novelty_score.h"

namespace beliefscope {
namespace {

constexpr std::size_t kLeastSamplesPerClass = 5;

std::optional<NearestClassDistance> fitDistance(const FitInput& input, std::span<const std::size_t> rows,
                                                const Job& job) {
    const SharedMatrix& features = input.outputs.features;
    return NearestClassDistance::fit(normalisedIfWide(features.select(rows)), input.classesOf(rows),
                                     {.scalesClasses = features.columns() >= kManyFeatures}, job);
}

/// Returns a term's weight 1/σ, or 0 if the term varies only by rounding error. Adds its weighted mean to `offset`.
double weightOf(const std::vector<double>& values, double& offset) {
    const double spread = standardDeviation(values);
    if (spread <= 1e-6 * std::abs(mean(values))) return 0;
    offset += mean(values) / spread;
    return 1 / spread;
}

}  // namespace

ThreeTermScore::ThreeTermScore(const FitInput& input, const Rows& rows) {
    const SharedOutputs& outputs = input.outputs;
    const bool useDistance = outputs.hasFeatures() && rows.size() >= kLeastSamplesPerClass * outputs.classCount();
    const bool useFlatness = outputs.classCount() > 2 && (!useDistance || outputs.features.columns() >= kManyFeatures);

    // Distances are too small on the samples that the covariance was fitted on. So a quarter of the samples is set
    // aside to measure the standard deviations.
    const auto setAside = std::span(rows).first(useDistance ? rows.size() / 4 : rows.size());
    if (useFlatness) flatnessWeight_ = weightOf(flatness(outputs.logits.select(setAside)), offset_);
    if (useDistance) {
        // Parts of each fit use one core, so the two run side by side.
        auto trialDistances = std::async(std::launch::async, [&] {
            const auto trial = fitDistance(input, std::span(rows).subspan(setAside.size()), {input.job.stop});
            return trial ? (*trial)(normalisedIfWide(outputs.features.select(setAside))) : std::vector<double>();
        });
        distance_ = fitDistance(input, rows, input.job);
        distanceWeight_ = weightOf(trialDistances.get(), offset_);
        if (distanceWeight_ == 0) distance_.reset();
    }
    if (flatnessWeight_ > 0 && distance_) {
        centre_ = FeatureCentre(outputs.features, rows);
        relativeWeight_ = weightOf(relativeFlatness(outputs.select(rows)), offset_);
    }
}

std::vector<double> ThreeTermScore::relativeFlatness(const Outputs& outputs) const {
    std::vector<double> values = flatness(outputs.logits);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] /= centre_.distanceOf(outputs.features.row(i));
    return values;
}

NamedArrays ThreeTermScore::arrays() const {
    NamedArrays all = distance_ ? distance_->arrays() : NamedArrays();
    all["weight_of_flatness"] = asOneCell(flatnessWeight_);
    all["weight_of_relative_flatness"] = asOneCell(relativeWeight_);
    all["weight_of_class_distance"] = asOneCell(distanceWeight_);
    all["offset"] = asOneCell(offset_);
    all["centre"] = asOneRow(centre_.mean());
    return all;
}

std::vector<double> ThreeTermScore::operator()(const Outputs& outputs) const {
    std::vector<double> scores = flatness(outputs.logits);
    for (double& score : scores) score = flatnessWeight_ * score - offset_;
    if (distance_) {
        const std::vector<double> distances = (*distance_)(normalisedIfWide(outputs.features));
        for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += distanceWeight_ * distances[i];
    }
    if (relativeWeight_ > 0) {
        const std::vector<double> relative = relativeFlatness(outputs);
        for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += relativeWeight_ * relative[i];
    }
    return scores;
}

}  // namespace beliefscope
