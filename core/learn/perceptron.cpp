#include "core/learn/perceptron.h"

#include "core/learn/product.h"
#include "core/learn/simd/exponentials.h"

namespace beliefscope {

Matrix<float> LinearLayer::map(const Matrix<float>& inputs) const {
    Matrix<float> result(inputs.rows(), weights.rows());
    asEigen(result).rowwise() = asEigen(bias);
    Factor<float>(asEigen(weights).transpose()).addProduct(asEigen(inputs), asEigen(result));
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
        if (activation == Activation::Relu) {
            asEigen(inputs) = asEigen(inputs).cwiseMax(0);
        } else {
            applySilu({inputs.data(), inputs.values().size()});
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
    Factor<float>(asEigen(inner.weights)).addProduct(asEigen(outer.weights), asEigen(both.weights));
    return both;
}

}  // namespace beliefscope
