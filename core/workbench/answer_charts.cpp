#include <fmt/core.h>

#include <cmath>

#include "core/analysis/explanation.h"
#include "core/workbench/chart_makers.h"

namespace beliefscope {
namespace {

using Shape = ChartSeries::Shape;

constexpr std::size_t kMostSizes = 10;
constexpr std::size_t kMostBars = 24;
constexpr std::size_t kMostClassesInMatrix = 12;
constexpr std::size_t kMostSetsInMatrix = 4;

Bounds bandAt(const Chart& chart, std::size_t place) {
    return bandOf(chart, static_cast<double>(place) - 0.5, static_cast<double>(place) + 0.5);
}

struct ClassTally {
    int classIndex = 0;
    Rows rows;
    Rows misses;

    double coverage() const { return 1 - shareOf(misses.size(), rows.size()); }
};

/// The classes that have samples; at most `most`, the worst covered first.
std::vector<ClassTally> worstClasses(const ChartInput& input, std::size_t most) {
    const Analysis& analysis = input.current;
    std::vector<ClassTally> tallies(analysis.study->classes().size());
    for (const std::size_t row : input.labelledRows()) {
        const int label = analysis.study->label(row);
        tallies[label].classIndex = label;
        tallies[label].rows.push_back(row);
        if (!contains(analysis.decisions.set(row), label)) tallies[label].misses.push_back(row);
    }
    std::erase_if(tallies, [](const ClassTally& tally) { return tally.rows.empty(); });
    std::ranges::stable_sort(tallies, {}, &ClassTally::coverage);
    tallies.resize(std::min(tallies.size(), most));
    return tallies;
}

/// The columns of a confusion matrix: those that pass, the rows' own classes, the commonest other answers, the rest,
/// and those that are rejected.
class AnswerColumns {
public:
    AnswerColumns(const Analysis& analysis, const std::vector<ClassTally>& classes, const RejectPoint& reject)
        : analysis_(analysis), reject_(reject) {
        if (analysis.pass) names.emplace_back("passed");
        std::map<ClassSet, std::size_t> singles;
        std::map<ClassSet, std::size_t> counts;
        for (const ClassTally& tally : classes) add({tally.classIndex});
        for (const ClassTally& tally : classes) {
            for (const std::size_t row : tally.rows) {
                const ClassSet set(analysis.decisions.set(row));
                if (analysis.verdict(row) == Verdict::OneOfSeveral) ++counts[set];
                if (analysis.verdict(row) == Verdict::Sure && !places_.contains(set)) ++singles[set];
            }
        }
        addCommonest(singles, kMostClassesInMatrix - classes.size());
        addCommonest(counts, kMostSetsInMatrix);
        other_ = names.size();
        if (!counts.empty() || classes.size() < analysis.study->classes().size() || analysis.canAnswerSeveral())
            names.emplace_back("other");
        if (analysis.canAnswerSeveral()) add(ClassSet::all(analysis.study->classCount()));
        if (analysis.choose) add({});
        if (reject.threshold < std::numeric_limits<double>::infinity()) names.emplace_back("rejected");
    }

    std::size_t of(std::size_t row) const {
        if (analysis_.pass && analysis_.passes(row)) return 0;
        if (reject_.rejects(analysis_.decisions.uncertainty()[row])) return names.size() - 1;
        const auto found = places_.find(ClassSet(analysis_.decisions.set(row)));
        return found == places_.end() ? other_ : found->second;
    }

    bool isFault(std::size_t row) const {
        if (analysis_.pass && analysis_.passes(row)) return !analysis_.pass->isGood(analysis_.study->label(row));
        return analysis_.isWrong(row) && !reject_.rejects(analysis_.decisions.uncertainty()[row]);
    }

    std::vector<std::string> names;

private:
    void addCommonest(std::map<ClassSet, std::size_t>& counts, std::size_t most) {
        for (std::size_t i = 0; i < most && !counts.empty(); ++i)
            add(counts.extract(std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; }))
                    .key());
    }

