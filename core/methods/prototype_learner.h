#pragma once

#include "core/learn/descent.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

/// A layer from features to masses on the single classes and Ω, as a list of numbers that descent can change.
class MassLearner {
public:
    virtual ~MassLearner() = default;

    virtual std::vector<double> start() const = 0;
    /// N×(K + 1), for the samples that it learns from.
    virtual const Matrix<double>& forward(std::span<const double> parameters) = 0;
    /// From a cost's gradient by the masses of the last `forward`, to that by the parameters.
    virtual void backward(std::span<const double> parameters, Matrix<double> byMasses, std::span<double> gradient) = 0;
    /// For any samples.
    virtual Matrix<double> massesAt(std::span<const double> parameters, const Matrix<float>& features) const = 0;
    /// Multiplications for one step, roughly.
    virtual double work() const = 0;
};

/// Learns the places, strengths, sharpnesses and memberships of prototypes.
class PrototypeLearner : public MassLearner {
public:
    PrototypeLearner(PrototypeLayer start, const Matrix<float>& features);

    std::vector<double> start() const override;
    const Matrix<double>& forward(std::span<const double> parameters) override;
    void backward(std::span<const double> parameters, Matrix<double> byMasses, std::span<double> gradient) override;
    Matrix<double> massesAt(std::span<const double> parameters, const Matrix<float>& features) const override;
    double work() const override { return 3.0 * static_cast<double>(points_.rows() * start_.cost()); }

    PrototypeLayer layerAt(std::span<const double> parameters) const;
    /// The mean of ½ Σₖ (BetP(k) − [k is the class])². It must not outlive this learner or `classes`.
    Cost errorOn(const std::vector<int>& classes);

private:
    /// Its positions and sharpnesses are those of `points_`.
    PrototypeLayer innerLayer(std::span<const double> parameters) const;
    double backToSupport(std::size_t row, std::size_t index, const Matrix<double>& byWeights,
                         std::span<double> byShares) const;

    PrototypeLayer start_;
    /// The squared distance at which a typical support falls to 1/e. In this unit the fit does not depend on the
    /// data's.
    double unit_ = 0;
    std::vector<double> innerScales_;
    Matrix<double> points_;
    // Of the last `forward`.
    PrototypeLayer inner_;
    Matrix<double> squares_;
    Matrix<double> supports_;
    Matrix<double> masses_;
};

/// About `count` prototypes, by k-means within each class; every class that has samples gets one at least. With a count
/// of 0 it is three for each class, and fewer with many classes.
PrototypeLayer startingPrototypes(const Matrix<float>& features, const std::vector<int>& classes, int classCount,
                                  int count, std::vector<double> scales, std::uint64_t seed, const Job& job = {});

/// The number of steps, up to `most`, that learners of this much work can take in a few seconds.
int affordableSteps(double work, int most);

/// N×(K + 1).
Matrix<double> massesOf(const PrototypeLayer& layer, const Matrix<float>& features);

}  // namespace beliefscope
