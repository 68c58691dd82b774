#pragma once

#include <limits>
#include <span>

#include "core/base/job.h"

namespace beliefscope {

/// A cost function. It returns the cost at `parameters` and fills `gradient`, which starts as zeros.
using Cost = std::function<double(std::span<const double> parameters, std::span<double> gradient)>;

/// Gradient descent after Silva and Almeida (1990). Each parameter has its own step size, which grows while its
/// gradient keeps its sign. If the cost rises, the step is undone and all step sizes are halved.
class Descent {
public:
    explicit Descent(std::vector<double> start);

    void step(const Cost& cost);
    /// Takes steps until the cost falls by less than `tolerance` per step on average, or until `mostSteps` are done.
    /// `stage` is the text of the progress reports.
    void run(const Cost& cost, int mostSteps, double tolerance, const Job& job, const std::string& stage);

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
