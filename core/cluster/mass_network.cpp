#include "core/cluster/mass_network.h"

#include <random>

namespace beliefscope {
namespace {

constexpr double kMeanDecay = 0.9;
constexpr double kSquareDecay = 0.999;

Eigen::MatrixXd randomWeights(Eigen::Index inputs, Eigen::Index outputs, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const double reach = 1 / std::sqrt(static_cast<double>(inputs + 1));
    std::uniform_real_distribution<double> uniform(-reach, reach);
    return Eigen::MatrixXd::NullaryExpr(inputs + 1, outputs, [&] { return uniform(random); });
}

}  // namespace

MassNetwork::Weights::Weights(Eigen::MatrixXd start)
    : values(std::move(start)), mean(Eigen::ArrayXXd::Zero(values.rows(), values.cols())), square(mean) {}

Eigen::MatrixXd MassNetwork::Weights::map(const Eigen::MatrixXd& inputs) const {
    return (inputs * values.topRows(inputs.cols())).rowwise() + values.row(inputs.cols());
}

void MassNetwork::Weights::learn(const Eigen::MatrixXd& inputs, const Eigen::MatrixXd& byOutputs, double rate) {
    Eigen::MatrixXd gradient(values.rows(), values.cols());
    gradient << inputs.transpose() * byOutputs, byOutputs.colwise().sum();
    // The small constant keeps a dead unit's averages from fading into denormal numbers, which are slow.
    mean = kMeanDecay * mean + (1 - kMeanDecay) * gradient.array() + 1e-30;
    square = kSquareDecay * square + (1 - kSquareDecay) * gradient.array().square() + 1e-30;
    values.array() -= rate * mean / (square.sqrt() + 1e-9);
}

MassNetwork::MassNetwork(Eigen::Index inputs, Eigen::Index units, Eigen::Index sets, bool hasGate, std::uint64_t seed)
    : first_(randomWeights(inputs, units, 2 * seed)),
      second_(randomWeights(units, sets, 2 * seed + 1)),
      gate_(Eigen::Vector2d(-10, -3)),
      hasGate_(hasGate) {}

MassNetwork::Pass MassNetwork::forward(const Eigen::MatrixXd& inputs, const Eigen::ArrayXd& decisions) const {
    Pass pass{.inputs = inputs, .decisions = decisions, .hidden = first_.map(inputs).cwiseMax(0)};
    const Eigen::ArrayXXd logits = second_.map(pass.hidden);
    pass.ungated = (logits.colwise() - logits.rowwise().maxCoeff()).max(-60).exp();
    pass.ungated.colwise() /= pass.ungated.rowwise().sum().eval();
    pass.masses = pass.ungated;
    if (!hasGate_) return pass;
    pass.gateInput = gate_.map(decisions.matrix()).array().min(500);
    pass.gate = 1 - (1 + pass.gateInput.exp().log1p()).inverse();
    pass.masses.array().colwise() *= 1 - pass.gate;
    pass.masses.col(0) += pass.gate.matrix();
    return pass;
}

void MassNetwork::learn(const Pass& pass, const Eigen::MatrixXd& byMasses, double rate) {
    ++steps_;
    rate *= std::sqrt(1 - std::pow(kSquareDecay, steps_)) / (1 - std::pow(kMeanDecay, steps_));
    const Eigen::ArrayXd expected = (byMasses.array() * pass.ungated).rowwise().sum();
    Eigen::MatrixXd byLogits = pass.ungated * (byMasses.array().colwise() - expected);
    if (hasGate_) {
        byLogits.array().colwise() *= 1 - pass.gate;
        const Eigen::ArrayXd byGateInput =
            (byMasses.col(0).array() - expected) * (1 - pass.gate).square() / (1 + (-pass.gateInput).exp());
        gate_.learn(pass.decisions.matrix(), byGateInput.matrix(), rate);
    }
    const Eigen::MatrixXd byHidden = byLogits * second_.values.topRows(pass.hidden.cols()).transpose();
    second_.learn(pass.hidden, byLogits, rate);
    first_.learn(pass.inputs, (pass.hidden.array() > 0).select(byHidden, 0), rate);
}

}  // namespace beliefscope
