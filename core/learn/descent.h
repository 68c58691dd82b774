#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "core/base/job.h"

namespace beliefscope {

/// The cost at some parameters. It fills their gradient, which starts as zeros.
using Cost = std::function<double(std::span<const double> parameters, std::span<double> gradient)>;

/// Gradient descent after Silva and Almeida (1990). Each parameter has its own step, which grows while its gradient
/// keeps its sign. Where the cost rises it goes back, and halves them all.
class Descent {
public:
    explicit Descent(std::vector<double> start);

    void step(const Cost& cost);
    /// Until the cost changes by less than `tolerance` a step, on average. `stage` is for the progress.
    void run(const Cost& cost, int mostSteps, double tolerance, const Job& job, const std::string& stage);
    /// For a cost that is no longer the one it was.
    void forgetCost() { cost_ = std::numeric_limits<double>::infinity(); }

    const std::vector<double>& best() const { return best_; }
    double cost() const { return cost_; }

private:
    std::vector<double> best_;
    std::vector<double> trial_;
    std::vector<double> gradient_;
    std::vector<double> steps_;
    double cost_ = std::numeric_limits<double>::infinity();
    double gain_ = 1;
};

}  // namespace beliefscope
