// The virtual-logit matching of Wang, Li, Feng and Zhang (2022).
#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/learn/product.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostRowsForVim = 20000;

Parameter dimensionsParameter() {
    return {.name = "d",
            .title = "Dimensions d",
            .help =
                "The size of the subspace that ordinary features lie in. Automatic is half the features, and at most "
                "two thirds of the reference samples.",
            .maximum = 4096,
            .step = 8,
            .decimals = 0,
            .minimumLabel = "automatic"};
}

class Vim : public FittedMethod {
public:
    explicit Vim(const FitInput& input) {
        // The origin is the point at which the last layer gives all zeros: u = −W⁺ b.
        const Eigen::MatrixXd weights = asEigen(input.lastLayer.weights).cast<double>();
        const Eigen::VectorXd biases = asEigen(input.lastLayer.bias).transpose().cast<double>();
        origin_ = -weights.completeOrthogonalDecomposition().solve(biases).transpose();
        if (input.rows.size() < 2) return;
        const Outputs known = input.outputs.select(subsample(kMostRowsForVim, input.rows));
        const RowMajor<double> offsets = offsetsOf(known.features);
        const auto asked = static_cast<Eigen::Index>(valueOf(dimensionsParameter(), input.parameters));
        const Eigen::Index automatic = std::min(offsets.cols() / 2, 2 * offsets.rows() / 3);
        axes_ = Factor<double>(leadingAxes(
            offsets, std::min({asked > 0 ? asked : automatic, offsets.cols() - 1, offsets.rows() - 1}), input.job));
        const double residual = residualsOf(offsets).mean();
        const double topLogit = asEigen(known.logits).rowwise().maxCoeff().cast<double>().mean();
        scale_ = residual > 0 ? topLogit / residual : 0;
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits)};
        const Eigen::VectorXd residuals =
            scale_ == 0 ? Eigen::VectorXd::Zero(std::ssize(outputs)).eval() : residualsOf(offsetsOf(outputs.features));
        for (Eigen::Index i = 0; i < residuals.size(); ++i)
            result.novelty.push_back(scale_ * residuals[i] - logSumExp(outputs.logits.row(i)));
        return result;
    }

    double cost() const override { return static_cast<double>(axes_.depth() * axes_.columns()); }

private:
    /// Returns the leading eigenvectors of XᵀX. With fewer rows than columns, those of X Xᵀ give them more cheaply.
    static Eigen::MatrixXd leadingAxes(const RowMajor<double>& offsets, Eigen::Index count, const Job& job) {
        const bool isTall = offsets.rows() >= offsets.cols();
        const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
            gramOf(isTall ? offsets : RowMajor<double>(offsets.transpose()), job));
        if (isTall) return solver.eigenvectors().rightCols(count);
        Eigen::MatrixXd axes = offsets.transpose() * solver.eigenvectors().rightCols(count);
        for (auto axis : axes.colwise()) axis.normalize();
        return axes;
    }

    RowMajor<double> offsetsOf(const Matrix<float>& features) const {
        return asEigen(features).cast<double>().rowwise() - origin_;
    }

    Eigen::VectorXd residualsOf(const RowMajor<double>& offsets) const {
        return (offsets.rowwise().squaredNorm() - axes_.product(offsets).rowwise().squaredNorm())
            .cwiseMax(0)
            .cwiseSqrt();
    }

    Eigen::RowVectorXd origin_;
    Factor<double> axes_;
    double scale_ = 0;
};

}  // namespace

Method vimMethod() {
    return {.name = "vim",
            .title = "ViM",
            .description =
                "Virtual-logit matching. It always answers with the top class, and is uncertain where the logits are "
                "low or the features leave the subspace that the reference samples lie in.",
            .formula = "uncertainty = a · ‖the part of f − u outside the subspace‖ − log Σ exp(oₖ)",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.trueLogits = true, .reference = true, .features = true, .lastLayer = true},
            .parameters = {dimensionsParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Vim>(input); }};
}

}  // namespace beliefscope
