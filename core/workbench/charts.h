#pragma once

#include "core/audit/batch_check.h"
#include "core/label/learning_curve.h"
#include "core/map/grid.h"
#include "core/workbench/ranking.h"

namespace beliefscope {

struct ChartAxis {
    std::string title;
    double low = 0;
    double high = 1;
    /// Whether the values are shares, which are shown in percent.
    bool isShare = true;
    /// The labels of a categorical axis, placed at 0, 1, 2, …
    std::vector<std::string> names;

    static ChartAxis categorical(std::string title, std::vector<std::string> names);
};

struct ChartSeries {
    /// A Band is an interval around the first series. Its points go round its outline.
    enum class Shape { Line, DottedLine, Area, Bars, Guide, Band };

    std::string name;
    Shape shape = Shape::Line;
    std::vector<Point> points;
    /// The method whose colour the series takes, if any.
    const Method* method = nullptr;
    bool isMain = false;
};

/// A region of a chart that has a tooltip, and whose samples a click selects.
struct ChartSpot {
    Bounds area;
    std::string text;
    Rows rows;
    /// For a cell of a matrix, its text and the strength of its fill from 0 to 1.
    std::string label;
    double shade = 0;
    bool isFault = false;
    /// For a step of a sweep, the settings or the attack's ε at that step.
    std::optional<Settings> settings;
    std::optional<double> attack;
};

/// A plot described as plain data, independently of how it is drawn.
struct Chart {
    ChartAxis across;
    ChartAxis up;
    std::vector<ChartSeries> series;
    std::vector<ChartSpot> spots;
    double barWidth = 0.8;
    /// The position of the current setting on the horizontal axis.
    std::optional<double> marker;
    std::string markerName = "now";
    /// A sentence that says why there is nothing to draw. It is empty otherwise.
    std::string whyEmpty;
};

struct ChartInput {
    const Analysis& current;
    /// The other analyses, which are drawn too on the charts that compare methods.
    Analyses others;
    /// The out-of-domain set to use. If it is absent, all out-of-domain samples are used together.
    OutOfDomainSet outOfDomain;
    double rejectShare = 0;

    Rows outOfDomainRows() const;
    /// Returns the rows of the data that have a label.
    Rows labelledRows() const;
};

struct ChartKind {
    std::string name;
    std::string title;
    /// A description of what the chart shows and how to read it.
    std::string help;
    Chart (*make)(const ChartInput&, const Job&) = nullptr;
    bool compares = false;         ///< it draws the other methods too
    bool usesOutOfDomain = false;  ///< it can be limited to one out-of-domain set
    /// Whether it fits a method or runs the network many times, which makes it slow.
    bool isSweep = false;
    /// Whether its marker is the threshold for passing, which the user can drag.
    bool movesPassThreshold = false;
};

const std::vector<ChartKind>& chartCatalogue();
const ChartKind& findChart(std::string_view name);

/// Returns the threshold for passing, as log-odds, that lies at this place on the horizontal axis of the chart
/// "escapes".
double passThresholdAt(const Analysis& analysis, double reviewShare);

/// Returns the histograms of the batch score, for the batch and for the reference set.
Chart batchChart(const BatchCheck& batch);

/// Returns the accuracy against the number of labels, with its interval and the goal.
Chart learningChart(const LearningCurve& curve, double goal);

}  // namespace beliefscope
