#pragma once

// Private to the layer: it brings in Eigen.
#include <cstdint>

#include "core/learn/eigen.h"

namespace beliefscope {

/// The network of NN-EVCLUS: one ReLU layer and a softmax over the focal sets, of which ∅ is the first. A gate moves
/// the share g of all mass to ∅, by a one-class SVM's decision f:
///
///     t = ln(1 + exp(b₀ + b₁ f))        g = t/(1 + t)
///
/// It is too small to gain from LibTorch, whose overhead for one step exceeds this one's whole step.
class MassNetwork {
public:
    MassNetwork(Eigen::Index inputs, Eigen::Index units, Eigen::Index sets, bool hasGate, std::uint64_t seed);

    /// A pass over some points, a row each.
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
    /// One step of Adam, from a cost's gradient by the pass's masses.
    void learn(const Pass& pass, const Eigen::MatrixXd& byMasses, double rate);

private:
    /// The last row is the bias.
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
