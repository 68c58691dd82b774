#include "core/learn/neighbour_search.h"

#include "core/learn/product.h"

namespace beliefscope {

class NeighbourSearch::Index {
public:
    Index(Matrix<float> points, std::vector<double> scales) : known(std::move(points)), scales_(std::move(scales)) {
        scales_.resize(known.columns(), 1);
        centre_ = Eigen::RowVectorXd::Zero(asEigen(known).cols());
        const auto all = asEigen(known);
        for (Eigen::Index i = 0; i < all.rows(); ++i) centre_ += all.row(i).cast<double>() / all.rows();
        double largest = 0;
        for (Eigen::Index i = 0; i < all.rows(); ++i) largest = std::max(largest, offsetOf(all.row(i)).squaredNorm());
        unit_ = largest > 0 ? 1 / std::sqrt(largest) : 1;

        const RowMajor<float> near = centred(all);
        terms_ = Factor<float>(-2 * near.transpose());
        const std::size_t longestSum = std::min(known.columns(), kProductDepth) + known.columns() / kProductDepth;
        error_ = static_cast<float>(longestSum + 8) * std::numeric_limits<float>::epsilon();
        const Eigen::RowVectorXf squares = near.cast<double>().rowwise().squaredNorm().transpose().cast<float>();
        mostSquares_ = (1 + error_) * squares;
        doubts_ = 2 * error_ * squares;
    }

    /// `found` has a row for each point.
    void search(const Eigen::Ref<const RowMajor<float>>& points, Near* found, std::size_t count) const {
        const RowMajor<float> near = centred(points);
        RowMajor<float> bounds(points.rows(), mostSquares_.size());
        bounds.rowwise() = mostSquares_;
        terms_.addProduct(near, bounds);
        for (Eigen::Index i = 0; i < points.rows(); ++i, found += count) {
            std::vector<Near> candidates = candidatesAmong(bounds.row(i), near.row(i).squaredNorm(), count);
            const Eigen::RowVectorXd point = points.row(i).cast<double>();
            for (Near& candidate : candidates) {
                const Eigen::RowVectorXd other =
                    asEigen(known).row(static_cast<Eigen::Index>(candidate.index)).cast<double>();
                candidate.square = (point - other).cwiseProduct(asEigen(scales_)).squaredNorm();
            }
            std::partial_sort_copy(candidates.begin(), candidates.end(), found, found + count);
        }
    }

    const Matrix<float> known;

private:
    /// Returns the known points that may be among a query's `count` nearest. `bounds` are upper bounds on their squared
    /// distances, less the query's own `square`.
    std::vector<Near> candidatesAmong(const Eigen::Ref<const Eigen::RowVectorXf>& bounds, float square,
                                      std::size_t count) const {
        // Only the blocks with the least minima need to be searched.
        const Eigen::Index size = std::clamp<Eigen::Index>(bounds.size() / static_cast<Eigen::Index>(8 * count), 1, 64);
        const auto lengthAt = [&](Eigen::Index first) { return std::min(size, bounds.size() - first); };
        std::vector<float> minima;
        for (Eigen::Index first = 0; first < bounds.size(); first += size)
            minima.push_back(bounds.segment(first, lengthAt(first)).minCoeff());
        std::vector<float> least(count);
        std::partial_sort_copy(minima.begin(), minima.end(), least.begin(), least.end());
        // A query that overflows a float has no finite limit, and so keeps every point.
        const float limit = least.back() + 2 * error_ * square;
        std::vector<Near> candidates;
        for (Eigen::Index first = 0; first < bounds.size(); first += size) {
            if (minima[first / size] - 3 * error_ > limit) continue;  // no doubt is as large, since no square is over 1
            for (Eigen::Index j = first; j < first + lengthAt(first); ++j) {
                if (!(bounds[j] - doubts_[j] > limit)) candidates.push_back({.index = static_cast<std::size_t>(j)});
            }
        }
        return candidates;
    }

    template <class Row>
    Eigen::RowVectorXd offsetOf(const Row& row) const {
        return (row.template cast<double>() - centre_).cwiseProduct(asEigen(scales_));
    }

    /// Centring and scaling keep the rounding errors of the product small.
    RowMajor<float> centred(const Eigen::Ref<const RowMajor<float>>& points) const {
        RowMajor<float> result(points.rows(), points.cols());
        for (Eigen::Index i = 0; i < points.rows(); ++i)
            result.row(i) = (offsetOf(points.row(i)) * unit_).cast<float>();
        return result;
    }

    std::vector<double> scales_;
    Eigen::RowVectorXd centre_;
    double unit_ = 1;
    Factor<float> terms_;
    /// The product's ‖y‖² − 2 x·y is wrong by at most this share of ‖x‖² + ‖y‖².
    float error_ = 0;
    Eigen::RowVectorXf mostSquares_;
    Eigen::RowVectorXf doubts_;
};

NeighbourSearch::NeighbourSearch(Matrix<float> known, std::vector<double> scales)
    : index_(std::make_shared<const Index>(std::move(known), std::move(scales))) {}

const Matrix<float>& NeighbourSearch::known() const {
    return index_->known;
}

Matrix<Near> NeighbourSearch::nearestTo(const Matrix<float>& points, std::size_t count) const {
    Matrix<Near> found(points.rows(), std::min(count, known().rows()));
    for (std::size_t first = 0; first < points.rows() && !found.empty(); first += kRowsInProduct) {
        const auto rows = static_cast<Eigen::Index>(std::min(kRowsInProduct, points.rows() - first));
        index_->search(asEigen(points).middleRows(static_cast<Eigen::Index>(first), rows), found.row(first).data(),
                       found.columns());
    }
    return found;
}

}  // namespace beliefscope
