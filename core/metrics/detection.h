#pragma once

#include <optional>
#include <vector>

namespace beliefscope {

/// How well a novelty score, larger for stranger samples, tells out-of-domain samples from in-domain ones.
struct Detection {
    /// The chance that an out-of-domain sample scores above an in-domain one, ties counting half.
    double auroc = 0;
    /// The share of out-of-domain samples that are kept when 95% of the in-domain ones are. This is the convention
    /// of Xie (2022); OpenOOD 1.5 swaps the two roles.
    double fpr95 = 0;
    /// Average precision with the in-domain samples, or the out-of-domain ones, as the positives.
    double auprIn = 0;
    double auprOut = 0;
};

/// Nothing where either side has no samples.
std::optional<Detection> measureDetection(std::vector<double> inDomain, std::vector<double> outOfDomain);

/// How many of each kind have at least some score.
struct Flagged {
    double score = 0;
    std::size_t inDomain = 0;
    std::size_t outOfDomain = 0;
};

/// One for each distinct score, the highest first: the points of the ROC and precision–recall curves.
std::vector<Flagged> flaggedCounts(const std::vector<double>& inDomain, const std::vector<double>& outOfDomain);

}  // namespace beliefscope
