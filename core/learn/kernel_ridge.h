#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

/// Kernel ridge regression with ridge 1, on points that are centred on their mean. The kernel is exp(−‖a − b‖²/2s²),
/// where s² is the points' mean squared length. It is approximated through the first few hundred points (Nyström's
/// method), so the points must be in random order.
class KernelRidge {
public:
    KernelRidge(const Matrix<float>& points, std::vector<double> targets, const Job& job = {});

    /// Returns the prediction for each point of the fit when that point is left out. The targets' mean is subtracted.
    const std::vector<double>& leftOut() const { return leftOut_; }

    /// Predicts likewise for other points, on the calling thread.
    std::vector<double> operator()(const Matrix<float>& points) const { return predict_(points); }

private:
    std::vector<double> leftOut_;
    std::function<std::vector<double>(const Matrix<float>&)> predict_;
};

}  // namespace beliefscope
