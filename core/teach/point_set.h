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
    /// A second draw, where the points come from a recipe and have not been edited.
    LabelledPoints test;
    std::pair<std::string, std::string> axisNames{"input x₁", "input x₂"};
    Bounds view;
    /// The axes have units of their own, as a table's columns do, so the network sees them scaled to the view.
    bool hasUnits = false;
    /// What was left out of a table.
    std::string note;

    std::size_t size() const { return training.labels.size(); }

    /// It does nothing once there are kMostPlaygroundPoints.
    void add(Point point, int label);
    void move(std::size_t row, Point to);
    /// Those within the ellipse that fills `brush`.
    void erase(const Bounds& brush);
};

}  // namespace beliefscope
