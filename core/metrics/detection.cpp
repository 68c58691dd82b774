#include "core/metrics/detection.h"

#include <algorithm>

namespace beliefscope {
namespace {

using Sorted = std::vector<double>;

double countBelow(const Sorted& scores, double limit) {
    return static_cast<double>(std::lower_bound(scores.begin(), scores.end(), limit) - scores.begin());
}

double countUpTo(const Sorted& scores, double limit) {
    return static_cast<double>(std::upper_bound(scores.begin(), scores.end(), limit) - scores.begin());
}

}  // namespace

std::optional<Detection> measureDetection(std::vector<double> inDomain, std::vector<double> outOfDomain) {
    if (inDomain.empty() || outOfDomain.empty()) return std::nullopt;
    std::sort(inDomain.begin(), inDomain.end());
    std::sort(outOfDomain.begin(), outOfDomain.end());
    const auto inCount = static_cast<double>(inDomain.size());
    const auto outCount = static_cast<double>(outOfDomain.size());

    // Average precision is the mean, over the positives, of the precision at each one's own score.
    Detection sums;
    for (const double score : inDomain) {
        const double inKept = countUpTo(inDomain, score);
        sums.auprIn += inKept / (inKept + countUpTo(outOfDomain, score));
    }
    for (const double score : outOfDomain) {
        const double inBelow = countBelow(inDomain, score);
        const double outFlagged = outCount - countBelow(outOfDomain, score);
        sums.auroc += (inBelow + countUpTo(inDomain, score)) / 2;
        sums.auprOut += outFlagged / (outFlagged + inCount - inBelow);
    }
    const std::size_t toKeep = (95 * inDomain.size() + 99) / 100;
    return Detection{.auroc = sums.auroc / (inCount * outCount),
                     .fpr95 = countUpTo(outOfDomain, inDomain[toKeep - 1]) / outCount,
                     .auprIn = sums.auprIn / inCount,
                     .auprOut = sums.auprOut / outCount};
}

std::vector<Flagged> flaggedCounts(const std::vector<double>& inDomain, const std::vector<double>& outOfDomain) {
    std::vector<std::pair<double, bool>> all;
    all.reserve(inDomain.size() + outOfDomain.size());
    for (const double score : inDomain) all.emplace_back(score, false);
    for (const double score : outOfDomain) all.emplace_back(score, true);
    std::sort(all.begin(), all.end(), std::greater());
    std::vector<Flagged> counts;
    Flagged sum;
    for (std::size_t i = 0; i < all.size(); ++i) {
        sum.score = all[i].first;
        ++(all[i].second ? sum.outOfDomain : sum.inDomain);
        if (i + 1 == all.size() || all[i + 1].first != sum.score) counts.push_back(sum);
    }
    return counts;
}

}  // namespace beliefscope
