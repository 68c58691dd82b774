#pragma once

#include <memory>

#include "core/learn/descent.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

template <class T>
class Factor;

/// A trainable layer that maps features to masses on the single classes and Ω. Its parameters are one flat vector,
/// which gradient descent can change.
class MassLearner {
public:
    virtual ~MassLearner() = default;

    virtual std::vector<double> start() const = 0;
    /// Returns the N×(K + 1) masses of the training samples.
    virtual const Matrix<double>& forward(std::span<const double> parameters) = 0;
    /// Computes the gradient with respect to the parameters. `byMasses` is the gradient with respect to the masses that
    /// the last `forward` returned.
    virtual void backward(std::span<const double> parameters, Matrix<double> byMasses, std::span<double> gradient) = 0;
    /// Returns the masses of any samples, not only the training samples.
    virtual Matrix<double> massesAt(std::span<const double> parameters, const Matrix<float>& features) const = 0;
    /// Returns roughly how many multiplications one step takes.
    virtual double work() const = 0;
};

/// Learns the positions, strengths, sharpnesses and memberships of prototypes.
class PrototypeLearner : public MassLearner {
public:
    PrototypeLearner(PrototypeLayer start, const Matrix<float>& features);

    std::vector<double> start() const override;
    const Matrix<double>& forward(std::span<const double> parameters) override;
    void backward(std::span<const double> parameters, Matrix<double> byMasses, std::span<double> gradient) override;
    Matrix<double> massesAt(std::span<const double> parameters, const Matrix<float>& features) const override;
    double work() const override { return 3.0 * static_cast<double>(points_.rows() * start_.cost()); }

    PrototypeLayer layerAt(std::span<const double> parameters) const;
    /// Returns the cost function that is the mean of ½ Σₖ (BetP(k) − [k is the class])². It must not outlive this
    /// learner or `classes`.
    Cost errorOn(const std::vector<int>& classes);

private:
    /// Returns the layer with its positions and sharpnesses in the rescaled units of `points_`.
    PrototypeLayer innerLayer(std::span<const double> parameters) const;
    double backToSupport(std::size_t row, std::size_t index, const Matrix<double>& byWeights,
                         std::span<double> byShares) const;

    PrototypeLayer start_;
    /// The squared distance at which a typical support falls to 1/e. Measuring in this unit makes the fit independent
    /// of the data's scale.
    double unit_ = 0;
    std::vector<double> innerScales_;
    Matrix<double> points_;
    std::shared_ptr<const Factor<double>> packedPoints_;
    // These hold the results of the last `forward`.
    PrototypeLayer inner_;
    Matrix<double> squares_;
    Matrix<double> supports_;
    Matrix<double> masses_;
};

/// Places about `count` prototypes by k-means within each class. Every class that has samples gets at least one. A
/// count of 0 means three per class, up to 60 in all.
PrototypeLayer startingPrototypes(const Matrix<float>& features, const std::vector<int>& classes, int classCount,
                                  int count, std::vector<double> scales, std::uint64_t seed, const Job& job = {});

/// Returns how many steps, up to `most`, fit in a few seconds if each takes `work` multiplications.
int affordableSteps(double work, int most);

/// Returns the N×(K + 1) masses that the layer gives the samples, with Ω in the last column.
Matrix<double> massesOf(const PrototypeLayer& layer, const Matrix<float>& features);

}  // namespace beliefscope
