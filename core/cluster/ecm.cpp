#include "core/cluster/ecm.h"

#include <Eigen/Cholesky>

#include "core/base/parallel.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

/// The number of points in a block. It is small enough for their masses to stay in the L1 cache.
constexpr std::size_t kBlock = 128;
constexpr std::size_t kPiece = 20 * kBlock;
/// The floor on a cost. It avoids a division by 0 for a point that lies on a centre.
constexpr double kLeastCost = 1e-200;

/// Updates the masses, one block of points at a time. The arrays are column-major with a row per point, so that vector
/// instructions handle several points at once.
class MassStep {
public:
    explicit MassStep(const Ecm& model)
        : model_(model),
          centres_(Eigen::MatrixXd::Zero(std::ssize(model.sets), asEigen(model.prototypes).cols())),
          penalties_(centres_.rows()) {
        for (Eigen::Index s = 1; s < centres_.rows(); ++s) {
            const auto size = static_cast<double>(model.sets[s].size());
            for (const int k : model.sets[s].classes()) centres_.row(s) += asEigen(model.prototypes).row(k) / size;
            penalties_[s] = std::pow(size, model.alpha);
        }
    }

    /// Computes the masses of the points in [begin, end), and returns their part of J.
    double take(const Matrix<double>& all, std::size_t begin, std::size_t end) {
        points = asEigen(all).middleRows(static_cast<Eigen::Index>(begin), static_cast<Eigen::Index>(end - begin));
        findCosts();
        if (model_.beta == 2) {
            masses = masses.inverse();
            shares_ = masses.col(0);
            for (Eigen::Index s = 1; s < masses.cols(); ++s) shares_ += masses.col(s);
            shares_ = shares_.inverse();
            masses.colwise() *= shares_;
            return shares_.sum();
        }
        // The costs are divided by the least cost, so that their powers cannot overflow.
        const Eigen::ArrayXd least = masses.rowwise().minCoeff();
        masses = ((masses.colwise() / least).log() / (1 - model_.beta)).exp();
        shares_ = masses.rowwise().sum().inverse();
        masses.colwise() *= shares_;
        return (least * shares_.pow(model_.beta - 1)).sum();
    }

    Eigen::ArrayXXd points;
    Eigen::ArrayXXd masses;

private:
    void findCosts() {
        masses.resize(points.rows(), centres_.rows());
        masses.col(0) = model_.delta * model_.delta;
        for (Eigen::Index s = 1; s < centres_.rows(); ++s) {
            auto costs = masses.col(s);
            costs = kLeastCost + penalties_[s] * (points.col(0) - centres_(s, 0)).square();
            for (Eigen::Index d = 1; d < points.cols(); ++d)
                costs += penalties_[s] * (points.col(d) - centres_(s, d)).square();
        }
    }

    const Ecm& model_;
    Eigen::MatrixXd centres_;
    Eigen::VectorXd penalties_;
    Eigen::ArrayXd shares_;
};

/// The sums Σ m^β and Σ m^β x for each focal set, over a range of points.
struct Sums {
    double objective = 0;
    Eigen::VectorXd weights;
    Eigen::MatrixXd moments;
};

Sums sumsOver(const Ecm& model, const Matrix<double>& points, std::size_t begin, std::size_t end) {
    const auto setCount = std::ssize(model.sets);
    Sums sums{0, Eigen::VectorXd::Zero(setCount), Eigen::MatrixXd::Zero(setCount, asEigen(points).cols())};
    MassStep step(model);
    Eigen::ArrayXd weights;
    for (; begin < end; begin += kBlock) {
        sums.objective += step.take(points, begin, std::min(end, begin + kBlock));
        for (Eigen::Index s = 1; s < setCount; ++s) {
            if (model.beta == 2) {
                weights = step.masses.col(s).square();
            } else {
                weights = (model.beta * step.masses.col(s).log()).exp();
            }
            sums.weights[s] += weights.sum();
            for (Eigen::Index d = 0; d < step.points.cols(); ++d)
                sums.moments(s, d) += (weights * step.points.col(d)).sum();
        }
    }
    return sums;
}

}  // namespace

Matrix<double> Ecm::massesAt(const Matrix<double>& points) const {
    Matrix<double> masses(points.rows(), sets.size());
    MassStep step(*this);
    for (std::size_t begin = 0; begin < points.rows(); begin += kBlock) {
        step.take(points, begin, std::min(points.rows(), begin + kBlock));
        asEigen(masses).middleRows(static_cast<Eigen::Index>(begin), step.masses.rows()) = step.masses;
    }
    return masses;
}

double Ecm::step(const Matrix<double>& points, const Job& job) {
    // The pieces are added up in order afterwards, so that the result does not depend on the threads.
    std::vector<Sums> pieces((points.rows() + kPiece - 1) / kPiece);
    parallelFor(points.rows(), kPiece, job, [&](std::size_t begin, std::size_t end) {
        pieces[begin / kPiece] = sumsOver(*this, points, begin, end);
    });

    auto current = asEigen(prototypes);
    Eigen::MatrixXd h = Eigen::MatrixXd::Zero(current.rows(), current.rows());
    Eigen::MatrixXd b = Eigen::MatrixXd::Zero(current.rows(), current.cols());
    double objective = 0;
    for (const Sums& sums : pieces) {
        objective += sums.objective;
        for (Eigen::Index s = 1; s < std::ssize(sets); ++s) {
            const auto size = static_cast<double>(sets[s].size());
            const double factor = std::pow(size, alpha - 2);
            for (const int l : sets[s].classes()) {
                b.row(l) += factor * size * sums.moments.row(s);
                for (const int k : sets[s].classes()) h(l, k) += factor * sums.weights[s];
            }
        }
    }
    // Solves H V = B for the change in V, so that a prototype with no weight from any point stays where it is.
    const Eigen::MatrixXd move = h.ldlt().solve(b - h * current);
    current += move;
    return objective;
}

}  // namespace beliefscope
