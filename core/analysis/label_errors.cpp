#include "core/analysis/label_errors.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/learn/simd/exponentials.h"
#include "core/methods/temperature_fit.h"

namespace beliefscope {
namespace {

/// Above a half, two classes would explain their labels equally well by swapping them.
constexpr double kMostLabelNoise = 0.5;

/// The probabilities of some samples' labels, and the ρ that explains them best.
struct NoiseFit {
    std::vector<double> ofLabels;
    double otherClasses = 1;
    double share = 0;

    double ifWrong(double p) const { return (1 - p) / otherClasses; }
    double likelihoodOf(double p) const { return std::max(1e-300, std::lerp(p, ifWrong(p), share)); }

    double logLikelihood() const {
        double sum = 0;
        for (const double p : ofLabels) sum += std::log(likelihoodOf(p));
        return sum;
    }

    /// The log-likelihood is concave in ρ, so bisection on its slope finds the maximum.
    void fitShare() {
        double low = 0;
        double high = kMostLabelNoise;
        for (int step = 0; step < 24; ++step) {
            share = (low + high) / 2;
            double slope = 0;
            for (const double p : ofLabels) slope += (ifWrong(p) - p) / likelihoodOf(p);
            (slope > 0 ? low : high) = share;
        }
        share = low;
    }
};

NoiseFit atTemperature(double temperature, const Study& study, const MethodRun& run, const Rows& rows, const Job& job) {
    NoiseFit fit{std::vector<double>(rows.size()), std::max(1.0, study.classCount() - 1.0)};
    parallelFor(rows.size(), 1 + 100'000 / study.classes().size(), job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const int label = study.label(rows[i]);
            if (study.hasLogits()) {
                const auto logits = study.outputs().logits.row(rows[i]);
                fit.ofLabels[i] = std::exp(
                    std::min(0.0, logits[label] / temperature - momentsUnderSoftmax(logits, 1 / temperature).logSum));
            } else {
                fit.ofLabels[i] = run.assessment.beliefs.support(rows[i]).probabilities()[label];
            }
        }
    });
    return fit;
}

/// Returns the best T and ρ. The likelihood may have several peaks in T, so a grid comes before the finer search.
std::pair<double, double> fitLabelNoise(const Study& study, const MethodRun& run, const Rows& rows, const Job& job) {
    std::pair<double, double> best{1, 0};
    double most = -std::numeric_limits<double>::infinity();
    const auto consider = [&](double temperature) {
        if (temperature < kLeastTemperature || temperature > kMostTemperature) return;
        NoiseFit fit = atTemperature(temperature, study, run, rows, job);
        fit.fitShare();
        if (const double likelihood = fit.logLikelihood(); likelihood > most) {
            most = likelihood;
            best = {temperature, fit.share};
        }
    };
    consider(1);
    if (!study.hasLogits()) return best;
    for (const int power : {-4, -3, -2, -1, 1, 2, 3, 4}) consider(std::exp2(power));
    for (int halvings = 1; halvings <= 6; ++halvings) {
        const double centre = best.first;
        for (const int side : {-1, 1}) consider(centre * std::exp2(std::ldexp(side, -halvings)));
    }
    return best;
}

}  // namespace

LabelErrors findLabelErrors(const Study& study, const MethodRun& run, const Job& job) {
    const std::size_t mostInFit = std::clamp<std::size_t>(1'000'000 / study.classes().size(), 2000, 20'000);
    LabelErrors errors{std::vector<double>(study.size())};
    for (const SampleSet& set : study.sets) {
        Rows rows = set.rows();
        std::erase_if(rows, [&](std::size_t row) { return study.label(row) < 0; });
        if (rows.empty()) continue;
        const auto [temperature, share] = fitLabelNoise(study, run, subsample(mostInFit, rows), job);
        NoiseFit fit = atTemperature(temperature, study, run, rows, job);
        fit.share = share;
        for (std::size_t i = 0; i < rows.size(); ++i)
            errors.chances[rows[i]] = share * fit.ifWrong(fit.ofLabels[i]) / fit.likelihoodOf(fit.ofLabels[i]);
        if (set.role == Role::Data) errors.shareOfData = share;
    }
    return errors;
}

}  // namespace beliefscope
