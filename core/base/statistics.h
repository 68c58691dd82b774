#pragma once

#include <span>
#include <vector>

namespace beliefscope {

/// The first of the largest values.
int argmax(std::span<const float> values);

/// Fills `order` with the indices of `values`, largest value first. Ties keep their order.
void rankDownwards(std::span<const float> values, std::span<int> order);
void rankDownwards(std::span<const double> values, std::span<int> order);

double logSumExp(std::span<const float> logits);
std::vector<double> softmax(std::span<const float> logits, double temperature = 1);

/// −Σ p log p
double entropy(std::span<const double> probabilities);

/// Interpolates linearly, as NumPy does by default.
double quantileOfSorted(std::span<const double> sorted, double share);

/// Both are 0 for no values.
double mean(std::span<const double> values);
double standardDeviation(std::span<const double> values);

}  // namespace beliefscope
