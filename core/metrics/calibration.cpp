#include "core/metrics/calibration.h"

#include <algorithm>
#include <cmath>

namespace beliefscope {

std::optional<double> expectedCalibrationError(const std::vector<Forecast>& forecasts, int bins) {
    if (forecasts.empty()) return std::nullopt;
    std::vector<double> gaps(bins);
    for (const Forecast& forecast : forecasts) {
        const int bin = std::clamp(static_cast<int>(forecast.confidence * bins), 0, bins - 1);
        gaps[bin] += (forecast.right ? 1 : 0) - forecast.confidence;
    }
    double error = 0;
    for (const double gap : gaps) error += std::abs(gap);
    return error / static_cast<double>(forecasts.size());
}

double normalisedEntropy(std::span<const double> probabilities) {
    double entropy = 0;
    for (const double p : probabilities) {
        if (p > 0) entropy -= p * std::log(p);
    }
    return entropy / std::log(static_cast<double>(probabilities.size()));
}

double shareUpTo(std::span<const double> values, double limit) {
    const auto count = std::count_if(values.begin(), values.end(), [&](double value) { return value <= limit; });
    return values.empty() ? 0 : static_cast<double>(count) / static_cast<double>(values.size());
}

}  // namespace beliefscope
