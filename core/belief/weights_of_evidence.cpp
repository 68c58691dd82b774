#include "core/belief/weights_of_evidence.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace beliefscope {
namespace {

/// Returns log(1 − exp(−weight)). The floor keeps sums and differences of the results finite.
double logSupport(double weight) {
    return weight > 1 ? std::log1p(-std::exp(-weight)) : std::log(std::max(-std::expm1(-weight), 1e-200));
}

}  // namespace

CombinedWeights::CombinedWeights(std::vector<double> inFavour, std::vector<double> against)
    : inFavour_(std::move(inFavour)), against_(std::move(against)), peak_(-std::numeric_limits<double>::infinity()) {
    for (std::size_t k = 0; k < against_.size(); ++k) peak_ = std::max(peak_, inFavour_[k] - against_[k]);
    // To avoid cancellation, 1 − Π(1 − q) is computed as a sum. Term k is the chance that k is the first class that is
    // not ruled out.
    double sum = 0;
    for (std::size_t k = 0; k < against_.size(); ++k) {
        sum += std::exp(inFavour_[k] - against_[k] - peak_) * -std::expm1(-inFavour_[k]);
        sum += std::exp(logAllRuledOut_ + (-against_[k] - peak_));
        logAllRuledOut_ += logRuledOut_.emplace_back(logSupport(against_[k]));
    }
    logSum_ = std::log(sum);
}

double CombinedWeights::mass(std::span<const int> classes) const {
    double logOthersOut = logAllRuledOut_;
    double logStanding = 0;
    for (const int k : classes) {
        logOthersOut -= logRuledOut_[k];
        logStanding -= against_[k];
    }
    const double byExclusion = std::exp(logStanding - peak_ + std::min(0.0, logOthersOut) - logSum_);
    if (classes.size() > 1) return byExclusion;
    const int k = classes.front();
    return byExclusion + std::exp(inFavour_[k] - against_[k] - peak_ - logSum_) * -std::expm1(-inFavour_[k]);
}

double CombinedWeights::logIgnorance() const {
    return -std::accumulate(against_.begin(), against_.end(), 0.0) - peak_ - logSum_;
}

double CombinedWeights::conflict() const {
    return std::max(0.0, -std::expm1(peak_ - std::accumulate(inFavour_.begin(), inFavour_.end(), 0.0) + logSum_));
}

}  // namespace beliefscope
