#include <cmath>

#include "core/workbench/charts.h"

namespace beliefscope {

Chart learningChart(const LearningCurve& curve, double goal) {
    if (curve.steps.size() < 2 || curve.steps.back().right.trials < 5)
        return {.whyEmpty = "The learning curve appears after a few labels."};
    const double last = 1.05 * static_cast<double>(curve.steps.back().labels);
    Chart chart{{"training labels", 0, last, false}, {"accuracy", goal, 1.02}};
    ChartSeries band{"95% interval", ChartSeries::Shape::Band};
    ChartSeries line{.name = "right", .shape = ChartSeries::Shape::DottedLine, .isMain = true};
    for (const auto& [labels, right] : curve.steps) {
        const auto x = static_cast<double>(labels);
        const Interval range = rateInterval(right.events, right.trials);
        line.points.push_back({x, right.share()});
        band.points.insert(band.points.begin(), {x, range.low});
        band.points.push_back({x, range.high});
        chart.up.low = std::min(chart.up.low, std::floor(10 * range.low) / 10);
    }
    chart.series = {line, band, {"goal", ChartSeries::Shape::Guide, {{0, goal}, {last, goal}}}};
    return chart;
}

}  // namespace beliefscope
