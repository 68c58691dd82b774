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
    /// The mean confidence and the accuracy of the bin's samples. Both are 0 for an empty bin.
    double confidence = 0;
    double accuracy = 0;
};

inline constexpr int kCalibrationBins = 15;

/// Returns which of `bins` equal-width bins a confidence falls in. A confidence of 1 falls in the last bin.
int binOfConfidence(double confidence, int bins = kCalibrationBins);
std::vector<CalibrationBin> reliabilityOf(const std::vector<Forecast>& forecasts, int bins = kCalibrationBins);

/// ECE = Σ (share of samples in the bin) · |accuracy − mean confidence|
std::optional<double> expectedCalibrationError(const std::vector<Forecast>& forecasts, int bins = kCalibrationBins);

/// Returns −Σ p log p divided by its largest possible value, log K.
double normalisedEntropy(std::span<const double> probabilities);

/// Returns the empirical CDF at `limit`: the share of `values` at or below it.
double shareUpTo(std::span<const double> values, double limit);

}  // namespace beliefscope
