#include "core/methods/temperature.h"

#include <cmath>

#include "core/base/statistics.h"

namespace beliefscope {
namespace {

struct Derivatives {
    double slope = 0;
    double curvature = 0;
};

/// Of the negative log-likelihood with respect to β = 1/T, in which it is convex.
Derivatives derivativesAt(double beta, const Matrix<float>& logits, const std::vector<int>& labels, const Rows& rows) {
    Derivatives sum;
    for (const std::size_t row : rows) {
        const auto logit = logits.row(row);
        const std::vector<double> p = softmax(logit, 1 / beta);
        const double mean = std::inner_product(p.begin(), p.end(), logit.begin(), 0.0);
        sum.slope += mean - logit[labels[row]];
        for (std::size_t k = 0; k < p.size(); ++k) sum.curvature += p[k] * (logit[k] - mean) * (logit[k] - mean);
    }
    return sum;
}

}  // namespace

double fitTemperature(const Matrix<float>& logits, const std::vector<int>& labels, const Rows& rows, const Job& job) {
    // Newton's method, with bisection wherever its step would leave the bracket.
    double low = 1 / 20.0;
    double high = 1 / 0.05;
    double beta = 1;
    for (int iteration = 0; iteration < 100; ++iteration) {
        job.throwIfStopped();
        const Derivatives here = derivativesAt(beta, logits, labels, rows);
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

}  // namespace beliefscope
