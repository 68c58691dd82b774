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
    const Outputs under = map.layout->plane.outputsAt(map.layout->positions.select(rows));
    const bool isTable = !analysis.study->hasLogits() && !rows.empty();
    const Beliefs beliefs = isTable ? assessAll(*analysis.run->fitted, under, job).beliefs : Beliefs();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const int top = isTable ? beliefs.bestClass(i, beliefs.support(i)) : argmax(under.logits.row(i));
        agreement.topClass.count(top == analysis.topClass(rows[i]));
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

std::vector<float> narrowedToFloat(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

}  // namespace

StudyMap buildMap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const MapLayout> layout,
                  const MapLayer& layer, const Job& job) {
    StudyMap map{std::move(analysis), std::move(layout), layer};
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

std::string describeAgreement(const StudyMap& map) {
    const Accuracy& topClass = map.agreement.topClass;
    const std::optional<double> share = topClass.share();
    if (!share) return "It has too few samples to measure its agreement.";
    return fmt::format("Agreement: {:.1f}% of {} {}samples lie on their own top class.", 100 * *share,
                       topClass.labelled, map.layout->isExact() ? "" : "unseen ");
}

std::string describeSetAgreement(const StudyMap& map) {
    const Accuracy& decidedSet = map.agreement.decidedSet;
    const std::optional<double> share = decidedSet.share();
    if (!share) return {};
    return fmt::format("Of the {} that {} gave more than one class, {:.0f}% lie on their own set.", decidedSet.labelled,
                       map.analysis->method().title, 100 * *share);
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
