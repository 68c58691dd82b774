#include <set>

#include "core/base/statistics.h"
#include "core/metrics/resampling.h"
#include "core/workbench/charts.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// Under PCMO: cat, dog or fox, anything, and cat. The labels are cat, fox, dog and dog.
Analysis fourAnswers(const TemporaryFolder& folder) {
    writeSavedOutputs(folder / "data.npz", {.outputs = outputsOf({{7, 0, 0}, {0, 7, 7}, {-1, -2, -3}, {7, 1, 0}}),
                                            .labels = {0, 2, 1, 1},
                                            .classes = {"cat", "dog", "fox"}});
    writeSavedOutputs(folder / "far.npz", {outputsOf({{-5, -5, -5}})});
    return analyseSpec({.data = folder / "data.npz", .outOfDomain = {folder / "far.npz"}}, {.method = "pcmo"});
}

std::vector<double> heightsOf(const ChartSeries& series) {
    std::vector<double> heights;
    heights.reserve(series.points.size());
    for (const Point& point : series.points) heights.push_back(point.y);
    return heights;
}

}  // namespace

TEST_CASE("a bootstrap draw scores as its rows written out would") {
    std::mt19937_64 random(GENERATE(range(0, 10)));
    Decisions decisions;
    std::vector<int> labels;
    for (int i = 0; i < 90; ++i) {
        decisions.append(ClassSet::all(static_cast<int>(random() % 4)).classes(), static_cast<double>(random() % 12));
        labels.push_back(static_cast<int>(random() % 4) - 1);
    }
    BootstrapCounts draw(90);
    addDraw(draw, rowRange(0, 60), random);
    addDraw(draw, rowRange(60, 90), random);
    std::array<Rows, 2> drawn;
    for (std::size_t row = 0; row < 90; ++row) drawn.at(row / 60).insert(drawn.at(row / 60).end(), draw[row], row);
    REQUIRE(drawn[0].size() == 60);

    const std::vector<double>& scores = decisions.uncertainty();
    const Detection plain = measureDetection(select(scores, drawn[0]), select(scores, drawn[1])).value();
    const Detection quick = ResampledDetection(scores, rowRange(0, 60), rowRange(60, 90))(draw);
    CHECK(quick.auroc == near(plain.auroc));
    CHECK(quick.fpr95 == near(plain.fpr95));
    const RejectCurve curve(decisions, labels, scores, drawn[0]);
    const auto figures = ResampledScores(decisions, labels, rowRange(0, 60))(draw);
    CHECK(figures.adaArea == near(curve.area(&SetScores::ada).value()));
    CHECK(figures.u65 == near(curve.at(0).kept.u65.value()));
    CHECK(figures.coverage == near(curve.at(0).kept.coverage.value()));
}

TEST_CASE("intervals have the binomial's width, and leads are judged on paired draws") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    writeSavedOutputs(spec.data, drawClouds({.separation = 1.5, .seed = 1}));
    const auto msp = std::make_shared<const Analysis>(analyseSpec(spec, {.method = "msp"}));
    const auto under = [&](const std::string& name) {
        return std::make_shared<const Analysis>(analyse(msp->study, {.method = name}));
    };

    const Ranking twins({msp, under("softmax")});
    const double accuracy = msp->evaluation.accuracy.value();
    const Interval interval = twins.interval(0, Metric::Ada).value();
    CHECK(interval.high - interval.low == near(2 * 1.96 * std::sqrt(accuracy * (1 - accuracy) / 400), .008));
    CHECK(twins.lead(Metric::Auroc).value().interval.high == 0);
    CHECK_THAT(twins.verdict(), Contains("Softmax with a rule is level with it"));

    const Ranking apart({under("pcbs"), msp});
    CHECK(apart.lead(Metric::AdaArea).value().best == 1);
    CHECK_THAT(apart.verdict(),
               Contains("Max softmax is best at setting its errors aside") && Contains("is beyond noise"));
}

TEST_CASE("a comparison leaves out what cannot run, and on request what is slow") {
    const TemporaryFolder folder;
    const auto current = std::make_shared<const Analysis>(analyseSpec(colourSpec(folder)));
    const auto absent = [](const Comparison& comparison) {
        std::set<std::string> names;
        for (const LeftOut& one : comparison.leftOut) names.insert(one.method->name + (one.isSlow ? " (slow)" : ""));
        return names;
    };
    const Comparison quick = compareMethods(current, Effort::Quick);
    CHECK(absent(quick) == std::set<std::string>{"edl", "slue", "ds", "ensemble", "patches", "odin (slow)",
                                                 "dropout (slow)", "tta (slow)"});
    const Comparison all = compareMethods(current, Effort::All, {}, quick.analyses);
    CHECK(absent(all) == std::set<std::string>{"edl", "slue", "ds", "ensemble", "patches"});
    CHECK(all.analyses[3] == quick.analyses[3]);
}

