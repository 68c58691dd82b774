#include "core/learn/umap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>

#include "core/base/parallel.h"
#include "core/base/rows.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

constexpr std::size_t kNeighbours = 10;
constexpr int kRepulsions = 5;
constexpr float kLargestStep = 4;

struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    double weight = 0;
};

/// Returns exp(−(d − ρ)/σ) for each neighbour, where ρ is the least distance and σ makes them sum to log₂ k.
std::vector<double> membershipsOf(std::span<const Near> neighbours) {
    std::vector<double> weights(neighbours.size());
    double low = 1e-9;
    double high = 1e3;
    for (int step = 0; step < 30 && !neighbours.empty(); ++step) {
        const double scale = std::sqrt(low * high);
        double sum = 0;
        for (std::size_t i = 0; i < weights.size(); ++i)
            sum += weights[i] =
                std::exp((std::sqrt(neighbours.front().square) - std::sqrt(neighbours[i].square)) / scale);
        (sum > std::log2(static_cast<double>(weights.size() + 1)) ? high : low) = scale;
    }
    return weights;
}

/// Each pair is listed both ways, with the chance that either point counts the other as its neighbour.
std::vector<Edge> graphOf(const NeighbourSearch& search, const Job& job) {
    const Matrix<float>& points = search.known();
    std::vector<std::vector<Near>> nearest(points.rows());
    parallelFor(points.rows(), 240, job, "Finding the neighbours", [&](std::size_t begin, std::size_t end) {
        const Matrix<Near> found = search.nearestTo(points.select(rowRange(begin, end)), kNeighbours + 1);
        for (std::size_t i = begin; i < end; ++i)
            std::ranges::copy_if(found.row(i - begin), std::back_inserter(nearest[i]),
                                 [i](const Near& near) { return near.index != i; });
    });
    std::map<std::pair<std::size_t, std::size_t>, double> joined;
    for (std::size_t i = 0; i < points.rows(); ++i) {
        const std::vector<double> weights = membershipsOf(nearest[i]);
        for (std::size_t j = 0; j < weights.size(); ++j) {
            for (const auto& pair : {std::pair(i, nearest[i][j].index), std::pair(nearest[i][j].index, i)})
                joined[pair] += weights[j] * (1 - joined[pair]);
        }
    }
    return collect<Edge>(joined, [](const auto& entry) {
        return Edge{entry.first.first, entry.first.second, entry.second};
    });
}

void descend(Eigen::Map<RowMajor<float>> places, const std::vector<Edge>& edges, std::uint64_t seed, const Job& job) {
    const std::size_t epochs = places.rows() <= 2000 ? 500 : 250;
    std::mt19937_64 random(seed);
    const auto clipped = [](const Eigen::RowVector2f& step) {
        return step.cwiseMax(-kLargestStep).cwiseMin(kLargestStep).eval();
    };
    for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
        job.report({"Laying out the neighbours", epoch, epochs});
        const float rate = 1 - static_cast<float>(epoch) / static_cast<float>(epochs);
        for (const auto& [from, to, weight] : edges) {
            // An edge takes part in a share of the epochs that equals its weight.
            if (std::floor(weight * static_cast<double>(epoch + 1)) == std::floor(weight * static_cast<double>(epoch)))
                continue;
            auto own = places.block<1, 2>(static_cast<Eigen::Index>(from), 0);
            auto other = places.block<1, 2>(static_cast<Eigen::Index>(to), 0);
            const Eigen::RowVector2f pull = rate * clipped(2 * (other - own) / (1 + (other - own).squaredNorm()));
            own += pull;
            other -= pull;
            for (int i = 0; i < kRepulsions; ++i) {
                const Eigen::RowVector2f away =
                    own - places.block<1, 2>(static_cast<Eigen::Index>(random() % places.rows()), 0);
                own += rate * clipped(2 * away / ((1e-3F + away.squaredNorm()) * (1 + away.squaredNorm())));
            }
        }
    }
}

}  // namespace

Umap::Umap(Matrix<float> points, const Matrix<float>& start, std::uint64_t seed, const Job& job)
    : search_(std::move(points)), positions_(start) {
    auto places = asEigen(positions_);
    places *= 10 / std::max(places.cwiseAbs().maxCoeff(), 1e-20F);
    // Equal points must start apart, or they could never repel each other.
    std::mt19937_64 random(seed);
    std::normal_distribution<float> noise(0, 1e-2F);
    for (float& value : places.reshaped()) value += noise(random);
    descend(places, graphOf(search_, job), seed, job);
}

Matrix<float> Umap::place(const Matrix<float>& others) const {
    const Matrix<Near> nearest = search_.nearestTo(others, kNeighbours);
    const auto known = asEigen(positions_);
    Matrix<float> places(others.rows(), 2);
    for (std::size_t i = 0; i < others.rows(); ++i) {
        // A plain mean could fall between two clusters, so neighbours count less the further they lie from the nearest.
        const std::vector<double> weights = membershipsOf(nearest.row(i));
        const auto positionOf = [&](std::size_t j) {
            return known.block<1, 2>(static_cast<Eigen::Index>(nearest(i, j).index), 0);
        };
        Eigen::RowVector2f sum = Eigen::RowVector2f::Zero();
        float total = 0;
        for (std::size_t j = 0; j < weights.size(); ++j) {
            const float weight = static_cast<float>(weights[j]) / (1 + (positionOf(j) - positionOf(0)).squaredNorm());
            sum += weight * positionOf(j);
            total += weight;
        }
        places.setRow(i, std::array{sum.x() / total, sum.y() / total});
    }
    return places;
}

}  // namespace beliefscope
