#include "core/belief/class_weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beliefscope {

double massesFromWeights(std::span<const double> weights, std::span<double> masses) {
    const double largest = std::ranges::max(weights);
    const double unit = std::exp(-largest);
    double committed = 0;
    for (std::size_t k = 0; k < weights.size(); ++k)
        committed += masses[k] = weights[k] > 0 ? -std::expm1(-weights[k]) * std::exp(weights[k] - largest) : 0;
    masses.back() = unit;
    for (double& mass : masses) mass /= committed + unit;
    // Far from all evidence Z is just above 1. log1p keeps enough digits there to rank the samples by log Z.
    return largest < 1 ? std::log1p(committed / unit) : largest + std::log(committed + unit);
}

void backpropagateToWeights(std::span<const double> masses, std::span<double> gradient) {
    const double mean = std::inner_product(masses.begin(), masses.end(), gradient.begin(), 0.0);
    for (std::size_t k = 0; k + 1 < masses.size(); ++k)
        gradient[k] = (masses[k] + masses.back()) * (gradient[k] - mean);
}

double pignisticError(std::span<const double> masses, int label, double scale, std::span<double> gradient) {
    const int classCount = static_cast<int>(masses.size()) - 1;
    double error = 0;
    gradient.back() = 0;
    for (int k = 0; k < classCount; ++k) {
        const double miss = masses[k] + masses.back() / classCount - (k == label ? 1 : 0);
        error += scale * miss * miss / 2;
        gradient[k] = scale * miss;
        gradient.back() += gradient[k] / classCount;
    }
    return error;
}

}  // namespace beliefscope
