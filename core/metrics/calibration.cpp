#include "core/metrics/calibration.h"

#include <algorithm>
#include <cmath>

#include "core/base/statistics.h"

namespace beliefscope {

int binOfConfidence(double confidence, int bins) {
    return std::clamp(static_cast<int>(confidence * bins), 0, bins - 1);
}

std::vector<CalibrationBin> reliabilityOf(const std::vector<Forecast>& forecasts, int bins) {
    std::vector<CalibrationBin> result(bins);
    for (const Forecast& forecast : forecasts) {
        CalibrationBin& bin = result[binOfConfidence(forecast.confidence, bins)];
        const auto count = static_cast<double>(++bin.samples);
        bin.confidence += (forecast.confidence - bin.confidence) / count;
        bin.accuracy += ((forecast.right ? 1 : 0) - bin.accuracy) / count;
    }
    return result;
}

std::optional<double> expectedCalibrationError(const std::vector<Forecast>& forecasts, int bins) {
    if (forecasts.empty()) return std::nullopt;
    double error = 0;
    for (const CalibrationBin& bin : reliabilityOf(forecasts, bins))
        error += static_cast<double>(bin.samples) * std::abs(bin.accuracy - bin.confidence);
    return error / static_cast<double>(forecasts.size());
}

double normalisedEntropy(std::span<const double> probabilities) {
    return entropy(probabilities) / std::log(static_cast<double>(probabilities.size()));
}

double shareUpTo(std::span<const double> values, double limit) {
    const auto count = std::count_if(values.begin(), values.end(), [&](double value) { return value <= limit; });
    return values.empty() ? 0 : static_cast<double>(count) / static_cast<double>(values.size());
}

}  // namespace beliefscope
