#include "core/base/statistics.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace beliefscope {
namespace {

/// Sorts by one byte of the values at a time. With a thousand classes, that is several times as fast as comparing.
template <class T>
void rankByRadix(std::span<const T> values, std::span<int> order) {
    using Key = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    constexpr Key kSign = Key{1} << (8 * sizeof(Key) - 1);
    std::vector<Key> keys(values.size());
    std::array<std::array<int, 256>, sizeof(Key)> places{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        // A larger value gets a smaller key. Adding 0 turns −0 into 0.
        const auto bits = std::bit_cast<Key>(values[i] + T{0});
        keys[i] = (bits & kSign) != 0 ? bits : bits ^ (kSign - 1);
        for (std::size_t byte = 0; byte < sizeof(Key); ++byte) ++places[byte][keys[i] >> 8 * byte & 255];
    }
    std::vector<int> spare(order.size());
    std::span<int> from = order;
    std::span<int> to = spare;
    for (std::size_t byte = 0; byte < sizeof(Key); ++byte, std::swap(from, to)) {
        std::exclusive_scan(places[byte].begin(), places[byte].end(), places[byte].begin(), 0);
        for (const int index : from) to[places[byte][keys[index] >> 8 * byte & 255]++] = index;
    }
}

template <class T>
void rank(std::span<const T> values, std::span<int> order) {
    std::iota(order.begin(), order.end(), 0);
    if (order.size() >= 128) return rankByRadix(values, order);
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
