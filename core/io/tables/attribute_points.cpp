#include "core/io/tables/attribute_points.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/statistics.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostWords = 200;

/// One-hot encodes the categorical columns. A missing value stays NaN.
Matrix<float> withIndicators(const Attributes& table, std::size_t width) {
    Matrix<float> points(table.values.rows(), width);
    for (std::size_t row = 0; row < points.rows(); ++row) {
        float* next = points.row(row).data();
        for (std::size_t c = 0; c < table.columns.size(); ++c) {
            const float value = table.values(row, c);
            if (table.columns[c].levels.empty()) *next++ = value;
            for (std::size_t word = 0; word < table.columns[c].levels.size(); ++word)
                *next++ = std::isnan(value) ? value : static_cast<float>(value == static_cast<float>(word));
        }
    }
    return points;
}

}  // namespace

AttributeCoding::AttributeCoding(const Attributes& table, const fs::path& file) {
    for (const Attributes::Column& column : table.columns) {
        if (column.levels.size() > kMostWords)
            throw InputError(file,
                             fmt::format("{} holds {} different words, and distances can be taken over {} at most",
                                         column.name, column.levels.size(), kMostWords));
        if (column.levels.empty()) names_.push_back(column.name);
        for (const std::string& word : column.levels) names_.push_back(column.name + " = " + word);
    }
    const Matrix<float> points = withIndicators(table, names_.size());
    for (std::size_t c = 0; c < names_.size(); ++c) {
        std::vector<double> known;
        for (std::size_t row = 0; row < points.rows(); ++row) {
            if (std::isfinite(points(row, c))) known.push_back(points(row, c));
        }
        means_.push_back(static_cast<float>(mean(known)));
    }
}

Matrix<float> AttributeCoding::pointsOf(const Attributes& table) const {
    Matrix<float> points = withIndicators(table, names_.size());
    for (std::size_t row = 0; row < points.rows(); ++row) {
        for (std::size_t c = 0; c < names_.size(); ++c) {
            if (!std::isfinite(points(row, c))) points(row, c) = means_[c];
        }
    }
    return points;
}

std::optional<std::string> noteOnMissing(const Attributes& table, const std::string& name) {
    const auto missing =
        std::ranges::count_if(table.values.values(), [](float value) { return !std::isfinite(value); });
    if (missing == 0) return std::nullopt;
    return fmt::format("In {}, each missing value counts as its column's mean; there {} {}.", name,
                       missing == 1 ? "is" : "are", missing);
}

}  // namespace beliefscope
