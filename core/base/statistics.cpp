#include "core/base/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beliefscope {
namespace {

template <class T>
void rank(std::span<const T> values, std::span<int> order) {
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return values[a] != values[b] ? values[a] > values[b] : a < b; });
}

}  // namespace

int argmax(std::span<const float> values) {
    return static_cast<int>(std::max_element(values.begin(), values.end()) - values.begin());
}

void rankDownwards(std::span<const float> values, std::span<int> order) {
    rank(values, order);
}

void rankDownwards(std::span<const double> values, std::span<int> order) {
    rank(values, order);
}

double logSumExp(std::span<const float> logits) {
    const double top = logits[argmax(logits)];
    double sum = 0;
    for (const float logit : logits) sum += std::exp(logit - top);
    return top + std::log(sum);
}

std::vector<double> softmax(std::span<const float> logits, double temperature) {
    const double top = logits[argmax(logits)];
    std::vector<double> probabilities(logits.size());
    double sum = 0;
    for (std::size_t k = 0; k < logits.size(); ++k) {
        probabilities[k] = std::exp((logits[k] - top) / temperature);
        sum += probabilities[k];
    }
    for (double& probability : probabilities) probability /= sum;
    return probabilities;
}

double entropy(std::span<const double> probabilities) {
    double sum = 0;
    for (const double p : probabilities) {
        if (p > 0) sum -= p * std::log(p);
    }
    return sum;
}

double quantileOfSorted(std::span<const double> sorted, double share) {
    const double position = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, sorted.size() - 1);
    return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

double mean(std::span<const double> values) {
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standardDeviation(std::span<const double> values) {
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values) squares += (value - centre) * (value - centre);
    return values.empty() ? 0 : std::sqrt(squares / static_cast<double>(values.size()));
}

}  // namespace beliefscope
