#include "core/learn/descent.h"

#include <algorithm>
#include <cmath>

namespace beliefscope {

Descent::Descent(std::vector<double> start)
    : best_(std::move(start)), trial_(best_), gradient_(best_.size()), steps_(best_.size(), 0.1) {}

void Descent::step(const Cost& cost) {
    std::vector<double> gradient(trial_.size());
    const double value = cost(trial_, gradient);
    if (value <= cost_ && std::ranges::all_of(gradient, [](double slope) { return std::isfinite(slope); })) {
        for (std::size_t i = 0; i < steps_.size(); ++i)
            steps_[i] = std::clamp(steps_[i] * (gradient[i] * gradient_[i] >= 0 ? 1.2 : 0.8), 1e-6, 1e4);
        if (std::isfinite(cost_)) gain_ = 0.9 * gain_ + 0.1 * (cost_ - value);
        best_ = trial_;
        gradient_ = std::move(gradient);
        cost_ = value;
    } else {
        for (double& size : steps_) size /= 2;
    }
    for (std::size_t i = 0; i < steps_.size(); ++i) trial_[i] = best_[i] - steps_[i] * gradient_[i];
}

void Descent::run(const Cost& cost, int mostSteps, double tolerance, const Job& job, const std::string& stage) {
    for (int done = 0; done < mostSteps && gain_ >= tolerance; ++done) {
        job.report({stage, static_cast<std::size_t>(done), static_cast<std::size_t>(mostSteps)});
        step(cost);
    }
}

}  // namespace beliefscope
