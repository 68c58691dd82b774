#include "core/methods/temperature_fit.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/learn/simd/exponentials.h"

namespace beliefscope {
namespace {

constexpr int kLeastErrors = 5;

struct Derivatives {
    double slope = 0;
    double curvature = 0;
};

/// Returns the derivatives of the negative log-likelihood with respect to β = 1/T. It is convex in β.
Derivatives derivativesAt(double beta, const SharedMatrix& logits, const std::vector<int>& labels, const Rows& rows,
                          const Job& job, const std::string& stage) {
    std::vector<Derivatives> terms(rows.size());
    parallelFor(rows.size(), 1 + 100'000 / logits.columns(), job, stage, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto logit = logits.row(rows[i]);
            const Moments moments = momentsUnderSoftmax(logit, beta);
            terms[i] = {moments.mean - logit[labels[rows[i]]], moments.variance};
        }
    });
    Derivatives sum;
    for (const Derivatives& term : terms) sum = {sum.slope + term.slope, sum.curvature + term.curvature};
    return sum;
}

}  // namespace

double fitTemperature(const SharedMatrix& logits, const std::vector<int>& labels, const Rows& rows, const Job& job) {
    // Newton's method, with bisection wherever its step would leave the bracket.
    double low = 1 / kMostTemperature;
    double high = 1 / kLeastTemperature;
    double beta = 1;
    for (int iteration = 0; iteration < 100; ++iteration) {
        const Derivatives here = derivativesAt(beta, logits, labels, rows, job,
                                               fmt::format("Fitting the temperature, step {}", iteration + 1));
        if (here.slope == 0) break;
        (here.slope > 0 ? high : low) = beta;
        const double newton = beta - here.slope / here.curvature;
        const double next = newton >= low && newton <= high ? newton : std::sqrt(low * high);
        const bool converged = std::abs(next - beta) < 1e-8 * beta;
        beta = next;
        if (converged) break;
    }
    return 1 / beta;
}

double temperatureFor(const FitInput& input, std::vector<std::string>& warnings) {
    Rows labelled = input.rows;
    std::erase_if(labelled, [&](std::size_t row) { return input.labels[row] < 0 || input.isTraining(row); });
    const auto errors = std::ranges::count_if(
        labelled, [&](std::size_t row) { return argmax(input.outputs.logits.row(row)) != input.labels[row]; });
    if (errors >= kLeastErrors) {
        const double temperature = fitTemperature(input.outputs.logits, input.labels, labelled, input.job);
        if (temperature > 0.999 * kMostTemperature || temperature < 1.001 * kLeastTemperature)
            warnings.push_back(fmt::format(
                "The temperature is at its limit of {:.3g}, so the probabilities are not calibrated. {}", temperature,
                temperature > 1 ? "The labels of the reference set may be wrong, or the classes in another order."
                                : "The outputs may not be logits, or may have been scaled down."));
        return temperature;
    }
    if (!input.training.empty()) return 1;  // that is usual while a head has few random samples
    warnings.push_back(labelled.empty() ? "The samples that the method is fitted on have no labels, so the temperature "
                                          "stays at 1 and predicted classes stand in."
                                        : fmt::format("The temperature stays at 1: fitting it takes {} wrong "
                                                      "predictions on the reference samples, and the model makes {}.",
                                                      kLeastErrors, errors));
    return 1;
}

}  // namespace beliefscope