TEST_CASE("the charts of answers count by hand, and lead to their samples") {
    const TemporaryFolder folder;
    const Analysis analysis = fourAnswers(folder);
    const auto chartOf = [&](const char* name) { return findChart(name).make({analysis}, {}); };

    const Chart sizes = chartOf("sizes");
    CHECK(heightsOf(sizes.series[0]) == std::vector<double>{0, .5, .25, .25});
    CHECK(sizes.spots[3].rows == Rows{2, 4});
    const Chart coverage = chartOf("class-coverage");
    CHECK(coverage.across.names.front() == "dog");
    CHECK(heightsOf(coverage.series[0]) == std::vector<double>{.5, 1, 1});
    CHECK(coverage.spots[0].rows == Rows{3});

    const Chart confusion = chartOf("confusion");
    std::map<std::string, Rows> cells;
    for (const ChartSpot& spot : confusion.spots) cells[spot.text + (spot.isFault ? "!" : "")] = spot.rows;
    CHECK(cells == std::map<std::string, Rows>{{"1 of the 1 cat: cat", {0}},
                                               {"1 of the 2 dog: cat!", {3}},
                                               {"1 of the 2 dog: anything", {2}},
                                               {"1 of the 1 fox: dog or fox", {1}},
                                               {"1 of the 1 out-of-domain: anything", {4}}});
    CHECK(confusion.across.names.back() == "unknown");
    CHECK(heightsOf(chartOf("risk").series[0]) == std::vector<double>{.25, 1 - 2. / 3, .5, 0});
    CHECK(heightsOf(chartOf("roc").series[0]) == std::vector<double>{0, 1, 1, 1, 1});
    CHECK(heightsOf(chartOf("precision").series[0]) == std::vector<double>{.5, 1. / 3, .25, .2});
}

TEST_CASE("every chart is finite, and holds a sample in one spot at most") {
    const TemporaryFolder folder;
    StudySpec spec = GENERATE(true, false) ? cloudSpec(folder, 30) : colourSpec(folder);
    spec.givesEvidence = true;
    const Analysis analysis = analyseSpec(spec, {.method = GENERATE("calibrated", "energy", "slue")});
    for (const ChartKind& kind : chartCatalogue()) {
        CAPTURE(kind.name, analysis.method().name);
        const Chart chart = kind.make({analysis}, {});
        CHECK(chart.spots.empty() == !chart.whyEmpty.empty());
        for (const ChartSeries& series : chart.series)
            CHECK(std::ranges::all_of(series.points, [](Point point) { return std::isfinite(point.x + point.y); }));
        Rows rows;
        for (const ChartSpot& spot : chart.spots) rows.insert(rows.end(), spot.rows.begin(), spot.rows.end());
        CHECK(std::set(rows.begin(), rows.end()).size() == rows.size());
    }
}

TEST_CASE("a sweep's points are the analyses that its spots stand for") {
    const TemporaryFolder folder;
    const Analysis analysis = analyseSpec(cloudSpec(folder));
    const Chart sweep = findChart("sweep-q").make({analysis}, {});
    const Settings settings = sweep.spots.at(3).settings.value();
    CHECK(settings.parametersOf("pcbs").at("q") == sweep.series[0].points[3].x);
    CHECK(analyse(analysis.study, settings).evaluation.scores.ada == sweep.series[0].points[3].y);

    StudySpec spec = colourSpec(folder);
    const Chart attack = findChart("sweep-attack").make({analyseSpec(spec, {.method = "msp"})}, {});
    spec.attack = attack.spots.back().attack.value();
    const Evaluation attacked = analyseSpec(spec, {.method = "msp"}).evaluation;
    CHECK(attack.series[0].points.back().y == near(attacked.accuracy.value()));
    CHECK(attack.series[2].points.back().y == near(attacked.entropy.value()));
    CHECK(attack.series[2].points.back().y > attack.series[2].points.front().y);
}

}  // namespace beliefscope::test
