#pragma once

#include <array>
#include <span>

#include "core/base/outputs.h"

namespace beliefscope {

/// A multinomial opinion of subjective logic (Jøsang 2016), in its evidence notation. With evidence r, base rate a and
/// prior weight C:
///
///     α = r + C·a      S = Σα      belief = r/S      u = C/S      p = α/S = belief + a·u
struct Opinion {
    std::vector<double> evidence;
    /// With its weight and its base rate both given.
    EvidencePrior prior;

    /// With no uncertainty, the evidence is infinite wherever there is belief.
    static Opinion fromBelief(std::vector<double> belief, double uncertainty, EvidencePrior prior);

    /// S
    double strength() const;
    double uncertainty() const { return prior.weight / strength(); }
    std::vector<double> belief() const;
    std::vector<double> probabilities() const;
    /// α: the parameters of its Dirichlet distribution over the class probabilities.
    std::vector<double> dirichlet() const;
};

// Both take opinions of one prior.

/// For independent observations: r₁ + r₂.
Opinion fuseCumulatively(Opinion first, const Opinion& second);
/// For two views of the same observation: (r₁ + r₂)/2.
Opinion fuseByAveraging(Opinion first, const Opinion& second);

/// An opinion on three corners: its three classes, or its best two and all the rest, whose sum is Dirichlet too.
struct DirichletTriangle {
    /// The third is −1 where it stands for the rest.
    std::array<int, 3> classes{};
    std::array<double, 3> alpha{};

    /// For three classes or more. With more, the corners are the best two classes of `leading`.
    DirichletTriangle(const Opinion& opinion, const Opinion& leading);
    /// Of three positive shares that sum to 1, up to a constant.
    double logDensity(const std::array<double, 3>& shares) const;
    /// Over the box around the triangle, whose corners are bottom left, bottom right and top; the greatest is 1.
    Matrix<float> densities(std::size_t rows, std::size_t columns) const;
    std::array<double, 3> mean() const;
};

}  // namespace beliefscope
