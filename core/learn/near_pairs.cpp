#include "core/learn/near_pairs.h"

#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/rows.h"
#include "core/learn/eigen.h"
#include "core/learn/neighbour_search.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostSearchedExactly = 8192;
constexpr std::size_t kLargestCell = 1024;
constexpr int kCuttings = 4;

/// Halves the rows again and again, each time across the line between two random points.
std::vector<Rows> randomCells(const Matrix<float>& points, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto pointAt = [&](std::size_t row) { return asEigen(points).row(static_cast<Eigen::Index>(row)); };
    std::vector<Rows> cells{rowRange(0, points.rows())};
    std::vector<float> along(points.rows());
    while (cells.front().size() >= kLargestCell) {
        for (Rows& cell : std::exchange(cells, {})) {
            const std::size_t from = cell[random() % cell.size()];
            const Eigen::RowVectorXf line = pointAt(cell[random() % cell.size()]) - pointAt(from);
            for (const std::size_t row : cell) along[row] = line.dot(pointAt(row));
            const auto middle = cell.begin() + std::ssize(cell) / 2;
            std::ranges::nth_element(cell, middle, {}, [&](std::size_t row) { return along[row]; });
            cells.emplace_back(cell.begin(), middle);
            cells.emplace_back(middle, cell.end());
        }
    }
    return cells;
}

bool isCloser(const NearPair& a, const NearPair& b) {
    return std::tie(a.distance, a.point, a.neighbour) < std::tie(b.distance, b.point, b.neighbour);
}

class PairLists {
public:
    PairLists(std::size_t points, double radius, std::size_t count) : radius_(radius), count_(count), lists_(points) {}

    /// `search` knows the points of `cell`, and `places` are some of them. Threads may search different points at once.
    void add(const NeighbourSearch& search, const Rows& cell, Rows places) {
        const Matrix<Near> closest = search.nearestTo(search.known().select(places), 2);
        Rows close;
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (closest.row(i).back().square <= radius_ * radius_) close.push_back(places[i]);
        }
        const Matrix<Near> nearest = search.nearestTo(search.known().select(close), count_ + 1);
        for (std::size_t i = 0; i < close.size(); ++i) {
            const auto point = static_cast<std::uint32_t>(cell[close[i]]);
            std::vector<NearPair> list = lists_[point];
            for (const Near& near : nearest.row(i)) {
                const auto neighbour = static_cast<std::uint32_t>(cell[near.index]);
                if (neighbour != point) list.push_back({static_cast<float>(std::sqrt(near.square)), point, neighbour});
            }
            std::ranges::sort(list, isCloser);
            const auto end = std::unique(list.begin(), list.end(), [](const NearPair& a, const NearPair& b) {
                return a.neighbour == b.neighbour;
            });
            lists_[point].assign(list.begin(), list.begin() + std::min<std::ptrdiff_t>(end - list.begin(), count_));
        }
    }

    std::vector<NearPair> sorted() && {
        std::vector<NearPair> pairs;
        for (auto& list : lists_) std::ranges::copy(std::exchange(list, {}), std::back_inserter(pairs));
        std::ranges::sort(pairs, isCloser);
        return pairs;
    }

private:
    double radius_;
    std::size_t count_;
    std::vector<std::vector<NearPair>> lists_;
};

}  // namespace

std::vector<NearPair> nearPairs(const Matrix<float>& points, double radius, std::size_t count, const Job& job) {
    const std::string stage = "Looking for repeats";
    PairLists lists(points.rows(), radius, count);
    if (points.rows() <= kMostSearchedExactly) {
        const NeighbourSearch search(points);
        const Rows all = rowRange(0, points.rows());
        parallelFor(all.size(), 240, job, stage,
                    [&](std::size_t begin, std::size_t end) { lists.add(search, all, rowRange(begin, end)); });
        return std::move(lists).sorted();
    }
    for (int cutting = 0; cutting < kCuttings; ++cutting) {
        const std::vector<Rows> cells = randomCells(points, cutting);
        parallelFor(cells.size(), 1, job, stage, [&](std::size_t index, std::size_t /*end*/) {
            lists.add(NeighbourSearch(points.select(cells[index])), cells[index], rowRange(0, cells[index].size()));
        });
    }
    return std::move(lists).sorted();
}

}  // namespace beliefscope
