#include "core/belief/opinion.h"

#include <cmath>
#include <numeric>

#include "core/base/statistics.h"

namespace beliefscope {

Opinion Opinion::fromBelief(std::vector<double> belief, double uncertainty, EvidencePrior prior) {
    for (double& value : belief) value = value > 0 ? prior.weight * value / uncertainty : 0;
    return {std::move(belief), std::move(prior)};
}

double Opinion::strength() const {
    return std::accumulate(evidence.begin(), evidence.end(), prior.weight);
}

std::vector<double> Opinion::belief() const {
    std::vector<double> shares = evidence;
    for (const double sum = strength(); double& share : shares) share /= sum;
    return shares;
}

std::vector<double> Opinion::dirichlet() const {
    std::vector<double> alpha = evidence;
    for (std::size_t k = 0; k < alpha.size(); ++k) alpha[k] += prior.weight * prior.baseRate[k];
    return alpha;
}

std::vector<double> Opinion::probabilities() const {
    std::vector<double> shares = dirichlet();
    for (const double sum = strength(); double& share : shares) share /= sum;
    return shares;
}

Opinion fuseCumulatively(Opinion first, const Opinion& second) {
    for (std::size_t k = 0; k < first.evidence.size(); ++k) first.evidence[k] += second.evidence.at(k);
    return first;
}

Opinion fuseByAveraging(Opinion first, const Opinion& second) {
    Opinion sum = fuseCumulatively(std::move(first), second);
    for (double& evidence : sum.evidence) evidence /= 2;
    return sum;
}

DirichletTriangle::DirichletTriangle(const Opinion& opinion, const Opinion& leading) : classes{0, 1, 2} {
    const std::vector<double> all = opinion.dirichlet();
    if (all.size() > 3) {
        std::vector<int> order(all.size());
        rankDownwards(leading.dirichlet(), order);
        classes = {order[0], order[1], -1};
    }
    for (int k = 0; k < std::ssize(all); ++k) alpha[k == classes[0] ? 0 : k == classes[1] ? 1 : 2] += all[k];
}

double DirichletTriangle::logDensity(const std::array<double, 3>& shares) const {
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) sum += (alpha[i] - 1) * std::log(shares[i]);
    return sum;
}

Matrix<float> DirichletTriangle::densities(std::size_t rows, std::size_t columns) const {
    // The density is infinite along an edge if the opposite corner has α below 1, so the shares are kept above 0.
    constexpr double kLeastShare = 0.01;
    Matrix<double> logs(rows, columns);
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < columns; ++x) {
            const double top = 1 - (static_cast<double>(y) + 0.5) / static_cast<double>(rows);
            const double right = (static_cast<double>(x) + 0.5) / static_cast<double>(columns) - top / 2;
            std::array shares{1 - top - right, right, top};
            for (double& share : shares) share = std::max(share, kLeastShare);
            for (const double sum = shares[0] + shares[1] + shares[2]; double& share : shares) share /= sum;
            logs(y, x) = logDensity(shares);
        }
    }
    Matrix<float> values(rows, columns);
    std::ranges::transform(logs.values(), values.data(), [most = std::ranges::max(logs.values())](double log) {
        return static_cast<float>(std::exp(log - most));
    });
    return values;
}

std::array<double, 3> DirichletTriangle::mean() const {
    const double sum = alpha[0] + alpha[1] + alpha[2];
    return {alpha[0] / sum, alpha[1] / sum, alpha[2] / sum};
}

}  // namespace beliefscope
