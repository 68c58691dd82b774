#pragma once

#include <span>
#include <vector>

namespace beliefscope {

/// Returns the index of the largest value. On a tie, the first one wins.
int argmax(std::span<const float> values);

/// Fills `order` with the indices of `values`, largest value first. Ties keep their order.
void rankDownwards(std::span<const float> values, std::span<int> order);
void rankDownwards(std::span<const double> values, std::span<int> order);

double logSumExp(std::span<const float> logits);
std::vector<double> softmax(std::span<const float> logits, double temperature = 1);

/// −Σ p log p
double entropy(std::span<const double> probabilities);

/// Returns a quantile of sorted values. It interpolates linearly, as NumPy does by default.
double quantileOfSorted(std::span<const double> sorted, double share);

/// The mean and the standard deviation of an empty list are both 0.
double mean(std::span<const double> values);
double standardDeviation(std::span<const double> values);

}  // namespace beliefscope
