#pragma once

#include "core/base/job.h"
#include "core/map/grid.h"
#include "core/map/plane.h"

namespace beliefscope {

/// A curved sheet through feature space that passes near the samples, and keeps the classifier's answer for each.
/// A sample's loss at a point is the mean squared error of the features there, as a share of their variance, plus the
/// KL divergence from the sample's softmax to the point's.
class LearnedPlane {
public:
    /// `lastLayer` takes `mappedValues(outputs)`.
    LearnedPlane(const Outputs& outputs, const Rows& fitRows, const LinearLayer& lastLayer, std::uint64_t seed,
                 const Job& job = {});

    /// From a point of the plane to features and logits.
    Perceptron network() const;
    /// Each of `rows` where its loss is least: the best cell of a grid, and then the best point near it.
    Matrix<float> place(const Outputs& outputs, const Rows& rows, const Job& job = {}) const;

private:
    /// A loss, but for a term that is the same at all points, is the product of a sample's row and a point's.
    Matrix<float> termsOfSamples(const Outputs& samples) const;
    Matrix<float> termsOfPoints(Matrix<float> points) const;
    Matrix<float> bestCells(const Matrix<float>& sampleTerms) const;
    void refine(Matrix<float>& points, const Matrix<float>& sampleTerms) const;

    /// Between the features and what the autoencoder works on: their leading components, with a mean square of 1.
    LinearLayer reduce_;
    LinearLayer restore_;
    LinearLayer lastLayer_;
    Perceptron decoder_;
    Grid grid_;
    Matrix<float> cellTerms_;
};

}  // namespace beliefscope
