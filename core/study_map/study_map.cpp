#include "core/study_map/study_map.h"

#include <fmt/core.h>

#include <numbers>

#include "core/base/statistics.h"
#include "core/methods/catalogue.h"

namespace beliefscope {
namespace {

using Kind = MapLayer::Kind;

constexpr std::size_t kMostJudges = 20000;

Agreement measureAgreement(const StudyMap& map, const Job& job) {
    const Analysis& analysis = *map.analysis;
    const Rows rows = subsample(kMostJudges, map.layout->unseen);
    Agreement agreement;
    Rows torn;
    const MapLayout& layout = *map.layout;
    const Matrix<float> points = layout.positions.select(rows);
    const Outputs under = layout.outputsWithout ? layout.outputsWithout(points, rows) : layout.plane.outputsAt(points);
    const bool isTable = !analysis.study->hasLogits() && !rows.empty();
    const Beliefs beliefs = isTable ? assessAll(*analysis.run->fitted, under, job).beliefs : Beliefs();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const int top = isTable ? beliefs.bestClass(i, beliefs.support(i)) : argmax(under.logits.row(i));
        agreement.topClasses.emplace_back(analysis.topClass(rows[i]), top);
        agreement.topClass.count(top == agreement.topClasses.back().first);
        if (analysis.decisions.set(rows[i]).size() > 1) torn.push_back(i);
    }
    if (torn.empty()) return agreement;
    const Outputs underTorn = under.select(torn);
    const Decisions decided = analysis.decide(assessAll(*analysis.run->fitted, underTorn, job), underTorn, job);
    for (std::size_t i = 0; i < torn.size(); ++i)
        agreement.decidedSet.count(ClassSet(decided.set(i)).matches(analysis.decisions.set(rows[torn[i]])));
    return agreement;
}

void findScale(StudyMap& map) {
    if (map.layer.kind == Kind::Decided || map.layer.kind == Kind::Possibility || map.layer.kind == Kind::Mass ||
        map.layer.kind == Kind::Conflict)
        return;
    const std::vector<float> values = layerValues(map, judgePoints(map, Grid{map.layout->view, 20}.centres()));
    std::vector<double> sorted(values.begin(), values.end());
    std::sort(sorted.begin(), sorted.end());
    const double low = quantileOfSorted(sorted, 0.01);
    const double high = std::max(quantileOfSorted(sorted, 0.99), low + 1e-3);
    const double unit = std::pow(10, std::floor(std::log10(high - low) - 0.5));
    map.low = unit * std::floor(low / unit);
    map.high = unit * std::ceil(high / unit);
}

/// Only where the plane is that of the features.
std::vector<PrototypeMark> prototypesOn(const StudyMap& map) {
    const ModelOutputs& model = map.analysis->study->model();
    const PrototypeLayer* layer = map.analysis->run->fitted->prototypes();
    if (layer == nullptr) layer = model.prototypes.get();
    const MapSpace space = map.layout->choice.space;
    if (layer == nullptr ||
        !(space == MapSpace::Feature || (space == MapSpace::Input && model.onPoints.value().network.hidden.empty())))
        return {};
    std::vector<PrototypeMark> marks;
    for (std::size_t i = 0; i < layer->prototypes.size(); ++i) {
        const double radius = std::sqrt(std::numbers::ln2 / std::max(layer->prototypes[i].sharpness, 1e-30));
        const auto corner = [&](double sign) {
            return Point{layer->positions(i, 0) + sign * radius / layer->scales[0],
                         layer->positions(i, 1) + sign * radius / layer->scales[1]};
        };
        marks.push_back({{corner(-1), corner(1)}, layer->prototypes[i].mainClass()});
    }
    return marks;
}

/// Returns the point that has the most others within about a twelfth of the view.
std::optional<Point> thickestOf(const std::vector<Point>& points, const Bounds& view) {
    if (points.empty()) return std::nullopt;
    const auto densities = collect<float>(points, [&](Point point) {
        double sum = 0;
        for (const Point other : points) {
            const Point apart{12 * (point.x - other.x) / view.width(), 12 * (point.y - other.y) / view.height()};
            sum += 1 / (1 + apart.x * apart.x + apart.y * apart.y);
        }
        return static_cast<float>(sum);
    });
    return points[argmax(densities)];
}

std::vector<float> narrowedToFloat(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

}  // namespace

StudyMap buildMap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const MapLayout> layout,
                  const MapLayer& layer, const Job& job) {
    StudyMap map{std::move(analysis), std::move(layout), layer};
    if (!map.analysis) return map;
    map.agreement = measureAgreement(map, job);
    if (layer.kind == Kind::Score) {
        const ParameterValues parameters = map.analysis->settings.parametersOf(layer.method);
        map.scorer = runMethod(*map.analysis->study, findMethod(layer.method), parameters, job,
                               {.repeats = map.analysis->run->plan.repeats})
                         .fitted;
    }
    findScale(map);
    map.prototypes = prototypesOn(map);
    return map;
}

JudgedPoints judgePoints(const StudyMap& map, Matrix<float> points) {
    JudgedPoints judged{map.layout->plane.outputsAt(std::move(points))};
    judged.assessment = map.analysis->run->fitted->assess(judged.outputs);
    judged.decisions = map.analysis->decide(judged.assessment, judged.outputs);
    return judged;
}

Explanation explainPoint(const StudyMap& map, Point point) {
    const JudgedPoints judged = judgePoints(map, asRow(point));
    return explain(*map.analysis, judged.assessment, judged.decisions, 0, kUnlabelled);
}