    void add(const ClassSet& set) {
        places_[set] = names.size();
        names.push_back(nameOfSet(*analysis_.study, set.classes()));
    }

    const Analysis& analysis_;
    RejectPoint reject_;
    std::map<ClassSet, std::size_t> places_;
    std::size_t other_ = 0;
};

struct PassColumns {
    const Analysis& analysis;
    std::vector<std::string> names{"passed", "to review"};

    std::size_t of(std::size_t row) const { return analysis.passes(row) ? 0 : 1; }
    bool isFault(std::size_t row) const {
        return analysis.passes(row) != analysis.pass->isGood(analysis.study->label(row));
    }
};

/// `truth` is the row's place from the bottom.
void addCells(Chart& chart, const auto& columns, const Rows& rows, std::size_t truth) {
    std::vector<Rows> cells(columns.names.size());
    for (const std::size_t row : rows) cells[columns.of(row)].push_back(row);
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const Rows& cell = cells[column];
        if (cell.empty()) continue;
        const Point centre{static_cast<double>(column), static_cast<double>(truth)};
        const auto wrong = std::ranges::count_if(cell, [&](std::size_t row) { return columns.isFault(row); });
        chart.spots.push_back({.area = {{centre.x - 0.5, centre.y - 0.5}, {centre.x + 0.5, centre.y + 0.5}},
                               .text = fmt::format("{} of the {} {}: {}", cell.size(), rows.size(),
                                                   chart.up.names[truth], columns.names[column]),
                               .rows = cell,
                               .label = std::to_string(cell.size()),
                               .shade = std::sqrt(shareOf(cell.size(), rows.size())),
                               .isFault = 2 * wrong > std::ssize(cell)});
    }
}

std::vector<ClassTally> classesOfMatrix(const ChartInput& input) {
    std::vector<ClassTally> classes = worstClasses(input, kMostClassesInMatrix);
    std::ranges::sort(classes, {}, &ClassTally::classIndex);
    return classes;
}

Chart matrixOf(const ChartInput& input, const std::vector<ClassTally>& classes, const auto& columns,
               const std::string& title) {
    std::vector<std::string> truths;
    std::vector<Rows> members;
    if (const Rows outOfDomain = input.outOfDomainRows(); !outOfDomain.empty()) {
        truths.emplace_back("out-of-domain");
        members.push_back(outOfDomain);
    }
    for (std::size_t i = classes.size(); i-- > 0;) {
        truths.push_back(input.current.study->classes()[classes[i].classIndex]);
        members.push_back(classes[i].rows);
    }
    const bool isPart = input.current.study->classes().size() > kMostClassesInMatrix;
    Chart chart{ChartAxis::categorical(title, columns.names),
                ChartAxis::categorical(isPart ? "the worst true classes" : "true class", truths)};
    for (std::size_t truth = 0; truth < members.size(); ++truth) addCells(chart, columns, members[truth], truth);
    return chart;
}

}  // namespace

Chart reliabilityChart(const ChartInput& input, const Job& /*job*/) {
    const Analysis& current = input.current;
    const Rows rows = input.labelledRows();
    if (rows.empty()) return {.whyEmpty = kNeedsLabels};
    Chart chart{
        .across = {"confidence in the best class"}, .up = {"best class right"}, .barWidth = 0.9 / kCalibrationBins};
    chart.series = {{"share of the samples", Shape::Bars},
                    {current.method().title, Shape::DottedLine, {}, &current.method(), true},
                    {"perfect", Shape::Guide, {{0, 0}, {1, 1}}}};
    for (const CalibrationBin& bin : reliabilityOf(forecastsOf(*current.study, *current.run, rows))) {
        const double from = shareOf(chart.spots.size(), kCalibrationBins);
        chart.spots.push_back({bandOf(chart, from, from + 1.0 / kCalibrationBins),
                               fmt::format("{} samples: {:.0f}% confident, {:.0f}% right", bin.samples,
                                           100 * bin.confidence, 100 * bin.accuracy)});
        chart.series[0].points.push_back({from + 0.5 / kCalibrationBins, shareOf(bin.samples, rows.size())});
        if (bin.samples > 0) chart.series[1].points.push_back({bin.confidence, bin.accuracy});
    }
    for (const std::size_t row : rows)
        chart.spots[binOfConfidence(current.run->readings[row].confidence)].rows.push_back(row);
    return chart;
}

