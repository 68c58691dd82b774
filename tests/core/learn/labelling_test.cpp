#include "core/base/statistics.h"
#include "core/learn/herding.h"
#include "core/learn/logistic.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// The cost that `fitLogistic` states, for weights that are given.
double logisticCostOf(const LogisticProblem& problem, const std::vector<double>& weights, const LinearLayer& layer) {
    double cost = 0;
    for (const float weight : layer.weights.values()) cost += weight * weight / 2;
    for (const float bias : layer.bias) cost += bias * bias / 2;
    const Matrix<float> logits = layer.map(problem.points);
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        std::vector<float> all(logits.row(i).begin(), logits.row(i).end());
        if (!problem.fixedLogits.empty()) all.push_back(problem.fixedLogits[i]);
        const std::vector<double> p = softmax(all);
        double ofLabel = 0;
        for (const int k : problem.labels[i]) ofLabel += p[k];
        cost -= 10 * weights[i] * std::log(ofLabel);
    }
    return cost;
}

}  // namespace

TEST_CASE("the logistic regression reaches the minimum of its cost, with sets as labels and with a fixed class") {
    const bool hasFixedClass = GENERATE(false, true);
    // The classes count 3.5, 1.5 and 1, so the samples weigh 1/3.5, 1/1.5, 1 and, for the set, 1/2.5.
    LogisticProblem problem{matrixOf({{1, 0}, {.8F, .3F}, {.2F, .1F}, {0, 1}, {-1, -1}, {.5F, .6F}}),
                            {{0}, {0}, {0}, {1}, {2}, {0, 1}},
                            hasFixedClass ? 2 : 3};
    if (hasFixedClass) problem.fixedLogits = {1, 0, 2, -1, 3, 0};
    std::vector<double> weights{1 / 3.5, 1 / 3.5, 1 / 3.5, 1 / 1.5, 1, 1 / 2.5};
    const double average = mean(weights);
    for (double& weight : weights) weight /= average;

    const LinearLayer best = fitLogistic(problem, 10);
    const double least = logisticCostOf(problem, weights, best);
    std::mt19937_64 random(0);
    std::normal_distribution<float> nudge(0, .1F);
    for (int trial = 0; trial < 200; ++trial) {
        LinearLayer other = best;
        for (float& weight : std::span(other.weights.data(), other.weights.values().size())) weight += nudge(random);
        for (float& bias : other.bias) bias += nudge(random);
        CHECK(logisticCostOf(problem, weights, other) > least);
    }
}

TEST_CASE("herding picks what a direct sum of its formula picks") {
    const Matrix<float> all = drawClouds({.samples = 43, .features = 5, .seed = GENERATE(1U, 2U, 3U)}).outputs.features;
    const Matrix<float> points = all.select(rowRange(0, 40));
    const auto weights =
        collect<float>(rowRange(0, 40), [](std::size_t row) { return 1.F / static_cast<float>(1 + row % 5); });
    const auto square = [&](std::size_t a, std::size_t b) {
        double sum = 0;
        for (std::size_t j = 0; j < all.columns(); ++j) sum += std::pow(all(a, j) - all(b, j), 2);
        return sum;
    };
    const double width = std::min({square(40, 41), square(40, 42), square(41, 42)});
    Rows chosen{40, 41, 42};
    while (chosen.size() < 9) {
        chosen.push_back(std::ranges::max(rowRange(0, 40), {}, [&](std::size_t x) {
            double gain = 0;
            for (std::size_t n = 0; n < 40; ++n) {
                const std::size_t nearest = std::ranges::min(chosen, {}, [&](std::size_t s) { return square(n, s); });
                gain +=
                    weights[n] * std::max(0.0, std::exp(-square(n, x) / width) - std::exp(-square(n, nearest) / width));
            }
            return gain;
        }));
    }
    CHECK(herd(points, weights, all.select(rowRange(40, 43)), 6) == Rows(chosen.begin() + 3, chosen.end()));
    CHECK(herd(Matrix<float>(3, 2), {1, 1, 1}, Matrix<float>(0, 2), 5) == Rows{0, 1, 2});
}

}  // namespace beliefscope::test
