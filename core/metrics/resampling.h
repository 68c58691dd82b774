#pragma once

#include "core/base/rows.h"
#include "core/belief/decisions.h"
#include "core/metrics/detection.h"

namespace beliefscope {

// One bootstrap resample, stored as the number of times that each row was drawn. The classes below sort their rows
// once, so that scoring a draw takes a single pass.
using BootstrapCounts = std::vector<std::uint16_t>;

/// Samples `rows.size()` times from `rows` with replacement, and adds the counts to `draw`.
void addDraw(BootstrapCounts& draw, const Rows& rows, std::mt19937_64& random);

/// Rows sorted by rising score. `endsTie` marks the last row of each run of equal scores.
struct ScoreOrder {
    ScoreOrder(const std::vector<double>& scores, Rows chosen);

    Rows rows;
    std::vector<std::uint8_t> endsTie;
};

/// Computes the AUROC and FPR95 of a draw, as `measureDetection` defines them.
class ResampledDetection {
public:
    ResampledDetection(const std::vector<double>& novelty, const Rows& inDomain, const Rows& outOfDomain);
    Detection operator()(const BootstrapCounts& draw) const;

private:
    ScoreOrder order_;
    std::vector<std::uint8_t> isOut_;  ///< indexed like `order_.rows`
    std::size_t inCount_;
    std::size_t outCount_;
};

/// Computes a draw's set scores and the area under its ADA reject curve. All are NaN if the draw has no labelled
/// sample.
class ResampledScores {
public:
    struct Scores {
        double ada = 0;
        double u65 = 0;
        double coverage = 0;
        double adaArea = 0;
    };

    ResampledScores(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows);
    Scores operator()(const BootstrapCounts& draw) const;

private:
    ScoreOrder order_;
    /// The discounted accuracy, indexed like `order_.rows`. It is −1 for a sample without a label.
    std::vector<double> discounted_;
};

}  // namespace beliefscope
