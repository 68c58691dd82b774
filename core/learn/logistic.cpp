#include "core/learn/logistic.h"

#include <cmath>
#include <deque>

#include "core/base/rows.h"
#include "core/learn/product.h"

namespace beliefscope {
namespace {

/// A sample with a set for its label counts partly toward each of the set's classes.
std::vector<double> balancedWeights(const LogisticProblem& problem) {
    std::vector<double> counts(problem.classCount + 1);
    for (const std::vector<int>& label : problem.labels) {
        for (const int k : label) counts[k] += 1.0 / static_cast<double>(label.size());
    }
    counts.back() /= problem.fixedWeight;
    auto weights = collect<double>(problem.labels, [&](const std::vector<int>& label) {
        double count = 0;
        for (const int k : label) count += counts[k];
        return static_cast<double>(label.size()) / count;
    });
    asEigen(weights) /= asEigen(weights).mean();
    return weights;
}

RowMajor<float> withOnes(const Matrix<float>& points) {
    RowMajor<float> all = RowMajor<float>::Ones(asEigen(points).rows(), asEigen(points).cols() + 1);
    all.leftCols(all.cols() - 1) = asEigen(points);
    return all;
}

/// The cost as a function of the parameters, which have a row for each class and the bias as their last column.
class LogisticCost {
public:
    LogisticCost(const LogisticProblem& problem, const RowMajor<float>& points, double c)
        : problem_(problem), forward_(points.transpose()), backward_(points), weights_(balancedWeights(problem)) {
        asEigen(weights_) *= c;
    }

    double operator()(const RowMajor<float>& parameters, RowMajor<float>& gradient) const {
        RowMajor<float> slopes = forward_.product(parameters);
        const Eigen::Index learned = parameters.rows();
        double cost = parameters.cast<double>().squaredNorm() / 2;
        Eigen::ArrayXd logits(learned + (problem_.fixedLogits.empty() ? 0 : 1));
        Eigen::ArrayXd p(logits.size());
        for (Eigen::Index i = 0; i < slopes.cols(); ++i) {
            logits.head(learned) = slopes.col(i).cast<double>();
            if (logits.size() > learned) logits[learned] = problem_.fixedLogits[i];
            p = (logits - logits.maxCoeff()).max(-600).exp();
            p /= p.sum();
            double ofLabel = 0;
            for (const int k : problem_.labels[i]) ofLabel += p[k];
            for (const int k : problem_.labels[i]) p[k] -= p[k] / ofLabel;
            cost -= weights_[i] * std::log(ofLabel);
            // A product of subnormal numbers is very slow.
            slopes.col(i) = (p.abs() < 1e-20).select(0, weights_[i] * p).head(learned).cast<float>();
        }
        gradient = parameters;
        backward_.addProduct(slopes, gradient);
        return cost;
    }

private:
    const LogisticProblem& problem_;
    Factor<float> forward_;
    Factor<float> backward_;
    std::vector<double> weights_;
};

float dotOf(const RowMajor<float>& one, const RowMajor<float>& other) {
    return one.cwiseProduct(other).sum();
}

/// A step of the parameters, and the change of the gradient along it.
struct Secant {
    RowMajor<float> step;
    RowMajor<float> change;
    float curvature = 0;
};

/// The two-loop recursion of L-BFGS (Nocedal and Wright, algorithm 7.4).
RowMajor<float> directionFrom(const std::deque<Secant>& secants, const RowMajor<float>& gradient) {
    if (secants.empty()) return -gradient / gradient.norm();
    RowMajor<float> direction = -gradient;
    std::vector<float> shares(secants.size());
    for (std::size_t i = secants.size(); i-- > 0;) {
        shares[i] = dotOf(secants[i].step, direction) / secants[i].curvature;
        direction -= shares[i] * secants[i].change;
    }
    direction *= secants.back().curvature / secants.back().change.squaredNorm();
    for (std::size_t i = 0; i < secants.size(); ++i)
        direction += (shares[i] - dotOf(secants[i].change, direction) / secants[i].curvature) * secants[i].step;
    return direction;
}

RowMajor<float> minimumOf(const LogisticCost& cost, RowMajor<float> parameters, const Job& job) {
    constexpr int kMostSteps = 500;
    constexpr std::size_t kSecantsKept = 8;
    RowMajor<float> gradient;
    RowMajor<float> next;
    double value = cost(parameters, gradient);
    std::deque<Secant> secants;
    // The penalty has curvature 1, so the gradient's length bounds the distance from the minimum.
    for (int count = 0; count < kMostSteps && gradient.norm() > 0.01 * (1 + parameters.norm()); ++count) {
        job.throwIfStopped();
        RowMajor<float> step = directionFrom(secants, gradient);
        double trial = cost(parameters + step, next);
        for (int halvings = 0; !(trial <= value + 1e-4 * dotOf(step, gradient)); ++halvings) {
            if (halvings == 20) return parameters;  // what is left to gain is lost in rounding
            step /= 2;
            trial = cost(parameters + step, next);
        }
        parameters += step;
        value = trial;
        if (const float curvature = dotOf(step, next - gradient); curvature > 0)
            secants.push_back({step, next - gradient, curvature});
        if (secants.size() > kSecantsKept) secants.pop_front();
        gradient = next;
    }
    return parameters;
}

}  // namespace

LinearLayer fitLogistic(const LogisticProblem& problem, double c, const Job& job) {
    const RowMajor<float> points = withOnes(problem.points);
    const RowMajor<float> best =
        minimumOf({problem, points, c}, RowMajor<float>::Zero(problem.classCount, points.cols()), job);
    LinearLayer layer{Matrix<float>(problem.classCount, problem.points.columns()),
                      std::vector<float>(problem.classCount)};
    asEigen(layer.weights) = best.leftCols(best.cols() - 1);
    asEigen(layer.bias) = best.rightCols(1).transpose();
    return layer;
}

}  // namespace beliefscope
