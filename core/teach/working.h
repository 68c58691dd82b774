#pragma once

#include "core/study_map/study_map.h"

namespace beliefscope {

/// One class's step in the staircase of sorted possibilities.
struct Stair {
    int classIndex = 0;
    double possibility = 0;
    /// The mass of the set of this class and all before it. It equals the drop to the next step.
    double mass = 0;
};

/// The worked calculation from a point of the input plane to its decision, with the numbers filled in.
struct WorkedExample {
    Point point;
    Point features;
    std::vector<float> logits;
    /// The K×K heights of the bell curves at these logits. It is empty unless the method has bells, as PCBS does.
    Matrix<float> heights;
    std::vector<WorkedStep> ofMethod;
    /// The staircase and the step `masses` are empty unless the beliefs are nested.
    std::vector<Stair> staircase;
    WorkedStep masses;
    WorkedStep decision;
    std::vector<int> decided;
    Explanation explanation;
};

/// Works out the decision at `point`. `map` must show the input plane of a network with two features.
WorkedExample workOut(const StudyMap& map, Point point);

/// A grid of plots, one for each class and logit. Each shows the class's bell curve over a histogram of that logit on
/// the class's reference samples.
struct BellGrid {
    static constexpr std::size_t kBins = 24;
    static constexpr std::size_t kCurvePoints = 96;

    struct Cell {
        /// The bin counts, divided by the largest count.
        std::vector<float> histogram;
        std::vector<float> curve;
    };

    /// For each logit, the range that its histograms and curves span.
    std::vector<std::pair<double, double>> ranges;
    /// The plots, indexed by class and then by logit. It is empty for a method that has no bells.
    std::vector<std::vector<Cell>> cells;
};

/// Returns the bell curves of the analysis's method. The study must have a reference set.
BellGrid bellsOf(const Analysis& analysis);

}  // namespace beliefscope
