#include "core/learn/k_means.h"

#include <utility>

#include "core/base/rows.h"
#include "core/learn/product.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostPoints = 10000;
constexpr int kMostPasses = 30;

Matrix<double> spreadStart(const Matrix<double>& points, int count, std::mt19937_64& random) {
    Matrix<double> centres;
    centres.appendRow(points.row(random() % points.rows()));
    std::vector<double> nearest(points.rows(), std::numeric_limits<double>::infinity());
    while (static_cast<int>(centres.rows()) < count) {
        const Eigen::RowVectorXd toLast =
            (asEigen(points).rowwise() - asEigen(centres).bottomRows<1>()).rowwise().squaredNorm().transpose();
        asEigen(nearest) = asEigen(nearest).cwiseMin(toLast);
        const bool hasMore = asEigen(nearest).sum() > 0;
        centres.appendRow(
            points.row(hasMore ? std::discrete_distribution<>(nearest.begin(), nearest.end())(random) : 0));
    }
    return centres;
}

KMeans settled(const Matrix<double>& points, Matrix<double> centres, const Job& job) {
    std::vector<int> owners;
    for (int pass = 0; pass < kMostPasses; ++pass) {
        job.throwIfStopped();
        if (std::exchange(owners, nearestCentres(points, centres)) == owners) break;
        std::vector<double> sizes(centres.rows());
        for (Eigen::Index i = 0; i < std::ssize(owners); ++i) {
            auto all = asEigen(centres);
            all.row(owners[i]) += (asEigen(points).row(i) - all.row(owners[i])) / ++sizes[owners[i]];
        }
    }
    const double spread = (asEigen(points) - asEigen(centres)(owners, Eigen::all)).rowwise().squaredNorm().mean();
    return {std::move(centres), spread};
}

}  // namespace

Matrix<double> squaredDistances(const Matrix<double>& some, const Matrix<double>& others) {
    // Both sets are centred on the mean of `others`. Otherwise points far from the origin would lose precision.
    const Eigen::RowVectorXd mean = asEigen(others).colwise().mean();
    const RowMajor<double> to = asEigen(others).rowwise() - mean;
    const Eigen::RowVectorXd toSquares = to.rowwise().squaredNorm().transpose();
    const Factor<double> terms(-2 * to.transpose());
    Matrix<double> result(some.rows(), others.rows());
    constexpr Eigen::Index kRows = 96;
    const std::size_t inPiece = kRows * (1 + 100'000 / (1 + others.values().size()));
    parallelFor(some.rows(), std::max(inPiece, kRowsInProduct), {}, [&](Eigen::Index begin, Eigen::Index end) {
        for (Eigen::Index first = begin; first < end; first += kRows) {
            const Eigen::Index rows = std::min(kRows, end - first);
            const RowMajor<double> from = asEigen(some).middleRows(first, rows).rowwise() - mean;
            auto squares = asEigen(result).middleRows(first, rows);
            terms.addProduct(from, squares);
            for (Eigen::Index i = 0; i < rows; ++i)
                squares.row(i) = ((squares.row(i) + toSquares).array() + from.row(i).squaredNorm()).max(0);
        }
    });
    return result;
}

std::vector<int> nearestCentres(const Matrix<double>& points, const Matrix<double>& centres) {
    const Matrix<double> squares = squaredDistances(points, centres);
    std::vector<int> owners(points.rows());
    for (Eigen::Index i = 0; i < std::ssize(owners); ++i) asEigen(squares).row(i).minCoeff(&owners[i]);
    return owners;
}

KMeans kMeans(const Matrix<double>& points, int count, std::uint64_t seed, int trials, const Job& job) {
    const Matrix<double> some = points.select(subsample(kMostPoints, rowRange(0, points.rows())));
    std::mt19937_64 random(seed);
    KMeans best;
    for (int trial = 0; trial < trials; ++trial) {
        KMeans found = settled(some, spreadStart(some, count, random), job);
        if (trial == 0 || found.spread < best.spread) best = std::move(found);
    }
    return best;
}

}  // namespace beliefscope