Chart sizeChart(const ChartInput& input, const Job& /*job*/) {
    const std::size_t classes = input.current.study->classes().size();
    const std::size_t last = std::min(classes, kMostSizes);
    std::vector<std::string> names{"unknown"};
    for (std::size_t size = 1; size < last; ++size) names.push_back(std::to_string(size));
    names.push_back(last == classes ? "anything" : std::to_string(last) + " or more");
    Chart chart{ChartAxis::categorical("classes in the answer", names), {"share of the samples"}};
    for (std::size_t size = 0; size <= last; ++size) chart.spots.push_back({bandAt(chart, size)});
    for (const auto& [name, rows] :
         {std::pair("data", input.current.evaluation.rows), {"out-of-domain", input.outOfDomainRows()}}) {
        if (rows.empty()) continue;
        std::vector<Rows> bySize(last + 1);
        for (const std::size_t row : rows)
            bySize[std::min(input.current.decisions.set(row).size(), last)].push_back(row);
        ChartSeries& bars = chart.series.emplace_back(ChartSeries{name, Shape::Bars});
        for (std::size_t size = 0; size <= last; ++size) {
            bars.points.push_back({static_cast<double>(size), shareOf(bySize[size].size(), rows.size())});
            ChartSpot& spot = chart.spots[size];
            spot.rows.insert(spot.rows.end(), bySize[size].begin(), bySize[size].end());
            spot.text += fmt::format("{}{}: {}", spot.text.empty() ? "" : ", ", name, bySize[size].size());
        }
    }
    return chart;
}

Chart classCoverageChart(const ChartInput& input, const Job& /*job*/) {
    const std::vector<ClassTally> tallies = worstClasses(input, kMostBars);
    if (tallies.empty()) return {.whyEmpty = kNeedsLabels};
    Chart chart{.up = {"answers that hold the class"}, .series = {{"coverage", Shape::Bars}}};
    std::vector<std::string> names;
    for (const ClassTally& tally : tallies) {
        const std::string& name = input.current.study->classes()[tally.classIndex];
        chart.series[0].points.push_back({static_cast<double>(names.size()), tally.coverage()});
        chart.spots.push_back({bandAt(chart, names.size()),
                               fmt::format("{} of {} {} are missed", tally.misses.size(), tally.rows.size(), name),
                               tally.misses});
        names.push_back(name);
    }
    chart.across = ChartAxis::categorical("true class", std::move(names));
    const double overall = input.current.evaluation.scores.coverage.value_or(0);
    chart.series.push_back({"all classes", Shape::Guide, {{chart.across.low, overall}, {chart.across.high, overall}}});
    return chart;
}

Chart confusionChart(const ChartInput& input, const Job& /*job*/) {
    const std::vector<ClassTally> classes = classesOfMatrix(input);
    if (classes.empty()) return {.whyEmpty = kNeedsLabels};
    return matrixOf(input, classes, AnswerColumns(input.current, classes, input.current.rejectPoint(input.rejectShare)),
                    "answer");
}

Chart passMatrixChart(const ChartInput& input, const Job& /*job*/) {
    if (!input.current.pass) return {.whyEmpty = kNeedsPassClasses};
    const std::vector<ClassTally> classes = classesOfMatrix(input);
    if (classes.empty()) return {.whyEmpty = kNeedsLabels};
    return matrixOf(input, classes, PassColumns{input.current}, "outcome");
}

}  // namespace beliefscope