std::vector<float> layerValues(const StudyMap& map, const JudgedPoints& judged) {
    const auto classes = map.layer.classes.classes();
    const Beliefs& beliefs = judged.assessment.beliefs;
    const auto atEach = [&](const auto& valueAt) {
        std::vector<float> values(beliefs.size());
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(valueAt(i));
        return values;
    };
    switch (map.layer.kind) {
        case Kind::Possibility: return atEach([&](std::size_t i) { return beliefs.plausibility(i, classes.front()); });
        case Kind::Mass: return atEach([&](std::size_t i) { return beliefs.massOf(i, classes); });
        case Kind::Logit:
            if (judged.outputs.classCount() == 0) return atEach([](std::size_t) { return 0.0F; });
            return atEach([&](std::size_t i) { return judged.outputs.logits(i, classes.front()); });
        case Kind::Uncertainty: return narrowedToFloat(judged.decisions.uncertainty());
        case Kind::Novelty: return narrowedToFloat(judged.assessment.noveltyOr(judged.decisions.uncertainty()));
        case Kind::Conflict:  // a method that combines nothing has none
            return atEach([&accord = judged.assessment.accord](std::size_t i) {
                return accord.empty() ? 0 : accord[i].conflict;
            });
        case Kind::Score: return narrowedToFloat(map.scorer->assess(judged.outputs).novelty);
        case Kind::Decided: break;
    }
    return {};
}

Accuracy Agreement::at(const GroupLevel& level) const {
    Accuracy accuracy;
    for (const auto& [own, under] : topClasses) {
        if (level.partOfClass[own] != ClassGroups::kNoGroup)
            accuracy.count(level.partOfClass[own] == level.partOfClass[under]);
    }
    return accuracy;
}

LevelInView levelInView(const StudyMap& map, const Bounds& view) {
    constexpr std::size_t kMostCounted = 1500;
    const MapLayout& layout = *map.layout;
    Rows all;
    std::ranges::copy_if(layout.rows, std::back_inserter(all),
                         [&](std::size_t row) { return view.contains(pointOf(layout.positions, row)); });
    Rows rows;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kMostCounted) rows.push_back(all[i]);
    const auto classes = collect<int>(rows, [&](std::size_t row) { return map.analysis->topClass(row); });
    const Study& study = *map.analysis->study;
    const ClassGroups* groups = study.classGroups();
    LevelInView seen{groups != nullptr ? levelFor(*groups, classes, kMostClassesOnMap)
                                       : levelFor(ClassGroups(study.classes()), classes, kMostClassesOnMap)};
    std::vector<std::vector<Point>> members(seen.level.nodes.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const int part = seen.level.partOfClass[classes[i]]; part != ClassGroups::kNoGroup)
            members[part].push_back(pointOf(layout.positions, rows[i]));
    }
    for (const auto& points : members) seen.middles.push_back(thickestOf(points, view));
    return seen;
}

std::string describeAgreement(const StudyMap& map, const GroupLevel* level) {
    const Accuracy agreeing = level != nullptr ? map.agreement.at(*level) : map.agreement.topClass;
    const std::optional<double> share = agreeing.share();
    constexpr std::size_t kLeastOfLevel = 20;
    if (!share || (level != nullptr && agreeing.labelled < kLeastOfLevel))
        return "It has too few samples to measure its agreement.";
    const char* part = level != nullptr && !level->isOfClasses() ? "group" : "top class";
    if (map.layout->outputsWithout)
        return fmt::format("Agreement: {:.0f}% of {} samples lie where their neighbours alone give the same {}.",
                           100 * *share, agreeing.labelled, part);
    return fmt::format("Agreement: {:.1f}% of {} {}samples lie on their own {}.", 100 * *share, agreeing.labelled,
                       map.layout->isExact() ? "" : "unseen ", part);
}

std::string describeSetAgreement(const StudyMap& map) {
    const Accuracy& decidedSet = map.agreement.decidedSet;
    const std::optional<double> share = decidedSet.share();
    if (!share) return {};
    return fmt::format("Of the {} that {} gave more than one class, {:.0f}% lie on their own set.", decidedSet.labelled,
                       map.analysis->method().title, 100 * *share);
}

std::string describeGroups(const StudyMap& map) {
    const ClassGroups* groups = map.analysis->study->classGroups();
    if (!map.layout->isByGroup() || groups == nullptr) return {};
    constexpr std::array kSources{"WordNet", "your file", "the folders", "the model's weights"};
    return fmt::format("The groups come from {}.", kSources.at(static_cast<std::size_t>(groups->source())));
}

std::string describePasses(const StudyMap& map) {
    return map.analysis->method().passes ? "The plane has no images to run again, so it shows a single pass." : "";
}

std::vector<int> classesAround(const Analysis& analysis, std::size_t row) {
    constexpr std::size_t kLeast = 3;
    constexpr std::size_t kMost = 6;
    const Study& study = *analysis.study;
    const auto decided = analysis.decisions.set(row);
    std::vector<int> classes = analysis.ranking(row);
    std::stable_partition(classes.begin(), classes.end(), [&](int k) { return contains(decided, k); });
    classes.resize(std::min(classes.size(), std::clamp(decided.size(), kLeast, kMost)));
    if (study.label(row) >= 0 && !contains(classes, study.label(row))) classes.push_back(study.label(row));
    return classes;
}

}  // namespace beliefscope
