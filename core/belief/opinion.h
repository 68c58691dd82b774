#pragma once

#include <array>

#include "core/base/outputs.h"

namespace beliefscope {

/// A multinomial opinion of subjective logic (Jøsang 2016), in its evidence notation. With evidence r, base rate a and
/// prior weight C:
///
///     α = r + C·a      S = Σα      belief = r/S      u = C/S      p = α/S = belief + a·u
struct Opinion {
    std::vector<double> evidence;
    /// The prior. Both its weight and its base rate must be set.
    EvidencePrior prior;

    /// Converts belief masses to evidence. If `uncertainty` is 0, every class with belief gets infinite evidence.
    static Opinion fromBelief(std::vector<double> belief, double uncertainty, EvidencePrior prior);

    /// Returns the Dirichlet strength S.
    double strength() const;
    double uncertainty() const { return prior.weight / strength(); }
    std::vector<double> belief() const;
    std::vector<double> probabilities() const;
    /// Returns α, the parameters of the Dirichlet distribution over the class probabilities.
    std::vector<double> dirichlet() const;
};

// Both fusion operators expect two opinions with the same prior.

/// Fuses opinions from independent observations. The evidence is r₁ + r₂.
Opinion fuseCumulatively(Opinion first, const Opinion& second);
/// Fuses two opinions of the same observation. The evidence is (r₁ + r₂)/2.
Opinion fuseByAveraging(Opinion first, const Opinion& second);

/// An opinion's Dirichlet distribution, drawn on a triangle. With three classes, each is a corner. With more, the
/// corners are the two best classes and all the others merged, which is again a Dirichlet distribution.
struct DirichletTriangle {
    /// The class at each corner. The third is −1 if that corner stands for all the other classes.
    std::array<int, 3> classes{};
    std::array<double, 3> alpha{};

    /// Needs at least three classes. With more than three, the two best classes of `leading` get their own corners.
    DirichletTriangle(const Opinion& opinion, const Opinion& leading);
    /// Returns the log density, up to a constant, at three positive shares that sum to 1.
    double logDensity(const std::array<double, 3>& shares) const;
    /// Returns the density on a grid over the triangle's bounding box, scaled to a maximum of 1. The corners are at the
    /// bottom left, the bottom right and the top.
    Matrix<float> densities(std::size_t rows, std::size_t columns) const;
    std::array<double, 3> mean() const;
};

}  // namespace beliefscope
