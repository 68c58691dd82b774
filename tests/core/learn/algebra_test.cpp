// The expected values come from plain loops and from Eigen's own algebra.
#include <Eigen/Cholesky>
#include <hwy/targets.h>

#include "core/base/statistics.h"
#include "core/learn/kernel_ridge.h"
#include "core/learn/neighbour_search.h"
#include "core/learn/simd/bell_sums.h"
#include "core/learn/simd/exponentials.h"
#include "core/learn/whitening.h"
#include "core/methods/class_distance.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

template <class T>
Matrix<T> normalTable(std::size_t rows, std::size_t columns, std::mt19937_64& random) {
    Matrix<T> table(rows, columns);
    std::generate_n(table.data(), rows * columns, [&] { return std::normal_distribution<T>()(random); });
    return table;
}

/// Runs `check` with each instruction set that this CPU has, and not only the widest.
void onEachInstructionSet(const std::function<void()>& check) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left & -left);
        CAPTURE(hwy::TargetName(left & -left));
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

template <class T>
void checkProduct(std::size_t rows, std::size_t depth, std::size_t columns, std::mt19937_64& random) {
    CAPTURE(rows, depth, columns);
    const Matrix<T> left = normalTable<T>(rows, depth, random);
    Matrix<T> right = normalTable<T>(depth, columns, random);
    const bool isUpper = depth == columns;
    for (std::size_t k = 0; k < depth && isUpper; ++k) std::fill_n(right.row(k).begin(), k, 0);
    const Factor<T> factor(asEigen(right), isUpper ? Factor<T>::Upper : Factor<T>::Full);
    const RowMajor<T> product = factor.product(asEigen(left), {});
    double largest = 0;
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        double sum = 0;
        for (std::size_t k = 0; k < depth; ++k) sum += double{left(cell / columns, k)} * right(k, cell % columns);
        largest = std::max(std::abs(product.data()[cell] - sum), largest);
    }
    CHECK(largest < 1000 * std::numeric_limits<T>::epsilon());
    // A row is the same alone, and from a table that is stored by columns.
    CHECK((factor.product(asEigen(left).bottomRows(1)) == product.bottomRows(1)));
    CHECK((factor.product(Eigen::MatrixX<T>(asEigen(left))) == product));
}

std::vector<Near> nearestByLoops(const Matrix<float>& known, std::span<const float> point,
                                 const std::vector<double>& scales) {
    std::vector<Near> all;
    for (std::size_t index = 0; index < known.rows(); ++index) {
        Near& each = all.emplace_back(Near{0, index});
        for (std::size_t j = 0; j < point.size(); ++j)
            each.square += std::pow((double{point[j]} - known(index, j)) * scales[j], 2);
    }
    std::sort(all.begin(), all.end());
    return all;
}

}  // namespace

TEST_CASE("a product of any shape equals the plain sums, whatever its other rows") {
    onEachInstructionSet([] {
        std::mt19937_64 random(0);
        for (const auto& [rows, depth, columns] : std::vector<std::array<std::size_t, 3>>{
                 {1, 1, 1}, {13, 2, 5}, {25, 300, 33}, {7, 290, 290}, {250, 3, 70}}) {
            checkProduct<float>(rows, depth, columns, random);
            checkProduct<double>(rows, depth, columns, random);
        }
    });
}

