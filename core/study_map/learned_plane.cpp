#include "core/study_map/learned_plane.h"

#include <fmt/format.h>

#include <array>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/io/hash.h"
#include "core/learn/autoencoder.h"
#include "core/map/pca.h"
#include "core/run/output_cache.h"

namespace beliefscope {
namespace {

/// A sheet cannot follow the finer components, and leaving them out makes a wide model as quick as a narrow one.
constexpr std::size_t kMostComponents = 64;
constexpr std::size_t kMostFitRows = 20000;
constexpr int kSearchSide = 128;
constexpr int kRefinements = 4;
constexpr std::size_t kRowsAtOnce = 96;
/// Fewer samples are placed again in less time than a file is worth.
constexpr std::size_t kLeastRowsToCache = 2000;
/// Change this whenever a plane would be trained or searched in another way, so that no older one is used.
constexpr std::string_view kCacheVersion = "learned plane 1";

std::string hashOf(const std::vector<float>& values) {
    return sha256({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
}

std::string hashOf(const SharedOutputs& outputs, const Rows& rows, const Job& job) {
    constexpr std::size_t kPiece = 1024;
    std::vector<std::string> hashes((rows.size() + kPiece - 1) / kPiece);
    parallelFor(rows.size(), kPiece, job, [&](std::size_t begin, std::size_t end) {
        const Outputs some = outputs.select(std::span(rows).subspan(begin, end - begin));
        hashes[begin / kPiece] = hashOf(some.logits.values()) + hashOf(some.features.values());
    });
    return sha256(fmt::format("{}", fmt::join(hashes, "")));
}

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
                           std::uint64_t seed, bool usesCache, const Job& job)
    : lastLayer_(lastLayer) {
    const Outputs fitted = outputs.select(subsample(kMostFitRows, fitRows));
    const Matrix<float>& values = mappedValues(fitted);
    const auto components = static_cast<int>(std::min({kMostComponents, values.columns(), values.rows()}));
    const Subspace leading = principalComponents(values, rowRange(0, values.rows()), components, job).subspace;
    reduce_ = leading.projection();
    restore_ = leading.embedding();
    Matrix<float> reduced = reduce_.map(values);
    const float scale = rootMeanSquare(reduced);
    asEigen(reduced) /= scale;
    asEigen(reduce_.weights) /= scale;
    asEigen(reduce_.bias) /= scale;
    asEigen(restore_.weights) *= scale;

    const LinearLayer classifier = composed(lastLayer, restore_);
    if (usesCache) {
        identity_ =
            fmt::format("{} {} {} {} {} {}", kCacheVersion, seed, hashOf(reduced.values()),
                        hashOf(fitted.logits.values()), hashOf(classifier.weights.values()), hashOf(classifier.bias));
    }
    Autoencoder network(reduced.columns(), seed);
    network.setParameters(cachedValues(identity_, network.parameters().size(), [&] {
        network.train(reduced, probabilitiesOf(fitted.logits), classifier, seed, job);
        return network.parameters();
    }));
    decoder_ = {std::move(network.decoder.hidden), classifier, Activation::Silu};
    grid_ = {boundsOf(network.encoder.featuresOf(std::move(reduced)), 0.001).scaled(1.1), kSearchSide};
    const Matrix<float> terms = termsOfPoints(grid_.centres());
    cellTerms_ = Factor<float>(asEigen(terms).transpose());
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
    constexpr Eigen::Index kFewRows = 24;  // their losses stay in the cache
    const auto terms = asEigen(sampleTerms);
    Matrix<float> points(sampleTerms.rows(), 2);
    RowMajor<float> losses;
    for (Eigen::Index first = 0; first < terms.rows(); first += kFewRows) {
        losses.setZero(std::min(kFewRows, terms.rows() - first), cellTerms_.columns());
        cellTerms_.addProduct(terms.middleRows(first, losses.rows()), losses);
        for (Eigen::Index i = 0; i < losses.rows(); ++i) {
            const float* row = &losses(i, 0);
            setPoint(points, first + i,
                     grid_.centreOf(std::find(row, row + losses.cols(), losses.row(i).minCoeff()) - row));
        }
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

std::vector<float> LearnedPlane::search(const SharedOutputs& outputs, const Rows& rows, const Job& job) const {
    std::vector<float> positions(2 * rows.size());
    parallelFor(rows.size(), kRowsAtOnce, job, "Placing the samples", [&](std::size_t begin, std::size_t end) {
        const Matrix<float> terms = termsOfSamples(outputs.select(std::span(rows).subspan(begin, end - begin)));
        Matrix<float> points = bestCells(terms);
        refine(points, terms);
        std::ranges::copy(points.values(), &positions[2 * begin]);
    });
    return positions;
}

Matrix<float> LearnedPlane::place(const SharedOutputs& outputs, const Rows& rows, const Job& job) const {
    const bool isCached = !identity_.empty() && rows.size() >= kLeastRowsToCache;
    const std::string identity = isCached ? identity_ + hashOf(outputs, rows, job) : "";
    return {rows.size(), 2, cachedValues(identity, 2 * rows.size(), [&] { return search(outputs, rows, job); })};
}

}  // namespace beliefscope
