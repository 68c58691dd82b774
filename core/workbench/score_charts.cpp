#include <fmt/core.h>

#include <cmath>

#include "core/base/statistics.h"
#include "core/workbench/chart_makers.h"

namespace beliefscope {
namespace {

using Shape = ChartSeries::Shape;
using Curve = std::function<std::vector<Point>(const Analysis&)>;

constexpr int kBands = 20;
constexpr double kFinestStep = 0.001;
constexpr const char* kNeedsOutOfDomain = "This plot needs an out-of-domain set: samples of none of the classes.";

const std::vector<double>& noveltyOf(const Analysis& analysis) {
    return analysis.run->assessment.noveltyOr(analysis.decisions.uncertainty());
}

std::vector<Point> thinned(const std::vector<Point>& points) {
    std::vector<Point> kept;
    for (const Point& point : points) {
        if (kept.empty() || &point == &points.back() ||
            std::hypot(point.x - kept.back().x, point.y - kept.back().y) >= kFinestStep)
            kept.push_back(point);
    }
    return kept;
}

void addMethods(Chart& chart, const ChartInput& input, const Curve& curveOf) {
    chart.series.push_back(
        {input.current.method().title, Shape::Line, thinned(curveOf(input.current)), &input.current.method(), true});
    for (const auto& other : input.others)
        chart.series.push_back({other->method().title, Shape::Line, thinned(curveOf(*other)), &other->method()});
}

/// Cuts the first axis into equal bands, and puts each of `rows` in the band of its place.
void addBands(Chart& chart, const Rows& rows, const std::function<double(std::size_t row)>& placeOf,
              const std::string& what) {
    const double width = (chart.across.high - chart.across.low) / kBands;
    for (int band = 0; band < kBands; ++band)
        chart.spots.push_back({bandOf(chart, chart.across.low + band * width, chart.across.low + (band + 1) * width)});
    for (const std::size_t row : rows)
        chart.spots[static_cast<std::size_t>(std::clamp((placeOf(row) - chart.across.low) / width, 0.0, kBands - 1.0))]
            .rows.push_back(row);
    for (ChartSpot& spot : chart.spots) spot.text = fmt::format("{} {}", spot.rows.size(), what);
}

/// For each row, the share of `among` that scores above it.
std::function<double(std::size_t)> shareAbove(const std::vector<double>& scores, const Rows& among) {
    std::vector<double> sorted = select(scores, among);
    std::sort(sorted.begin(), sorted.end());
    return [&scores, sorted = std::move(sorted)](std::size_t row) {
        return shareOf(sorted.end() - std::upper_bound(sorted.begin(), sorted.end(), scores[row]), sorted.size());
    };
}

std::vector<Flagged> flaggedBy(const Analysis& analysis, const Rows& outOfDomain) {
    return flaggedCounts(select(noveltyOf(analysis), analysis.evaluation.rows),
                         select(noveltyOf(analysis), outOfDomain));
}

struct ScoreGroup {
    std::string name;
    Rows rows;
};

/// The data, parted by whether the model is right where that is known, and the out-of-domain sets.
std::vector<ScoreGroup> groupsOf(const ChartInput& input) {
    const Study& study = *input.current.study;
    std::vector<ScoreGroup> groups{{"top class right"}, {"top class wrong"}, {"unlabelled"}};
    for (const std::size_t row : input.current.evaluation.rows)
        groups[study.label(row) < 0                                             ? 2
               : input.current.run->readings[row].bestClass == study.label(row) ? 0
                                                                                : 1]
            .rows.push_back(row);
    const auto& sets = input.current.evaluation.outOfDomain;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (input.outOfDomain.value_or(set) == set) groups.push_back({sets[set].name, sets[set].rows});
    }
    std::erase_if(groups, [](const ScoreGroup& group) { return group.rows.empty(); });
    return groups;
}

Rows rowsOf(const std::vector<ScoreGroup>& groups) {
    Rows rows;
    for (const ScoreGroup& group : groups) rows.insert(rows.end(), group.rows.begin(), group.rows.end());
    return rows;
}

/// An outline of steps. Values beyond the axis count in its end bins.
std::vector<Point> histogramOf(const std::vector<double>& values, const ChartAxis& axis) {
    constexpr int kBins = kBands;
    const double width = (axis.high - axis.low) / kBins;
    std::vector<std::size_t> counts(kBins);
    for (const double value : values)
        ++counts[static_cast<std::size_t>(std::clamp((value - axis.low) / width, 0.0, kBins - 1.0))];
    std::vector<Point> points{{axis.low, 0}};
    for (int bin = 0; bin < kBins; ++bin) {
        const double share = shareOf(counts[bin], values.size());
        points.insert(points.end(), {{axis.low + bin * width, share}, {axis.low + (bin + 1) * width, share}});
    }
    points.push_back({axis.high, 0});
    return points;
}

/// Returns an axis that holds all but the most extreme values.
ChartAxis axisFor(const std::string& title, std::vector<double> values) {
    std::ranges::sort(values);
    const double low = quantileOfSorted(values, 0.002);
    return {title, low, std::max(quantileOfSorted(values, 0.998), low + 1e-6 * (1 + std::abs(low))), false};
}

void fitHeight(Chart& chart, double from) {
    chart.up.high = 0.01;
    for (const ChartSeries& series : chart.series) {
        for (const Point& point : series.points) {
            if (point.x >= from) chart.up.high = std::max(chart.up.high, 1.08 * point.y);
        }
    }
}

}  // namespace

