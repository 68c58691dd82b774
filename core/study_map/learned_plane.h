#pragma once

#include "core/base/job.h"
#include "core/learn/product.h"
#include "core/map/grid.h"
#include "core/map/plane.h"

namespace beliefscope {

/// A curved 2-D surface in feature space, learned by an autoencoder. It passes near the samples and preserves the
/// classifier's answer for each. A sample's loss at a point is the mean squared error of the features there, divided by
/// their variance, plus the KL divergence from the sample's softmax to the point's.
class LearnedPlane {
public:
    /// Trains on `fitRows`. `lastLayer` maps `mappedValues(outputs)` to the logits. With `usesCache`, the weights and
    /// the places of large sets of samples are kept on disk.
    LearnedPlane(const SharedOutputs& outputs, const Rows& fitRows, const LinearLayer& lastLayer, std::uint64_t seed,
                 bool usesCache, const Job& job = {});

    /// Returns the network that maps a point of the plane to features and logits.
    Perceptron network() const;
    /// Returns the position of least loss for each of `rows`. It finds the best cell of a grid, then searches near it.
    Matrix<float> place(const SharedOutputs& outputs, const Rows& rows, const Job& job = {}) const;

private:
    std::vector<float> search(const SharedOutputs& outputs, const Rows& rows, const Job& job) const;
    /// The loss is the dot product of a sample's terms and a point's terms, plus a constant for the sample.
    Matrix<float> termsOfSamples(const Outputs& samples) const;
    Matrix<float> termsOfPoints(Matrix<float> points) const;
    Matrix<float> bestCells(const Matrix<float>& sampleTerms) const;
    void refine(Matrix<float>& points, const Matrix<float>& sampleTerms) const;

    /// These map the features to the autoencoder's inputs, and back. The inputs are the leading principal components,
    /// scaled to a mean square of 1.
    LinearLayer reduce_;
    LinearLayer restore_;
    LinearLayer lastLayer_;
    Perceptron decoder_;
    Grid grid_;
    Factor<float> cellTerms_;
    /// A hash of all that the plane depends on. It is empty if nothing is cached.
    std::string identity_;
};

}  // namespace beliefscope
