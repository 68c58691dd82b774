#pragma once

#include <optional>
#include <vector>

namespace beliefscope {

/// Measures of how well a novelty score separates out-of-domain samples from in-domain ones. A larger score means more
/// likely out-of-domain.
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

/// Measures detection from the two groups' scores. Returns nothing if either group is empty.
std::optional<Detection> measureDetection(std::vector<double> inDomain, std::vector<double> outOfDomain);

/// The numbers of in-domain and out-of-domain samples whose score is at least `score`.
struct Flagged {
    double score = 0;
    std::size_t inDomain = 0;
    std::size_t outOfDomain = 0;
};

/// Returns the counts at each distinct score, highest first. They give the points of the ROC and precision–recall
/// curves.
std::vector<Flagged> flaggedCounts(const std::vector<double>& inDomain, const std::vector<double>& outOfDomain);

}  // namespace beliefscope
