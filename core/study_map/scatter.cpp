#include "core/study_map/scatter.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/statistics.h"
#include "core/map/pca.h"

namespace beliefscope {
namespace {

constexpr std::size_t kFewValues = 12;
constexpr std::size_t kMostIndicators = 32;

std::vector<double> knownValues(const Attributes& attributes, std::size_t column) {
    std::vector<double> known;
    for (std::size_t row = 0; row < attributes.values.rows(); ++row) {
        if (std::isfinite(attributes.values(row, column))) known.push_back(attributes.values(row, column));
    }
    return known;
}

/// A quarter of the least gap, where the column takes few values; else 0.
double spreadOf(const std::vector<double>& values) {
    const std::set<double> distinct(values.begin(), values.end());
    if (distinct.size() > kFewValues || 4 * distinct.size() > values.size()) return 0;
    double gap = distinct.size() > 1 ? *distinct.rbegin() - *distinct.begin() : 1;
    for (auto value = distinct.begin(); value != distinct.end() && std::next(value) != distinct.end(); ++value)
        gap = std::min(gap, *std::next(value) - *value);
    return gap / 4;
}

Matrix<float> standardised(const Attributes& attributes) {
    std::size_t width = 0;
    for (const auto& column : attributes.columns)
        width += std::clamp<std::size_t>(column.levels.size(), 1, kMostIndicators);
    Matrix<float> result(attributes.values.rows(), std::max<std::size_t>(width, 2));
    for (std::size_t c = 0, first = 0; c < attributes.columns.size(); ++c) {
        const std::size_t levels = std::min(attributes.columns[c].levels.size(), kMostIndicators);
        const std::vector<double> known = knownValues(attributes, c);
        const double centre = mean(known);
        const double deviation = standardDeviation(known);
        for (std::size_t row = 0; row < result.rows(); ++row) {
            const double value = attributes.values(row, c);
            if (!std::isfinite(value) || deviation == 0) continue;
            if (levels == 0) result(row, first) = static_cast<float>((value - centre) / deviation);
            if (levels > 0 && value < static_cast<double>(levels))
                result(row, first + static_cast<std::size_t>(value)) = 1;
        }
        first += std::max<std::size_t>(levels, 1);
    }
    return result;
}

}  // namespace

Scatter scatterOfColumns(const Study& study, std::size_t across, std::size_t up) {
    const Attributes& attributes = study.attributes();
    const std::array columns{across, up};
    const std::array spreads{spreadOf(knownValues(attributes, across)), spreadOf(knownValues(attributes, up))};
    std::mt19937_64 random(study.seed);
    std::uniform_real_distribution<double> shift(-1, 1);
    Scatter scatter{Matrix<float>(study.size(), 2)};
    std::size_t lacking = 0;
    for (std::size_t row = 0; row < study.size(); ++row) {
        for (const std::size_t axis : {0, 1})
            scatter.positions(row, axis) =
                static_cast<float>(attributes.values(row, columns[axis]) + spreads[axis] * shift(random));
        if (!std::isfinite(scatter.positions(row, 0) + scatter.positions(row, 1))) ++lacking;
    }
    if (spreads[0] + spreads[1] > 0)
        scatter.description = "Equal values are spread a little, so that all can be seen. ";
    if (lacking > 0)
        scatter.description +=
            fmt::format("Not drawn, for a missing value: {} of the {} samples.", lacking, study.size());
    return scatter;
}

Scatter scatterByPca(const Study& study, const Job& job) {
    Projection projection = projectByPca(standardised(study.attributes()), rowRange(0, study.size()), job);
    return {std::move(projection.positions),
            fmt::format("PCA of the {} attributes, each scaled alike: it keeps {:.0f}% of their variance.",
                        study.attributes().columns.size(), 100 * projection.explained)};
}

}  // namespace beliefscope