TEST_CASE("the vector exponentials and bells follow their formulas") {
    onEachInstructionSet([] {
        std::vector<float> values{-200, -3, -.5, 0, 1, 2, 7, 30, 500};
        std::vector<float> slopes(values.size());
        const std::vector<float> inputs = values;
        applySilu(values, slopes.data());
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            const double gate = 1 / (1 + std::exp(-double{inputs[i]}));
            CHECK(values[i] == near(inputs[i] * gate, 1e-5));
            CHECK(slopes[i] == near(gate * (1 + inputs[i] * (1 - gate)), 1e-5));
        }
        // The probabilities are ¼, ¾ and 0.
        const Moments moments = momentsUnderSoftmax(std::array{1.F, 3.F, -1e30F}, std::log(3) / 2);
        CHECK(largestDifference(std::array{moments.mean, moments.variance}, {2.5, .75}) < 1e-12);

        std::vector<float> logits{2, 3, 1, 3e38F, -3e38F, std::nextafter(2.F, 3.F)};
        while (logits.size() < 7 * kBellLanes) logits.push_back(static_cast<float>(logits.size()) / 16 - 1.51F);
        for (const double power : {kLeastPackedPower, 1., 7.3, 400., 1e30}) {
            std::vector<float> heights(logits.size());
            addBellHeights(std::array{packBell(0, 2, 1, power)}, logits.data(), heights);
            const auto exact =
                collect<double>(logits, [&](double logit) { return 1 / (1 + std::pow(std::abs(logit - 2), power)); });
            CHECK(largestDifference(heights, exact) < 5e-7);
        }
    });
}

TEST_CASE("many values are ranked as a stable sort ranks them") {
    std::mt19937_64 random(GENERATE(0, 1));
    std::vector<float> values = normalTable<float>(1, 700, random).values();
    for (std::size_t i = 0; i < values.size(); i += 3) values[i] = std::round(values[i]);  // ties, 0 and −0
    std::vector<int> expected(values.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(), [&](int a, int b) { return values[a] > values[b]; });
    std::vector<int> order(values.size());
    rankDownwards(values, order);
    CHECK(order == expected);
    rankDownwards(std::vector<double>(values.begin(), values.end()), order);
    CHECK(order == expected);
}

TEST_CASE("the neighbour search is exact, even where float cannot tell the neighbours apart") {
    const auto [width, offset, count] = GENERATE(
        table<std::size_t, float, std::size_t>({{2, 0, 5}, {300, 0, 3}, {20, 1e4, 7}, {3, 1e25, 4}, {5, 0, 500}}));
    CAPTURE(width, offset);
    std::mt19937_64 random(width);
    // Two far groups, each with repeats. The queries include a known point, and one that overflows a float's square.
    Matrix<float> known = normalTable<float>(400, width, random);
    for (std::size_t row = 0; row < known.rows(); row += 2) known(row, 0) += offset;
    for (std::size_t row = 390; row < known.rows(); ++row) known.setRow(row, known.row(row - 390));
    Matrix<float> points = normalTable<float>(6, width, random);
    points.setRow(0, known.row(4));
    points(1, 0) += offset;
    points(2, 0) = 3e38F;
    std::vector<double> scales(width, 1);
    scales[1] = 4;

    const Matrix<Near> found = NeighbourSearch(known, scales).nearestTo(points, count);
    REQUIRE(found.columns() == std::min(count, known.rows()));
    for (std::size_t i = 0; i < points.rows(); ++i) {
        const std::vector<Near> expected = nearestByLoops(known, points.row(i), scales);
        for (std::size_t rank = 0; rank < found.columns(); ++rank) {
            CHECK(found(i, rank).index == expected[rank].index);
            CHECK(found(i, rank).square == Approx(expected[rank].square).epsilon(1e-12));
        }
    }
    CHECK(NeighbourSearch(Matrix<float>(0, width)).nearestTo(points, 3).columns() == 0);
}

