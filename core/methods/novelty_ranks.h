#pragma once

#include <algorithm>
#include <vector>

namespace beliefscope {

/// The novelty scores of some calibration samples, among which a new sample is ranked.
class NoveltyRanks {
public:
    explicit NoveltyRanks(std::vector<double> scores) : scores_(std::move(scores)) { std::ranges::sort(scores_); }

    const std::vector<double>& scores() const { return scores_; }
    std::size_t size() const { return scores_.size(); }
    std::size_t countAsStrange(double score) const { return scores_.end() - std::ranges::lower_bound(scores_, score); }

    /// Returns the conformal p-value. For a sample that is drawn like the others, it is at most α with chance α at
    /// most.
    double pValue(double score) const {
        return static_cast<double>(1 + countAsStrange(score)) / static_cast<double>(size() + 1);
    }

private:
    std::vector<double> scores_;
};

}  // namespace beliefscope
