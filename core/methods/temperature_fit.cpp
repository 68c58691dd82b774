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
    double low = 1 / 20.0;
    double high = 1 / 0.05;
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
    std::erase_if(labelled, [&](std::size_t row) { return input.labels[row] < 0; });
    const auto errors = std::ranges::count_if(
        labelled, [&](std::size_t row) { return argmax(input.outputs.logits.row(row)) != input.labels[row]; });
    if (errors >= kLeastErrors) return fitTemperature(input.outputs.logits, input.labels, labelled, input.job);
    warnings.push_back(labelled.empty() ? "The samples that the method is fitted on have no labels, so the temperature "
                                          "stays at 1 and predicted classes stand in."
                                        : fmt::format("The temperature stays at 1: fitting it takes {} wrong "
                                                      "predictions on the reference samples, and the model makes {}.",
                                                      kLeastErrors, errors));
    return 1;
}

}  // namespace beliefscope
