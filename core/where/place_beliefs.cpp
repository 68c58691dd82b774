#include "core/where/place_beliefs.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/base/parallel.h"
#include "core/methods/calibrated_masses.h"

namespace beliefscope {
namespace {

constexpr double kUsualAlpha = 0.05;
constexpr double kFinestSide = 112;

double alphaOf(const Analysis& analysis) {
    return analysis.run->fitted->falseAlarmRate.value_or(kUsualAlpha);
}

double temperatureOf(const Analysis& analysis) {
    const auto& values = analysis.run->fitted->fittedValues;
    const auto found = std::ranges::find(values, "temperature", &FittedValue::name);
    return found == values.end() ? 1 : found->value;
}

Size gridFor(const PlaceGrid& logits, std::size_t mostScores) {
    const auto [height, width] = logits.size;
    const double affordable =
        std::sqrt(static_cast<double>(mostScores) / static_cast<double>(logits.values.values().size()));
    const double factor = std::clamp(affordable, 1.0, std::max(4.0, kFinestSide / std::max(height, width)));
    return {static_cast<int>(factor * height), static_cast<int>(factor * width)};
}

/// Even a good image has places that favour a defect, which its other places outweigh. So the pass classes get a head
/// start that nearly all good images stay within, or half of them if the image is suspect as a whole.
void favourPassClasses(Matrix<float>& logits, const Analysis& analysis, const ImagePlaces& places) {
    const std::vector<double>& peaks = places.peaksOfGood;
    if (!analysis.pass || peaks.empty()) return;
    const double share = places.isSuspect ? 0.5 : 1 - alphaOf(analysis);
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(peaks.size() + 1)));
    const auto margin = static_cast<float>(std::max(0.0, peaks[std::clamp<std::size_t>(rank, 1, peaks.size()) - 1]));
    for (std::size_t cell = 0; cell < logits.rows(); ++cell) {
        for (int k = 0; k < analysis.study->classCount(); ++k) logits(cell, k) += analysis.pass->isGood(k) ? margin : 0;
    }
}

/// Returns the largest distance that bears on each cell. Interpolation alone could overshoot the patches' own
/// distances, and a cell that holds several patches could miss the strangest.
std::vector<float> distancesOn(const PlaceGrid& cells, const PlaceGrid& distances) {
    std::vector<float> largest = distances.resampled(cells.area, cells.size).values.values();
    const float most = std::ranges::max(distances.values.values());
    for (float& distance : largest) distance = std::min(distance, most);
    for (std::size_t patch = 0; patch < distances.values.rows(); ++patch) {
        float& distance = largest[cells.cellAt(distances.centreOf(patch)).value()];
        distance = std::max(distance, distances.values(patch, 0));
    }
    return largest;
}

}  // namespace

PlaceBeliefs::PlaceBeliefs(const Analysis& analysis, const ImagePlaces& places, std::size_t mostScores) {
    PlaceGrid logits = places.logits.resampled(places.logits.area, gridFor(places.logits, mostScores));
    favourPassClasses(logits.values, analysis, places);
    const std::size_t count = logits.values.rows();
    const auto& [patches, bank] = places.novelty;
    const std::vector<float> distances = bank ? distancesOn(logits, patches) : std::vector<float>();
    beliefs_ = Beliefs::nested(count, analysis.study->classCount());
    parallelFor(count, 256, {},
                [&, &bank = bank, temperature = temperatureOf(analysis)](std::size_t begin, std::size_t end) {
                    for (std::size_t cell = begin; cell < end; ++cell) {
                        const double unknown =
                            bank ? std::max(0.0, 1 - bank->peaks().pValue(distances[cell]) / alphaOf(analysis)) : 0;
                        setCalibratedMasses(beliefs_, cell, logits.values.row(cell), temperature, unknown);
                    }
                });
    strength_ = {logits.area, logits.size, {count, 1}};
    for (std::size_t cell = 0; cell < count; ++cell) {
        const int heaviest = argmax(beliefs_.masses().row(cell));
        strength_.values(cell, 0) = beliefs_.masses()(cell, heaviest);
        decisions_.append(beliefs_.focalSet(cell, heaviest), 0);
    }
}

std::vector<ClassSet> PlaceBeliefs::leadingSets(std::size_t most) const {
    std::map<ClassSet, double> totals;
    for (std::size_t cell = 0; cell < decisions_.size(); ++cell) {
        if (std::ssize(decidedAt(cell)) < beliefs_.classCount())
            totals[ClassSet(decidedAt(cell))] += strength_.values(cell, 0);
    }
    auto sets = collect<ClassSet>(totals, [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(sets, std::greater(), [&](const ClassSet& set) { return totals.at(set); });
    sets.resize(std::min(sets.size(), most));
    return sets;
}

std::string guaranteeOfPlaces(const Analysis& analysis, const ImagePlaces& places) {
    const std::string classes = places.peaksOfGood.empty()
                                    ? "A place's classes carry no guarantee. "
                                    : fmt::format(
                                          "A coloured place favours a defect more than any place in {} good images. "
                                          "Its class carries no guarantee. ",
                                          places.isSuspect ? "half of the" : "nearly all");
    const auto& bank = places.novelty.bank;
    const double alpha = alphaOf(analysis);
    if (!bank) return classes + "No place can be unknown, since there are no reference images.";
    if (const auto needed = static_cast<std::size_t>(std::ceil(2 / alpha - 1e-9)); bank->peaks().size() < needed)
        return classes +
               fmt::format(
                   "No place can be unknown: {} reference images were left to measure that on, and it takes {}.",
                   bank->peaks().size(), needed);
    if (analysis.study->reference() == nullptr)
        return classes + "Nor does \"unknown\", since there is no reference set.";
    if (places.scale > 0)
        return classes + fmt::format(
                             "Up to about {:g}% of ordinary crops have a dotted, unknown place, so a large image may "
                             "have several.",
                             100 * alpha);
    return classes +
           fmt::format("At most {:g}% of images like the reference set have a dotted, unknown place.", 100 * alpha);
}

}  // namespace beliefscope
