#pragma once

#include "core/study_map/study_map.h"

namespace beliefscope {

/// A class's step of the staircase of sorted possibilities.
struct Stair {
    int classIndex = 0;
    double possibility = 0;
    /// Of the set of this class and all before it: the drop to the next step.
    double mass = 0;
};

/// All the sums from a point of the input plane to its decision, with the numbers filled in.
struct Working {
    Point point;
    Point features;
    std::vector<float> logits;
    /// K×K, for a method that has bells: their heights at these logits.
    Matrix<float> heights;
    std::vector<WorkedStep> ofMethod;
    /// Only for nested sets.
    std::vector<Stair> staircase;
    WorkedStep masses;
    WorkedStep decision;
    std::vector<int> decided;
    Explanation explanation;
};

/// `map` is of the input plane of a network with two features.
Working workOut(const StudyMap& map, Point point);

/// For each class and each logit, the class's bell over a histogram of that logit on its reference samples.
struct BellGrid {
    static constexpr std::size_t kBins = 24;
    static constexpr std::size_t kCurvePoints = 96;

    struct Cell {
        /// As shares of the fullest bin.
        std::vector<float> histogram;
        std::vector<float> curve;
    };

    /// Of each logit: what its histograms and curves span.
    std::vector<std::pair<double, double>> ranges;
    /// By class, then by logit. Empty for a method that has no bells.
    std::vector<std::vector<Cell>> cells;
};

/// The study must have a reference set.
BellGrid bellsOf(const Analysis& analysis);

}  // namespace beliefscope
