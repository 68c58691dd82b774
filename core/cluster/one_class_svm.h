#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// Schölkopf's one-class support vector machine with the kernel exp(−γ d²): a border around the bulk of some points.
class OneClassSvm {
public:
    /// About the share `nu` of the points is left outside. It learns from up to 1,000 of them.
    OneClassSvm(const Matrix<double>& points, double gamma, double nu);

    /// Above 0 inside the border, and −1 far outside it.
    std::vector<double> decisions(const Matrix<double>& points) const;

private:
    Matrix<double> kernel(const Matrix<double>& some, const Matrix<double>& others) const;

    double gamma_;
    Matrix<double> supportVectors_;
    /// In units of the offset ρ.
    std::vector<double> weights_;
};

}  // namespace beliefscope
