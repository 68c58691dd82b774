#include "core/cluster/pair_fit.h"

#include <fmt/core.h>

#include "core/cluster/pairs.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

constexpr std::size_t kAllPairsUpTo = 500;
constexpr std::size_t kUsualPartners = 100;
constexpr std::size_t kMostPartnerPairs = 200'000'000;

/// Lowers mᵀQm − 2uᵀm over the mass functions m, by moving mass between the two sets where that helps most.
void descend(const Eigen::MatrixXd& q, const Eigen::VectorXd& u, Eigen::VectorXd& m) {
    Eigen::VectorXd slope = q * m - u;
    const double enough = 1e-9 * q.trace();
    for (Eigen::Index move = 0; move < 5 * m.size(); ++move) {
        Eigen::Index to = 0;
        slope.minCoeff(&to);
        Eigen::Index from = to;
        for (Eigen::Index s = 0; s < m.size(); ++s) {
            if (m[s] > 0 && slope[s] > slope[from]) from = s;
        }
        const double gap = slope[from] - slope[to];
        if (gap <= enough) return;
        const double curvature = q(from, from) + q(to, to) - 2 * q(from, to);
        const double amount = curvature * m[from] > gap ? gap / curvature : m[from];
        m[from] -= amount;
        m[to] += amount;
        slope += amount * (q.col(to) - q.col(from));
    }
}

class RowFitter {
public:
    RowFitter(Matrix<double>& masses, const Matrix<std::uint32_t>& partners, const std::vector<PairTarget>& targets)
        : masses_(masses),
          partners_(partners),
          targets_(targets),
          equations_(static_cast<Eigen::Index>(partners.columns() * targets.size()), asEigen(masses).cols()),
          wanted_(equations_.rows()),
          q_(equations_.cols(), equations_.cols()) {
        for (const PairTarget& target : targets)
            views_.emplace_back((asEigen(masses) * asEigen(target.form)).cast<float>());
    }

    /// Fits one object's masses, and returns its squared error.
    double fit(std::size_t object) {
        gather(object);
        for (Eigen::Index a = 0; a < q_.rows(); ++a) {
            for (Eigen::Index b = 0; b <= a; ++b) q_(a, b) = q_(b, a) = equations_.col(a).dot(equations_.col(b));
        }
        u_.noalias() = equations_.transpose().lazyProduct(wanted_);
        const auto row = static_cast<Eigen::Index>(object);
        m_ = asEigen(masses_).row(row);
        descend(q_, u_, m_);
        asEigen(masses_).row(row) = m_;
        for (std::size_t t = 0; t < targets_.size(); ++t)
            views_[t].row(row) = m_.transpose().lazyProduct(asEigen(targets_[t].form)).cast<float>();
        return std::max(0.0, m_.dot(q_.lazyProduct(m_) - 2 * u_) + wanted_.squaredNorm());
    }

private:
    void gather(std::size_t object) {
        // Partners are scattered in memory. Prefetching those of the next object keeps cache misses from slowing large
        // data sets.
        const auto coming = partners_.row((object + 1) % partners_.rows());
        Eigen::Index equation = 0;
        for (std::size_t t = 0; t < targets_.size(); ++t) {
            for (std::size_t slot = 0; slot < partners_.columns(); ++slot, ++equation) {
                __builtin_prefetch(&views_[t](coming[slot], 0));
                __builtin_prefetch(&views_[t](coming[slot], views_[t].cols() - 1));
                equations_.row(equation) = views_[t].row(partners_(object, slot)).cast<double>();
                wanted_[equation] = targets_[t].values(object, slot);
            }
        }
    }

    Matrix<double>& masses_;
    const Matrix<std::uint32_t>& partners_;
    const std::vector<PairTarget>& targets_;
    /// The masses times each target's form. They are floats, so that twice as many fit in the cache.
    std::vector<RowMajor<float>> views_;
    Eigen::MatrixXd equations_;
    Eigen::VectorXd wanted_;
    Eigen::MatrixXd q_;
    Eigen::VectorXd u_;
    Eigen::VectorXd m_;
};

}  // namespace

PairFit fitPairs(Matrix<double>& masses, const Matrix<std::uint32_t>& partners, const std::vector<PairTarget>& targets,
                 int mostPasses, double tolerance, const Job& job) {
    RowFitter fitter(masses, partners, targets);
    PairFit fit;
    for (double change = 1; change > tolerance && fit.passes < mostPasses; ++fit.passes) {
        job.report({fmt::format("Fitting the masses, pass {}", fit.passes + 1)});
        double error = 0;
        for (std::size_t object = 0; object < masses.rows(); ++object) {
            job.throwIfStopped();
            error += fitter.fit(object);
        }
        if (fit.passes > 0) change = (change + std::abs(fit.error - error) / (fit.error + 1e-9)) / 2;
        fit.error = error;
    }
    return fit;
}

const Parameter& partnersParameter() {
    static const Parameter parameter{.name = "partners",
                                     .title = "Partners",
                                     .help =
                                         "How many others each object is compared with, drawn at random. At 0 it is "
                                         "all of them for up to 500 objects, and 100 for more.",
                                     .maximum = 10'000,
                                     .step = 10,
                                     .decimals = 0,
                                     .minimumLabel = "automatic"};
    return parameter;
}

Matrix<std::uint32_t> partnersFor(const ClusterTask& task) {
    const std::size_t objects = task.objects.size();
    auto count = static_cast<std::size_t>(task.value(partnersParameter()));
    if (count == 0) count = objects <= kAllPairsUpTo ? objects : kUsualPartners;
    if (std::min(count, objects) * objects > kMostPartnerPairs)
        throw InputError(fmt::format("{} partners for each of {} objects are too many; there may be {} at most", count,
                                     objects, kMostPartnerPairs / objects));
    return drawPartners(objects, count, task.settings.seed);
}

}  // namespace beliefscope
