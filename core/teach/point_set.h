#pragma once

#include <string>

#include "core/learn/four_class.h"
#include "core/map/grid.h"

namespace beliefscope {

inline constexpr int kMostPlaygroundClasses = 10;
inline constexpr std::size_t kMostPlaygroundPoints = 5000;

/// Labelled points in a plane, for the playground's network to learn.
struct PointSet {
    std::vector<std::string> classes;
    LabelledPoints training;
    /// A second, independent draw for testing. It is empty unless the points were generated and have not been edited.
    LabelledPoints test;
    std::pair<std::string, std::string> axisNames{"input x₁", "input x₂"};
    Bounds view;
    /// Whether the axes have their own units, as a table's columns do. The network's inputs are then scaled to the
    /// view.
    bool hasUnits = false;
    /// A note for the user if some rows of a table were left out.
    std::string note;

    std::size_t size() const { return training.labels.size(); }

    /// Adds a training point, unless there are already kMostPlaygroundPoints.
    void add(Point point, int label);
    void move(std::size_t row, Point to);
    /// Removes the points inside the ellipse that fills `brush`.
    void erase(const Bounds& brush);
};

}  // namespace beliefscope