Chart riskChart(const ChartInput& input, const Job& /*job*/) {
    const Analysis& current = input.current;
    Rows misses = input.labelledRows();
    if (misses.empty()) return {.whyEmpty = kNeedsLabels};
    Chart chart{{"accepted"}, {"errors among the accepted"}};
    addMethods(chart, input, [](const Analysis& analysis) {
        std::vector<Point> points;
        for (const RejectPoint& point : analysis.evaluation.curve.points(0.001)) {
            if (point.kept.coverage) points.push_back({1 - point.share, 1 - *point.kept.coverage});
        }
        return points;
    });
    fitHeight(chart, 0.1);  // the first few samples' noise should not set the scale
    chart.marker = 1 - current.rejectPoint(input.rejectShare).share;
    std::erase_if(misses,
                  [&](std::size_t row) { return contains(current.decisions.set(row), current.study->label(row)); });
    const auto shareAboveRow = shareAbove(current.decisions.uncertainty(), current.evaluation.rows);
    addBands(
        chart, misses, [&](std::size_t row) { return 1 - shareAboveRow(row); }, "errors are let in here");
    return chart;
}

Chart rocChart(const ChartInput& input, const Job& /*job*/) {
    const Rows outOfDomain = input.outOfDomainRows();
    const Rows& ordinary = input.current.evaluation.rows;
    if (outOfDomain.empty() || ordinary.empty()) return {.whyEmpty = kNeedsOutOfDomain};
    Chart chart{{"ordinary samples flagged"}, {"out-of-domain samples caught"}};
    addMethods(chart, input, [&](const Analysis& analysis) {
        std::vector<Point> points{{0, 0}};
        for (const Flagged& flagged : flaggedBy(analysis, outOfDomain))
            points.push_back(
                {shareOf(flagged.inDomain, ordinary.size()), shareOf(flagged.outOfDomain, outOfDomain.size())});
        return points;
    });
    chart.series.push_back({"guessing", Shape::Guide, {{0, 0}, {1, 1}}});
    addBands(chart, outOfDomain, shareAbove(noveltyOf(input.current), ordinary),
             "out-of-domain samples are caught here");
    return chart;
}

