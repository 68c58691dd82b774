#pragma once

#include "core/learn/perceptron.h"
#include "core/methods/prototype_learner.h"

namespace beliefscope {

/// Learns a correction to a softmax layer. Its masses are the probabilities, with the share `discount` moved to Ω.
class SoftmaxLearner : public MassLearner {
public:
    SoftmaxLearner(LinearLayer start, const Matrix<float>& features, double discount);

    std::vector<double> start() const override { return std::vector<double>(inputs_.columns() * start_.bias.size()); }
    const Matrix<double>& forward(std::span<const double> parameters) override;
    void backward(std::span<const double> parameters, Matrix<double> byMasses, std::span<double> gradient) override;
    Matrix<double> massesAt(std::span<const double> parameters, const Matrix<float>& features) const override;
    double work() const override { return 2.0 * static_cast<double>(inputs_.values().size() * start_.bias.size()); }

private:
    /// Centres the features, scales them to a mean length of 1, and adds a column of ones for the bias.
    Matrix<double> inputsFor(const Matrix<float>& features) const;
    Matrix<double> massesFor(std::span<const double> parameters, const Matrix<double>& inputs,
                             Matrix<double> logits) const;

    LinearLayer start_;
    double discount_;
    std::vector<double> centre_;
    double unit_ = 1;
    Matrix<double> inputs_;
    Matrix<double> startingLogits_;
    Matrix<double> masses_;
};

}  // namespace beliefscope