TEST_CASE("the distance of wide features, which is taken in float, is that of double precision") {
    constexpr int kWidth = 270;
    std::mt19937_64 random(0);
    const auto rows = GENERATE(std::size_t{60}, std::size_t{400});
    const float size = GENERATE(1.F, 1e15F);
    Matrix<float> features = normalTable<float>(rows + 5, kWidth, random);
    for (std::size_t i = 0; i < features.rows(); ++i) {
        for (std::size_t j = 1; j < kWidth; ++j) features(i, j) += .9F * features(i, j - 1);
        for (float& value : features.row(i)) value = size * (value + 50);
    }
    const Matrix<float> known = features.select(rowRange(0, rows));
    const std::vector<double> found =
        NearestClassDistance::fit(known, std::vector<int>(rows)).value()(features.select(rowRange(rows, rows + 5)));

    Eigen::MatrixXd residuals = asEigen(features).cast<double>();
    residuals.rowwise() -= residuals.topRows(rows).colwise().mean().eval();
    const Eigen::MatrixXd fitted = residuals.topRows(rows);
    const auto count = static_cast<double>(rows);
    const Eigen::MatrixXd plain = fitted.transpose() * fitted / count;
    const Eigen::MatrixXd target = plain.trace() / kWidth * Eigen::MatrixXd::Identity(kWidth, kWidth);
    const double share = (fitted.rowwise().squaredNorm().squaredNorm() / count - plain.squaredNorm()) / count /
                         (plain - target).squaredNorm();
    const Eigen::MatrixXd whitened =
        ((1 - share) * plain + share * target).llt().matrixL().solve(residuals.bottomRows(5).transpose());
    for (Eigen::Index i = 0; i < 5; ++i) CHECK(found[i] == Approx(whitened.col(i).norm()).epsilon(1e-5));
}

TEST_CASE("a sample's own distances are those of a fit without it") {
    const SavedOutputs samples = drawClouds({.samples = 41, .classes = 3, .features = 5});
    const std::vector<Distances> measured =
        NearestClassDistance::fit(samples.outputs.features, samples.labels, {.shrinks = false, .measuresAll = true})
            .value()
            .measure(samples.outputs.features, samples.labels);
    const Eigen::MatrixXd points = asEigen(samples.outputs.features).cast<double>();
    for (int out = 0; out < 41; ++out) {
        // Row 3 is the mean of all the classes.
        Eigen::MatrixXd means = Eigen::MatrixXd::Zero(4, 5);
        Eigen::VectorXd counts = Eigen::VectorXd::Zero(4);
        for (int i = 0; i < 41; ++i) {
            for (const int k : {samples.labels[i], 3}) {
                if (i != out) means.row(k) += (points.row(i) - means.row(k)) / ++counts[k];
            }
        }
        const auto distance = [&](int k, bool isWithinClasses) {
            Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(5, 5);
            for (int i = 0; i < 41; ++i) {
                const Eigen::RowVectorXd residual = points.row(i) - means.row(isWithinClasses ? samples.labels[i] : 3);
                if (i != out) covariance += residual.transpose() * residual / 41;
            }
            const Eigen::VectorXd offset = (points.row(out) - means.row(k)).transpose();
            return std::sqrt(offset.dot(covariance.llt().solve(offset)));
        };
        CHECK(measured[out].toClass == near(std::min({distance(0, true), distance(1, true), distance(2, true)}), 1e-4));
        CHECK(measured[out].toCentre == near(distance(3, true), 1e-4));
        CHECK(measured[out].overall == near(distance(3, false), 1e-4));
    }
}

TEST_CASE("kernel ridge regression leaves each point out as the full kernel does") {
    std::mt19937_64 random(0);
    const Matrix<float> points = normalTable<float>(150, 12, random);
    const Eigen::MatrixXd centred = (asEigen(points).rowwise() - asEigen(points).colwise().mean()).cast<double>();
    const Eigen::VectorXd targets = centred.col(0).array().tanh() - centred.col(0).array().tanh().mean();
    Eigen::MatrixXd kernel(150, 150);
    for (int i = 0; i < 150; ++i)
        kernel.col(i) =
            ((centred.rowwise() - centred.row(i)).rowwise().squaredNorm() / (-2 * centred.squaredNorm() / 150))
                .array()
                .exp();
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(150, 150);
    const Eigen::MatrixXd inverse = (kernel + identity).llt().solve(identity);
    const KernelRidge regression(points, {targets.begin(), targets.end()});
    const Eigen::VectorXd leftOut = targets - (inverse * targets).cwiseQuotient(inverse.diagonal());
    const Eigen::VectorXd fitted = kernel * inverse * targets;
    CHECK(largestDifference(regression.leftOut(), std::span(leftOut.data(), 150)) < 2e-3);
    CHECK(largestDifference(regression(points), std::span(fitted.data(), 150)) < 2e-3);
}

}  // namespace beliefscope::test
