#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// Schölkopf's one-class support vector machine with the kernel exp(−γ d²). It learns a border around most of the
/// points.
class OneClassSvm {
public:
    /// Fits on up to 1,000 of the points. About the share `nu` of them is left outside the border.
    OneClassSvm(const Matrix<double>& points, double gamma, double nu);

    /// Returns each point's decision value. It is above 0 inside the border, and tends to −1 far outside it.
    std::vector<double> decisions(const Matrix<double>& points) const;

private:
    Matrix<double> kernel(const Matrix<double>& some, const Matrix<double>& others) const;

    double gamma_;
    Matrix<double> supportVectors_;
    /// The dual coefficients of the support vectors, divided by the offset ρ.
    std::vector<double> weights_;
};

}  // namespace beliefscope
