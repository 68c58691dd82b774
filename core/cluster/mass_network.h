#pragma once

// This header is private to core/cluster, because it includes Eigen.
#include <cstdint>

#include "core/learn/eigen.h"

namespace beliefscope {

/// The network of NN-EVCLUS: one ReLU layer and a softmax over the focal sets, of which ∅ is the first. A gate moves
/// the share g of all mass to ∅. It depends on the decision value f of a one-class SVM:
///
///     t = ln(1 + exp(b₀ + b₁ f))        g = t/(1 + t)
///
/// It does not use LibTorch, whose overhead per step is larger than a whole step of this small network.
class MassNetwork {
public:
    MassNetwork(Eigen::Index inputs, Eigen::Index units, Eigen::Index sets, bool hasGate, std::uint64_t seed);

    /// The activations of one forward pass, with one row per point.
    struct Pass {
        Eigen::MatrixXd inputs;
        Eigen::ArrayXd decisions;
        Eigen::MatrixXd hidden;
        Eigen::ArrayXXd ungated;
        Eigen::ArrayXd gateInput;
        Eigen::ArrayXd gate;
        Eigen::MatrixXd masses;
    };
    Pass forward(const Eigen::MatrixXd& inputs, const Eigen::ArrayXd& decisions) const;
    /// Takes one step of Adam. `byMasses` is the gradient of the cost with respect to the masses of `pass`.
    void learn(const Pass& pass, const Eigen::MatrixXd& byMasses, double rate);

private:
    /// One layer's weights and their Adam moments. The last row is the bias.
    struct Weights {
        Eigen::MatrixXd values;
        Eigen::ArrayXXd mean;
        Eigen::ArrayXXd square;

        explicit Weights(Eigen::MatrixXd start);
        Eigen::MatrixXd map(const Eigen::MatrixXd& inputs) const;
        void learn(const Eigen::MatrixXd& inputs, const Eigen::MatrixXd& byOutputs, double rate);
    };

    Weights first_;
    Weights second_;
    Weights gate_;
    bool hasGate_;
    int steps_ = 0;
};

}  // namespace beliefscope
