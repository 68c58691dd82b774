#pragma once

#include "core/cluster/clustering.h"

namespace beliefscope {

/// For each object i and its partner j, what mᵢᵀ · form · mⱼ should come to.
struct PairTarget {
    Matrix<double> form;
    /// In the shape of the partners.
    Matrix<float> values;
};

struct PairFit {
    /// The sum of the squared differences.
    double error = 0;
    int passes = 0;
};

/// Row-wise quadratic programming (Denœux, Sriboonchitta and Kanjanatarakul 2016): each object in turn takes the masses
/// that fit its own partners best, until the error changes by less than the share `tolerance` a pass.
PairFit fitPairs(Matrix<double>& masses, const Matrix<std::uint32_t>& partners, const std::vector<PairTarget>& targets,
                 int mostPasses, double tolerance, const Job& job);

const Parameter& partnersParameter();
/// As many for each object as that parameter asks.
Matrix<std::uint32_t> partnersFor(const ClusterTask& task);

}  // namespace beliefscope
