// The deep nearest neighbours of Sun, Ming, Zhu and Li (2022).

#include "core/learn/eigen.h"
#include "core/methods/feature_space.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostKnown = 20000;

Parameter rankParameter() {
    return {.name = "k",
            .title = "Neighbour k",
            .help = "Which neighbour's distance counts: 1 is the nearest. A larger reference set takes a larger k.",
            .initial = 5,
            .minimum = 1,
            .maximum = 1000,
            .step = 1,
            .decimals = 0};
}

class NearestNeighbours : public FittedMethod {
public:
    explicit NearestNeighbours(const FitInput& input)
        : known_(pointsOf(input.outputs.features.select(subsample(kMostKnown, input.rows)))),
          squares_(known_.rowwise().squaredNorm().transpose()),
          rank_(std::min(known_.rows(), static_cast<Eigen::Index>(valueOf(rankParameter(), input.parameters)))) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits), std::vector<double>(outputs.size())};
        const RowMajor<double> points = pointsOf(outputs.features);
        RowMajor<double> terms = -2 * points * known_.transpose();
        terms.rowwise() += squares_;
        for (Eigen::Index i = 0; i < points.rows() && rank_ > 0; ++i) {
            double* row = &terms(i, 0);
            std::partial_sort(row, row + rank_, row + terms.cols());
            result.novelty[i] = std::sqrt(std::max(0.0, points.row(i).squaredNorm() + row[rank_ - 1]));
        }
        return result;
    }

    double cost() const override { return static_cast<double>(known_.rows() * (known_.cols() + 8)); }

private:
    static RowMajor<double> pointsOf(Matrix<float> features) {
        const Matrix<float> points = normalisedIfWide(std::move(features));
        return asEigen(points).cast<double>();
    }

    RowMajor<double> known_;
    Eigen::RowVectorXd squares_;
    Eigen::Index rank_;
};

}  // namespace

Method nearestNeighboursMethod() {
    return {.name = "knn",
            .title = "Nearest neighbours",
            .description =
                "Always answers with the top class, and is more uncertain the farther the features lie from the "
                "reference samples nearest to them.",
            .formula = "uncertainty = the k-th smallest ‖f/‖f‖ − g/‖g‖‖ over the reference features g",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true, .features = true},
            .parameters = {rankParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<NearestNeighbours>(input); }};
}

}  // namespace beliefscope
