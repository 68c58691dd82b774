#include "core/map/plane.h"

#include <Eigen/Cholesky>

#include "core/base/statistics.h"
#include "core/learn/product.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostRecoveryRows = 6000;
constexpr std::size_t kLeastCostForDevice = 10'000;
/// The ridge penalty, as a share of the features' mean variance. It is tiny, and only fixes the weights that the
/// samples leave undetermined, such as those of a unit that is never active.
constexpr double kRidge = 1e-7;

LinearLayer identity(std::size_t width) {
    LinearLayer layer{Matrix<float>(width, width), std::vector<float>(width)};
    asEigen(layer.weights).setIdentity();
    return layer;
}

LinearLayer leastSquares(RowMajor<double> inputs, const Eigen::MatrixXd& targets) {
    const Eigen::RowVectorXd mean = inputs.colwise().mean();
    inputs.rowwise() -= mean;
    Eigen::MatrixXd gram = gramOf(inputs);
    gram.diagonal().array() += kRidge * gram.diagonal().mean() + std::numeric_limits<float>::min();
    const Eigen::MatrixXd weights = gram.llt().solve(Factor<double>(targets).product(inputs.transpose(), {}));

    LinearLayer layer{Matrix<float>(targets.cols(), inputs.cols()), std::vector<float>(targets.cols())};
    asEigen(layer.weights) = weights.transpose().cast<float>();
    asEigen(layer.bias) = (targets.colwise().mean() - mean * weights).cast<float>();
    return layer;
}

}  // namespace

void Plane::moveTo(const Accelerator& accelerator) {
    if (!blend_ && cost() >= kLeastCostForDevice && !network_.prototypes) onDevice_ = accelerator.hold(network_);
}

Outputs Plane::outputsAt(Matrix<float> points) const {
    if (blend_) return blend_(points);
    // A single point stays on the CPU. It comes from the GUI thread, which must not wait for the GPU.
    std::optional<Outputs> fromDevice = onDevice_ && points.rows() > 1 ? onDevice_(points) : std::nullopt;
    Outputs outputs = fromDevice ? std::move(*fromDevice) : network_.run(std::move(points));
    if (!hasFeatures_) outputs.features = Matrix<float>(outputs.size(), 0);
    outputs.fromProbabilities = fromProbabilities_;
    for (std::size_t i = 0; fromProbabilities_ && i < outputs.size(); ++i) {
        const auto offset = static_cast<float>(logSumExp(outputs.logits.row(i)));
        for (float& logit : outputs.logits.row(i)) logit -= offset;
    }
    return outputs;
}

LinearLayer recoverLastLayer(const SharedOutputs& outputs, const Rows& rows) {
    if (!outputs.hasFeatures()) return identity(outputs.logits.columns());
    const Outputs fitted = outputs.select(subsample(kMostRecoveryRows, rows));
    Eigen::MatrixXd logits = asEigen(fitted.logits).cast<double>();
    // Log-probabilities differ from the logits by a per-row offset that is not linear in the features. Centring each
    // row removes it.
    if (outputs.fromProbabilities) logits.colwise() -= logits.rowwise().mean().eval();
    return leastSquares(asEigen(fitted.features).cast<double>(), logits);
}

}  // namespace beliefscope