Chart precisionChart(const ChartInput& input, const Job& /*job*/) {
    const Rows outOfDomain = input.outOfDomainRows();
    const Rows& ordinary = input.current.evaluation.rows;
    if (outOfDomain.empty() || ordinary.empty()) return {.whyEmpty = kNeedsOutOfDomain};
    Chart chart{{"out-of-domain samples caught (recall)"}, {"flagged that are out-of-domain (precision)"}};
    addMethods(chart, input, [&](const Analysis& analysis) {
        return collect<Point>(flaggedBy(analysis, outOfDomain), [&](const Flagged& flagged) {
            return Point{shareOf(flagged.outOfDomain, outOfDomain.size()),
                         shareOf(flagged.outOfDomain, flagged.outOfDomain + flagged.inDomain)};
        });
    });
    const double chance = shareOf(outOfDomain.size(), outOfDomain.size() + ordinary.size());
    chart.series.push_back({"guessing", Shape::Guide, {{0, chance}, {1, chance}}});
    addBands(chart, ordinary, shareAbove(noveltyOf(input.current), outOfDomain), "ordinary samples are flagged here");
    return chart;
}

Chart histogramChart(const ChartInput& input, const Job& /*job*/) {
    std::vector<ScoreGroup> groups = groupsOf(input);
    if (groups.empty()) return {.whyEmpty = "There are no samples."};
    const std::vector<double>& scores = noveltyOf(input.current);
    const Rows rows = rowsOf(groups);
    // Only a method that ranks among reference samples scores those as it would score new ones.
    const MethodRun& run = *input.current.run;
    if (run.basis == FitBasis::Reference && !run.fitted->calibrationRows.empty())
        groups.push_back({"reference set", run.fitted->calibrationRows});
    Chart chart{axisFor("novelty", select(scores, rowsOf(groups))), {"share of each kind"}};
    for (const ScoreGroup& group : groups)
        chart.series.push_back({group.name, Shape::Area, histogramOf(select(scores, group.rows), chart.across)});
    fitHeight(chart, chart.across.low);
    addBands(
        chart, rows, [&](std::size_t row) { return scores[row]; }, "samples score here");
    return chart;
}

Chart entropyChart(const ChartInput& input, const Job& /*job*/) {
    const std::vector<ScoreGroup> groups = groupsOf(input);
    const auto entropyOf = [&](std::size_t row) -> double { return input.current.run->readings[row].entropy; };
    Chart chart{{"entropy, as a share of the most"}, {"samples with at most that"}};
    for (const ScoreGroup& group : groups) {
        std::vector<double> sorted(group.rows.size());
        std::ranges::transform(group.rows, sorted.begin(), entropyOf);
        std::sort(sorted.begin(), sorted.end());
        std::vector<Point> points{{0, 0}};
        for (std::size_t i = 0; i < sorted.size(); ++i)
            points.insert(points.end(),
                          {{sorted[i], shareOf(i, sorted.size())}, {sorted[i], shareOf(i + 1, sorted.size())}});
        points.push_back({1, 1});
        chart.series.push_back({group.name, Shape::Line, thinned(points)});
    }
    addBands(chart, rowsOf(groups), entropyOf, "samples have this entropy");
    return chart;
}

Chart batchChart(const BatchCheck& batch) {
    if (batch.scores.empty()) return {.whyEmpty = "This study allows no novelty score."};
    std::vector<double> all = batch.scores;
    all.insert(all.end(), batch.referenceScores.begin(), batch.referenceScores.end());
    Chart chart{axisFor("strangeness (batch score)", std::move(all)), {"share of each set"}};
    chart.series = {{"this batch", Shape::Area, histogramOf(batch.scores, chart.across)},
                    {"reference set", Shape::Area, histogramOf(batch.referenceScores, chart.across)}};
    fitHeight(chart, chart.across.low);
    addBands(
        chart, batch.rows, [&](std::size_t row) { return batch.scores[batch.placeOf(row).value()]; },
        "samples of the batch score here");
    return chart;
}

}  // namespace beliefscope
