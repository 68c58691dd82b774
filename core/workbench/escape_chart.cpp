#include <cmath>

#include "core/workbench/chart_makers.h"

namespace beliefscope {
namespace {

/// The good parts and the defects that the curve is drawn from: the data's, or the reference set's if the data lacks
/// either. Each is known by its log-odds, which are −∞ if it is unknown, and they are in rising order.
struct Parts {
    std::vector<double> good;
    std::vector<double> defects;
    bool isOfReference = false;

    explicit Parts(const Analysis& analysis) {
        add(analysis, analysis.evaluation.rows);
        isOfReference = isLacking() && analysis.study->reference() != nullptr;
        if (isOfReference) add(analysis, analysis.study->untrained(analysis.study->reference()->rows()));
    }

    bool isLacking() const { return good.empty() || defects.empty(); }

    Point at(double threshold) const {
        return {shareOf(std::ranges::upper_bound(good, threshold) - good.begin(), good.size()),
                shareOf(defects.end() - std::ranges::upper_bound(defects, threshold), defects.size())};
    }

private:
    void add(const Analysis& analysis, const Rows& rows) {
        good.clear();
        defects.clear();
        for (const std::size_t row : rows) {
            const int label = analysis.study->label(row);
            if (label < 0) continue;
            (analysis.pass->isGood(label) ? good : defects)
                .push_back(analysis.verdict(row) == Verdict::Unknown ? -std::numeric_limits<double>::infinity()
                                                                     : analysis.pass->logOdds[row]);
        }
        std::ranges::sort(good);
        std::ranges::sort(defects);
    }
};

}  // namespace

Chart escapeChart(const ChartInput& input, const Job& /*job*/) {
    const Analysis& analysis = input.current;
    if (!analysis.pass) return {.whyEmpty = kNeedsPassClasses};
    const Parts parts(analysis);
    if (parts.isLacking())
        return {.whyEmpty = "This plot needs labelled good parts and defects, in the data or in the reference set."};

    Chart chart{{"good parts sent to review"}, {"defects that pass"}};
    ChartSeries curve{parts.isOfReference ? "on the reference set" : "on the data"};
    curve.points.push_back(parts.at(-std::numeric_limits<double>::infinity()));
    const std::size_t stride = 1 + parts.defects.size() / 1000;
    for (std::size_t i = 0; i < parts.defects.size(); i += stride) {
        const Point point = parts.at(parts.defects[i]);
        curve.points.insert(curve.points.end(), {{point.x, curve.points.back().y}, point});
    }
    curve.points.push_back({1, 0});
    const double goal = analysis.settings.escapeGoal;
    chart.up.high =
        std::min(1.0, 1.15 * std::max({0.02, 2 * goal, parts.at(0).y, parts.at(analysis.pass->threshold).y}));
    chart.series = {std::move(curve)};
    if (goal > 0) chart.series.push_back({"goal", ChartSeries::Shape::Guide, {{0, goal}, {1, goal}}});
    chart.marker = parts.at(analysis.pass->threshold).x;
    chart.markerName = "threshold";
    return chart;
}

double passThresholdAt(const Analysis& analysis, double reviewShare) {
    const Parts parts(analysis);
    const auto known = std::ranges::upper_bound(parts.good, -std::numeric_limits<double>::infinity());
    if (known == parts.good.end()) return analysis.pass->threshold;
    // Of the thresholds that send just so many good parts to review, the highest lets the fewest defects pass.
    const auto reviewed = std::lround(std::clamp(reviewShare, 0.0, 1.0) * static_cast<double>(parts.good.size()));
    const auto firstToPass = std::max(known, parts.good.begin() + reviewed);
    return firstToPass == parts.good.end() ? parts.good.back()
                                           : std::nextafter(*firstToPass, -std::numeric_limits<double>::infinity());
}

}  // namespace beliefscope
