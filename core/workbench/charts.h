#pragma once

#include "core/workbench/ranking.h"

namespace beliefscope {

struct ChartAxis {
    std::string title;
    double low = 0;
    double high = 1;
    /// Its values are shares, shown in percent.
    bool isShare = true;
    /// For an axis of things: their names, at 0, 1, 2, …
    std::vector<std::string> names;

    static ChartAxis ofThings(std::string title, std::vector<std::string> names);
};

struct ChartSeries {
    enum class Shape { Line, DottedLine, Area, Bars, Guide };

    std::string name;
    Shape shape = Shape::Line;
    std::vector<Point> points;
    /// It takes this method's colour, where it has one.
    const Method* method = nullptr;
    bool isMain = false;
};

/// A part of a chart that tells about itself, and leads to its samples.
struct ChartSpot {
    Bounds area;
    std::string text;
    Rows rows;
    /// For a cell of a table: what is written in it, and how strongly it is filled, from 0 to 1.
    std::string label;
    double shade = 0;
    bool isFault = false;
    /// For a sweep: the settings, or the attack, that it stands for.
    std::optional<Settings> settings;
    std::optional<double> attack;
};

/// A plot as plain values.
struct Chart {
    ChartAxis across;
    ChartAxis up;
    std::vector<ChartSeries> series;
    std::vector<ChartSpot> spots;
    double barWidth = 0.8;
    /// Where on the first axis the present setting is.
    std::optional<double> marker;
    /// A sentence, where there is nothing to draw.
    std::string whyEmpty;
};

struct ChartInput {
    const Analysis& current;
    /// Drawn beside it, on the charts that compare.
    Analyses others;
    /// With none, all out-of-domain samples together.
    OutOfDomainSet outOfDomain;
    double rejectShare = 0;

    Rows outOfDomainRows() const;
    /// The rows of the data that have a label.
    Rows labelledRows() const;
};

struct ChartKind {
    std::string name;
    std::string title;
    /// How to read it, and where a click leads.
    std::string help;
    Chart (*make)(const ChartInput&, const Job&) = nullptr;
    bool compares = false;         ///< it draws the other methods too
    bool usesOutOfDomain = false;  ///< it can be of one out-of-domain set
    /// It fits a method, or runs the network, many times over.
    bool isSweep = false;
};

const std::vector<ChartKind>& chartCatalogue();
const ChartKind& findChart(std::string_view name);

}  // namespace beliefscope
