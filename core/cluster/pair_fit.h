#pragma once

#include "core/cluster/clustering.h"

namespace beliefscope {

/// The target value of mᵢᵀ · form · mⱼ for each object i and each of its partners j.
struct PairTarget {
    Matrix<double> form;
    /// The targets, laid out like the matrix of partners.
    Matrix<float> values;
};

struct PairFit {
    /// The sum of the squared differences.
    double error = 0;
    int passes = 0;
};

/// Fits the masses to the targets by row-wise quadratic programming (Denœux, Sriboonchitta and Kanjanatarakul 2016).
/// Each object in turn gets the masses that fit its own partners best. It stops when the relative change of the error
/// per pass falls below `tolerance`.
PairFit fitPairs(Matrix<double>& masses, const Matrix<std::uint32_t>& partners, const std::vector<PairTarget>& targets,
                 int mostPasses, double tolerance, const Job& job);

const Parameter& partnersParameter();
/// Draws the objects that each object is compared with. The "partners" parameter sets their number.
Matrix<std::uint32_t> partnersFor(const ClusterTask& task);

}  // namespace beliefscope
