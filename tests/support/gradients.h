#pragma once

#include "core/learn/descent.h"
#include "tests/support/testing.h"

namespace beliefscope::test {

/// The largest difference between a cost's own gradient and central differences, near `parameters`.
inline double gradientError(const Cost& cost, std::vector<double> parameters) {
    constexpr double kStep = 1e-6;
    for (std::size_t i = 0; i < parameters.size(); ++i) parameters[i] += 0.1 * std::sin(static_cast<double>(i + 1));
    std::vector<double> gradient(parameters.size());
    std::vector<double> unused(parameters.size());
    std::vector<double> differences;
    cost(parameters, gradient);
    for (double& parameter : parameters) {
        parameter += kStep;
        const double above = cost(parameters, unused);
        parameter -= 2 * kStep;
        differences.push_back((above - cost(parameters, unused)) / (2 * kStep));
        parameter += kStep;
    }
    REQUIRE(largestDifference(differences, std::vector<double>(differences.size())) > 1e-3);
    return largestDifference(gradient, differences);
}

}  // namespace beliefscope::test
