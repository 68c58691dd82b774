#pragma once

#include "core/base/rows.h"
#include "core/belief/decisions.h"
#include "core/metrics/detection.h"

namespace beliefscope {

// A bootstrap draw is how often it took each row. These sort once, so that a draw then costs one pass.
using Draw = std::vector<std::uint16_t>;

/// Takes as many of `rows` as there are, with replacement.
void addDraw(Draw& draw, const Rows& rows, std::mt19937_64& random);

/// Rows by rising score, with the places where a run of equal scores ends.
struct ScoreOrder {
    ScoreOrder(const std::vector<double>& scores, Rows chosen);

    Rows rows;
    std::vector<std::uint8_t> endsTie;
};

/// AUROC and FPR95, as `measureDetection` gives them.
class ResampledDetection {
public:
    ResampledDetection(const std::vector<double>& novelty, const Rows& inDomain, const Rows& outOfDomain);
    Detection operator()(const Draw& draw) const;

private:
    ScoreOrder order_;
    std::vector<std::uint8_t> isOut_;  ///< by place in the order
    std::size_t inCount_;
    std::size_t outCount_;
};

/// The scores of decided sets, and the area under ADA's reject curve. All are NaN for a draw with no label.
class ResampledScores {
public:
    struct Scores {
        double ada = 0;
        double u65 = 0;
        double coverage = 0;
        double adaArea = 0;
    };

    ResampledScores(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows);
    Scores operator()(const Draw& draw) const;

private:
    ScoreOrder order_;
    std::vector<double> discounted_;  ///< by place in the order; −1 where there is no label
};

}  // namespace beliefscope
