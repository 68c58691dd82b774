#include "core/learn/perceptron.h"

#include "core/learn/eigen.h"

namespace beliefscope {

Matrix<float> LinearLayer::map(const Matrix<float>& inputs) const {
    Matrix<float> result(inputs.rows(), weights.rows());
    asEigen(result).rowwise() = asEigen(bias);
    asEigen(result).noalias() += asEigen(inputs) * asEigen(weights).transpose();
    return result;
}

Outputs LinearLayer::apply(Matrix<float> features) const {
    Matrix<float> logits = map(features);
    return {std::move(logits), std::move(features)};
}

Matrix<float> Perceptron::featuresOf(Matrix<float> inputs) const {
    for (const LinearLayer& layer : hidden) {
        inputs = layer.map(inputs);
        if (&layer == &hidden.back()) break;
        auto units = asEigen(inputs).array();
        if (activation == Activation::Relu) {
            units = units.max(0);
        } else {
            units /= 1 + (-units).exp();
        }
    }
    return inputs;
}

Outputs Perceptron::run(Matrix<float> inputs) const {
    Matrix<float> features = featuresOf(std::move(inputs));
    if (!prototypes) return last.apply(std::move(features));
    Matrix<float> logits = prototypes->logits(features);
    return {std::move(logits), std::move(features)};
}

std::size_t Perceptron::cost() const {
    std::size_t weights = prototypes ? prototypes->cost() : last.weights.values().size();
    for (const LinearLayer& layer : hidden) weights += layer.weights.values().size();
    return weights;
}

LinearLayer composed(const LinearLayer& outer, const LinearLayer& inner) {
    LinearLayer both{Matrix<float>(outer.weights.rows(), inner.weights.columns()),
                     outer.map({1, inner.bias.size(), inner.bias}).values()};
    asEigen(both.weights).noalias() = asEigen(outer.weights) * asEigen(inner.weights);
    return both;
}

}  // namespace beliefscope
