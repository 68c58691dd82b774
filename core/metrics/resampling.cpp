#include "core/metrics/resampling.h"

#include "core/metrics/set_scores.h"

namespace beliefscope {
namespace {

Rows joined(Rows first, const Rows& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

void addDraw(BootstrapCounts& draw, const Rows& rows, std::mt19937_64& random) {
    for (std::size_t i = 0; i < rows.size(); ++i)
        ++draw[rows[std::uniform_int_distribution<std::size_t>(0, rows.size() - 1)(random)]];
}

ScoreOrder::ScoreOrder(const std::vector<double>& scores, Rows chosen) : rows(std::move(chosen)) {
    std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) { return scores[a] < scores[b]; });
    for (std::size_t i = 0; i < rows.size(); ++i)
        endsTie.push_back(i + 1 == rows.size() || scores[rows[i + 1]] != scores[rows[i]] ? 1 : 0);
}

ResampledDetection::ResampledDetection(const std::vector<double>& novelty, const Rows& inDomain,
                                       const Rows& outOfDomain)
    : order_(novelty, joined(inDomain, outOfDomain)), inCount_(inDomain.size()), outCount_(outOfDomain.size()) {
    std::vector<std::uint8_t> byRow(novelty.size());
    for (const std::size_t row : outOfDomain) byRow[row] = 1;
    isOut_ = select(byRow, order_.rows);
}

Detection ResampledDetection::operator()(const BootstrapCounts& draw) const {
    const std::size_t toKeep = (95 * inCount_ + 99) / 100;
    std::size_t inBelow = 0;
    std::size_t inTied = 0;
    std::size_t outTied = 0;
    std::size_t outKept = 0;
    std::size_t halfPairs = 0;
    for (std::size_t i = 0; i < isOut_.size(); ++i) {
        const std::size_t count = draw[order_.rows[i]];
        outTied += count * isOut_[i];
        inTied += count * (1 - isOut_[i]);
        if (order_.endsTie[i] == 0) continue;
        halfPairs += outTied * (2 * inBelow + inTied);
        outKept += inBelow < toKeep ? outTied : 0;
        inBelow += inTied;
        inTied = outTied = 0;
    }
    return {.auroc = static_cast<double>(halfPairs) / static_cast<double>(2 * inCount_ * outCount_),
            .fpr95 = static_cast<double>(outKept) / static_cast<double>(outCount_)};
}

ResampledScores::ResampledScores(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows)
    : order_(decisions.uncertainty(), rows) {
    for (const std::size_t row : order_.rows)
        discounted_.push_back(labels[row] < 0 ? -1 : discountedAccuracy(decisions.set(row), labels[row]));
}

ResampledScores::Scores ResampledScores::operator()(const BootstrapCounts& draw) const {
    Scores sums;
    double labelled = 0;
    double tied = 0;
    double width = 0;
    for (std::size_t i = 0; i < discounted_.size(); ++i) {
        const double count = draw[order_.rows[i]];
        tied += count;
        if (const double d = discounted_[i]; d >= 0) {
            labelled += count;
            sums.ada += count * d;
            sums.u65 += count * utility65Of(d);
            sums.coverage += d > 0 ? count : 0;
        }
        if (order_.endsTie[i] == 0) continue;
        if (labelled > 0) {
            sums.adaArea += tied * sums.ada / labelled;
            width += tied;
        }
        tied = 0;
    }
    return {sums.ada / labelled, sums.u65 / labelled, sums.coverage / labelled, sums.adaArea / width};
}

}  // namespace beliefscope
