#pragma once

#include "core/audit/second_model.h"
#include "core/metrics/two_sample.h"

namespace beliefscope {

/// How the second model differs from the first on some labelled samples.
struct Difference {
    std::size_t samples = 0;
    std::size_t rightInBoth = 0;
    /// The samples that only the second model gets right, and those that only the first does.
    Rows fixed;
    Rows broke;

    double firstAccuracy() const { return shareOf(rightInBoth + broke.size(), samples); }
    double secondAccuracy() const { return shareOf(rightInBoth + fixed.size(), samples); }
    double gain() const { return secondAccuracy() - firstAccuracy(); }
    Interval interval() const { return pairedInterval(fixed.size(), broke.size(), samples); }
    bool isBeyondChance() const { return interval().low > 0 || interval().high < 0; }
};

/// A study's own model against a second one, by their top classes on the labelled data.
struct ModelDifference {
    std::shared_ptr<const Study> study;
    SecondModel second;
    Difference overall;
    /// One for each true class.
    std::vector<Difference> byClass;

    /// Returns the classes that have samples, the most changed first.
    std::vector<int> classesByChange() const;
    /// Returns a few sentences that say which model is better, by how much, and in which classes.
    std::string verdict() const;
};

ModelDifference differenceOf(std::shared_ptr<const Study> study, SecondModel second);

}  // namespace beliefscope
