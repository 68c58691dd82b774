#pragma once

#include <optional>
#include <span>
#include <vector>

namespace beliefscope {

struct Forecast {
    double confidence = 0;
    bool right = false;
};

/// ECE = Σ (share of samples in the bin) · |accuracy − mean confidence|, over equal bins of which the last is closed.
std::optional<double> expectedCalibrationError(const std::vector<Forecast>& forecasts, int bins = 15);

/// −Σ p log p as a share of its largest value, log K.
double normalisedEntropy(std::span<const double> probabilities);

/// The empirical CDF: the share of `values` at or below `limit`.
double shareUpTo(std::span<const double> values, double limit);

}  // namespace beliefscope
