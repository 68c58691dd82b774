#include "core/metrics/two_sample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/metrics/detection.h"

namespace beliefscope {

double pOfMoreEvents(Count more, Count fewer) {
    const std::size_t events = more.events + fewer.events;
    const std::size_t least = events - std::min(events, fewer.trials);
    // These are the logarithms of the hypergeometric probabilities, up to a constant.
    std::vector<double> terms{0};
    for (std::size_t k = least; k < std::min(events, more.trials); ++k) {
        const double up = static_cast<double>(events - k) * static_cast<double>(more.trials - k);
        const double down = static_cast<double>(k + 1) * static_cast<double>(fewer.trials + k + 1 - events);
        terms.push_back(terms.back() + std::log(up / down));
    }
    const double top = std::ranges::max(terms);
    double all = 0;
    double tail = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const double term = std::exp(terms[i] - top);
        all += term;
        if (least + i >= more.events) tail += term;
    }
    return tail / all;
}

RankTest rankTest(const std::vector<double>& first, const std::vector<double>& second) {
    const auto detection = measureDetection(first, second);
    if (!detection) return {};
    // Ties only make the variance smaller, so ignoring them is safe.
    const auto [m, n] = std::pair<double, double>(first.size(), second.size());
    const double z = (detection->auroc - 0.5) / std::sqrt((m + n + 1) / (12 * m * n));
    return {detection->auroc, std::erfc(std::abs(z) / std::numbers::sqrt2)};
}

double pOfHeavierTail(const std::vector<double>& first, const std::vector<double>& second) {
    const std::vector<Flagged> counts = flaggedCounts(first, second);
    constexpr std::array kShares{0.05, 0.1, 0.2};
    double p = 1;
    for (const double share : kShares) {
        const auto top = std::ranges::find_if(counts, [&](const Flagged& flagged) {
            return static_cast<double>(flagged.inDomain + flagged.outOfDomain) >=
                   share * static_cast<double>(first.size() + second.size());
        });
        if (top != counts.end())
            p = std::min(
                p, kShares.size() * pOfMoreEvents({top->outOfDomain, second.size()}, {top->inDomain, first.size()}));
    }
    return p;
}

MixTest mixTest(std::span<const int> first, std::span<const int> second, int classCount) {
    std::vector<MixTest> tests(classCount, {0, {0, first.size()}, {0, second.size()}});
    for (const int k : first) ++tests[k].first.events;
    for (const int k : second) ++tests[k].second.events;
    for (int k = 0; k < classCount; ++k) {
        MixTest& test = tests[k];
        test.classIndex = k;
        test.p = std::min(pOfMoreEvents(test.first, test.second), pOfMoreEvents(test.second, test.first));
    }
    // Of two classes that differ equally, the rarer one says more.
    MixTest worst = std::ranges::min(
        tests, {}, [](const MixTest& test) { return std::pair(static_cast<float>(test.p), test.first.events); });
    worst.p = std::min(1.0, 2 * classCount * worst.p);
    return worst;
}

Interval pairedInterval(std::size_t fixed, std::size_t broke, std::size_t samples) {
    constexpr double kNormalQuantile = 1.959964;
    const auto total = static_cast<double>(samples + 2);
    const double up = static_cast<double>(fixed + 1) / total;
    const double down = static_cast<double>(broke + 1) / total;
    const double margin = kNormalQuantile * std::sqrt((up + down - (up - down) * (up - down)) / total);
    return {std::max(-1.0, up - down - margin), std::min(1.0, up - down + margin)};
}

}  // namespace beliefscope
