#include "core/study_map/learned_plane.h"

#include <array>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/inference/torch/autoencoder.h"
#include "core/learn/eigen.h"
#include "core/map/pca.h"

namespace beliefscope {
namespace {

/// A sheet cannot follow the finer components, and leaving them out makes a wide model as quick as a narrow one.
constexpr std::size_t kMostComponents = 64;
constexpr std::size_t kMostFitRows = 20000;
constexpr int kSearchSide = 128;
constexpr int kRefinements = 4;
constexpr std::size_t kRowsAtOnce = 32;

Matrix<float> probabilitiesOf(const Matrix<float>& logits) {
    Matrix<float> probabilities(logits.rows(), logits.columns());
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        const std::vector<double> row = softmax(logits.row(i));
        std::copy(row.begin(), row.end(), probabilities.row(i).begin());
    }
    return probabilities;
}

float rootMeanSquare(const Matrix<float>& values) {
    const float size = std::sqrt(asEigen(values).array().square().mean());
    return size > 0 ? size : 1;
}

}  // namespace

LearnedPlane::LearnedPlane(const SharedOutputs& outputs, const Rows& fitRows, const LinearLayer& lastLayer,
                           std::uint64_t seed, const Job& job)
    : lastLayer_(lastLayer) {
    const Outputs fitted = outputs.select(subsample(kMostFitRows, fitRows));
    const Matrix<float>& values = mappedValues(fitted);
    const auto components = static_cast<int>(std::min({kMostComponents, values.columns(), values.rows()}));
    const Subspace leading = principalComponents(values, rowRange(0, values.rows()), components, job).subspace;
    reduce_ = leading.projection();
    restore_ = leading.embedding();
    const float scale = rootMeanSquare(reduce_.map(values));
    asEigen(reduce_.weights) /= scale;
    asEigen(reduce_.bias) /= scale;
    asEigen(restore_.weights) *= scale;

    Autoencoder trained =
        trainAutoencoder(reduce_.map(values), probabilitiesOf(fitted.logits), composed(lastLayer, restore_), seed, job);
    decoder_ = std::move(trained.decoder);
    grid_ = {boundsOf(trained.codes, 0.001).scaled(1.1), kSearchSide};
    cellTerms_ = termsOfPoints(grid_.centres());
}

Perceptron LearnedPlane::network() const {
    Perceptron whole{decoder_.hidden, lastLayer_, decoder_.activation};
    whole.hidden.back() = composed(restore_, whole.hidden.back());
    return whole;
}

/// [x, p, 1]
Matrix<float> LearnedPlane::termsOfSamples(const Outputs& samples) const {
    const Matrix<float> reduced = reduce_.map(mappedValues(samples));
    const Matrix<float> probabilities = probabilitiesOf(samples.logits);
    Matrix<float> terms(samples.size(), reduced.columns() + probabilities.columns() + 1);
    asEigen(terms) << asEigen(reduced), asEigen(probabilities), Eigen::VectorXf::Ones(asEigen(reduced).rows());
    return terms;
}

/// [−2d/D, −log q, ‖d‖²/D] for the D decoded values d and their softmax q.
Matrix<float> LearnedPlane::termsOfPoints(Matrix<float> points) const {
    const Outputs decoded = decoder_.run(std::move(points));
    const auto features = asEigen(decoded.features);
    const auto width = static_cast<float>(features.cols());
    const RowMajor<float> belowTop = asEigen(decoded.logits).colwise() - asEigen(decoded.logits).rowwise().maxCoeff();
    const Eigen::VectorXf logSums = belowTop.array().exp().eval().rowwise().sum().log();
    Matrix<float> terms(decoded.size(), features.cols() + belowTop.cols() + 1);
    asEigen(terms) << -2 / width * features, (-belowTop).colwise() + logSums, features.rowwise().squaredNorm() / width;
    return terms;
}

Matrix<float> LearnedPlane::bestCells(const Matrix<float>& sampleTerms) const {
    Matrix<float> losses(sampleTerms.rows(), cellTerms_.rows());
    asEigen(losses).noalias() = asEigen(sampleTerms) * asEigen(cellTerms_).transpose();
    Matrix<float> points(sampleTerms.rows(), 2);
    for (std::size_t i = 0; i < points.rows(); ++i) {
        const auto row = losses.row(i);
        const float least = asEigen(losses).row(static_cast<Eigen::Index>(i)).minCoeff();
        setPoint(points, i, grid_.centreOf(std::find(row.begin(), row.end(), least) - row.begin()));
    }
    return points;
}

/// A compass search, with steps that halve from half a cell.
void LearnedPlane::refine(Matrix<float>& points, const Matrix<float>& sampleTerms) const {
    const auto lossesAt = [&](const Matrix<float>& places) -> Eigen::VectorXf {
        const Matrix<float> terms = termsOfPoints(places);
        return asEigen(terms).cwiseProduct(asEigen(sampleTerms)).rowwise().sum();
    };
    Eigen::VectorXf least = lossesAt(points);
    Eigen::RowVector2f step =
        Eigen::RowVector2d(grid_.bounds.width(), grid_.bounds.height()).cast<float>() / kSearchSide;
    for (int round = 0; round < kRefinements; ++round) {
        step /= 2;
        for (const auto& move : std::array<Eigen::RowVector2f, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}) {
            Matrix<float> tried = points;
            asEigen(tried).rowwise() += move.cwiseProduct(step);
            const Eigen::VectorXf losses = lossesAt(tried);
            for (Eigen::Index i = 0; i < losses.size(); ++i) {
                if (losses[i] < least[i]) points.setRow(i, tried.row(i));
            }
            least = least.cwiseMin(losses);
        }
    }
}

Matrix<float> LearnedPlane::place(const SharedOutputs& outputs, const Rows& rows, const Job& job) const {
    job.report({"Placing the samples"});
    Matrix<float> positions(rows.size(), 2);
    parallelFor(rows.size(), kRowsAtOnce, job, [&](std::size_t begin, std::size_t end) {
        const Matrix<float> terms = termsOfSamples(outputs.select(std::span(rows).subspan(begin, end - begin)));
        Matrix<float> points = bestCells(terms);
        refine(points, terms);
        std::copy(points.values().begin(), points.values().end(), positions.row(begin).begin());
    });
    return positions;
}

}  // namespace beliefscope
