#pragma once

#include <optional>
#include <span>
#include <vector>

namespace beliefscope {

struct Forecast {
    double confidence = 0;
    bool right = false;
};

struct CalibrationBin {
    std::size_t samples = 0;
    /// Means; 0 for an empty bin.
    double confidence = 0;
    double accuracy = 0;
};

inline constexpr int kCalibrationBins = 15;

/// Of equal bins, the last of them closed.
int binOfConfidence(double confidence, int bins = kCalibrationBins);
std::vector<CalibrationBin> reliabilityOf(const std::vector<Forecast>& forecasts, int bins = kCalibrationBins);

/// ECE = Σ (share of samples in the bin) · |accuracy − mean confidence|
std::optional<double> expectedCalibrationError(const std::vector<Forecast>& forecasts, int bins = kCalibrationBins);

/// −Σ p log p as a share of its largest value, log K.
double normalisedEntropy(std::span<const double> probabilities);

/// The empirical CDF: the share of `values` at or below `limit`.
double shareUpTo(std::span<const double> values, double limit);

}  // namespace beliefscope
