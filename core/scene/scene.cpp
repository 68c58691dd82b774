#include "core/scene/scene.h"

#include <fmt/core.h>

#include "core/base/named.h"
#include "core/fuse/model_masses.h"
#include "core/methods/catalogue.h"
#include "core/run/demos.h"
#include "core/workbench/charts.h"

namespace beliefscope {
namespace {

using Text = std::string_view;

template <class Number>
Number numberIn(Text text, Range<Number> range) {
    const auto [least, most] = range;
    const auto number = parseNumber<Number>(trimmed(text));
    if (number && *number >= least && *number <= most) return *number;
    throw UsageError(fmt::format("it takes a {}number from {} to {}, not \"{}\"",
                                 std::is_integral_v<Number> ? "whole " : "", least, most, text));
}

bool yesOrNo(Text text) {
    return parseWord<bool>(text, "no|yes");
}

Point pointIn(Text text) {
    const std::vector<Text> parts = split(text, ',');
    if (parts.size() != 2) throw UsageError(fmt::format("it takes a point such as 2,-1.5, not \"{}\"", text));
    return {numberIn<double>(parts[0], {-1e9, 1e9}), numberIn<double>(parts[1], {-1e9, 1e9})};
}

std::vector<std::string> threeSamples(Text text) {
    std::vector<std::string> ids;
    for (const Text id : split(text, ',')) ids.emplace_back(trimmed(id));
    if (ids.size() != 3) throw UsageError("it takes three samples, with commas between them");
    return ids;
}

std::string readingIn(Text text) {
    std::string names = "masses";
    for (const Method* method : logitReadings()) names += '|' + method->name;
    parseWord<int>(text, names);
    return std::string(text);
}

void useExample(Scene& scene, Text name) {
    const ClusterExample& example = findNamed(clusterExamples(), name, "example");
    scene.cluster = {.example = example.name, .settings = example.settings};
    scene.sample.clear();
    scene.probe.reset();
}

void show(Scene& scene, Text text) {
    std::string names(kNames<Scene::Page>);
    for (const Demo& demo : demoCatalogue()) names += '|' + demo.name;
    scene = {.page = std::min(parseWord<Scene::Page>(text, names), Scene::Page::Study)};
    if (scene.page != Scene::Page::Study) return;
    scene.demo = text;
    scene.group = Group::All;
    scene.settings = initialSettings({.demo = scene.demo});
}

/// A goal replaces any earlier one.
void setGoal(Scene& scene, Text text) {
    scene.settings.dropGoals();
    if (text != "none") scene.settings.assignGoal(text);
}

/// The pages that a setting applies to.
enum Pages {
    OnPlayground = 1,
    OnCalculator = 2,
    OnFuse = 4,
    OnCluster = 8,
    OnStudy = 16,
    OnMaps = OnPlayground | OnStudy,
    OnAll = 31
};

struct Key {
    std::string name;
    int pages;
    void (*assign)(Scene&, Text);
};

const std::vector<Key>& keys() {
    static const std::vector<Key> all{
        {"show", OnAll, show},
        {"method", OnMaps, [](Scene& scene, Text text) { scene.settings.method = findMethod(text).name; }},
        {"rule", OnMaps, [](Scene& scene, Text text) { scene.settings.rule = findRule(text).name; }},
        {"set", OnMaps, [](Scene& scene, Text text) { scene.settings.assign(text); }},

        {"goal", OnStudy, setGoal},
        {"by-class", OnStudy, [](Scene& scene, Text text) { scene.settings.isByClass = yesOrNo(text); }},
        {"pass", OnStudy, [](Scene& scene, Text text) { scene.settings.passClasses.emplace_back(text); }},
        {"space", OnStudy, [](Scene& scene, Text text) { scene.map.space = parseWord<MapSpace>(text); }},
        {"layer", OnMaps, [](Scene& scene, Text text) { scene.map.layer = text; }},
        {"only", OnStudy, [](Scene& scene, Text text) { scene.map.only = text; }},
        {"through", OnStudy, [](Scene& scene, Text text) { scene.map.through = threeSamples(text); }},
        {"compare", OnStudy,
         [](Scene& scene, Text text) { scene.map.compare = text == "none" ? "" : findMethod(text).name; }},
        {"zoom", OnMaps,
         [](Scene& scene, Text text) {
             scene.map.zoom = numberIn<double>(text, {0.01, 1000});
         }},
        {"centre", OnMaps, [](Scene& scene, Text text) { scene.map.centre = pointIn(text); }},
        {"contours", OnMaps, [](Scene& scene, Text text) { scene.map.contours = yesOrNo(text); }},
        {"samples", OnMaps, [](Scene& scene, Text text) { scene.map.samples = parseWord<SampleStyle>(text); }},

        {"tab", OnStudy,
         [](Scene& scene, Text text) {
             parseWord<int>(text, kStudyTabs);
             scene.tab = text;
         }},
        {"plot", OnStudy, [](Scene& scene, Text text) { scene.plot = text == "reject" ? "" : findChart(text).name; }},
        {"overlay", OnStudy, [](Scene& scene, Text text) { scene.overlay = parseWord<OverlayKind>(text); }},
        {"group", OnStudy, [](Scene& scene, Text text) { scene.group = parseWord<Group>(text); }},
        {"sample", OnStudy | OnFuse | OnCluster,
         [](Scene& scene, Text text) { scene.sample = text == "none" ? "" : text; }},
        {"reject", OnStudy,
         [](Scene& scene, Text text) {
             scene.rejectShare = numberIn<double>(text, {0, 0.99});
         }},

        {"data", OnPlayground, [](Scene& scene, Text text) { scene.data.use(findDataset(text).name); }},
        {"table", OnPlayground, [](Scene& scene, Text text) { scene.data.use("table", text); }},
        {"across", OnPlayground, [](Scene& scene, Text text) { scene.data.across = text; }},
        {"up", OnPlayground, [](Scene& scene, Text text) { scene.data.up = text; }},
        {"classes", OnPlayground, [](Scene& scene, Text text) { scene.data.classCount = numberIn(text, kClassRange); }},
        {"points", OnPlayground,
         [](Scene& scene, Text text) { scene.data.pointsPerClass = numberIn(text, kPointsRange); }},
        {"noise", OnPlayground, [](Scene& scene, Text text) { scene.data.noise = numberIn(text, kNoiseRange); }},
        {"outliers", OnPlayground,
         [](Scene& scene, Text text) { scene.data.outliers = numberIn(text, kOutlierRange); }},
        {"seed", OnMaps, [](Scene& scene, Text text) { scene.data.seed = numberIn(text, kSeedRange); }},
        {"layers", OnPlayground, [](Scene& scene, Text text) { scene.network.layers = numberIn(text, kLayerRange); }},
        {"width", OnPlayground, [](Scene& scene, Text text) { scene.network.width = numberIn(text, kWidthRange); }},
        {"prototypes", OnPlayground,
         [](Scene& scene, Text text) {
             const NetworkRecipe before = scene.network;
             scene.network.prototypes = text == "none" ? 0 : numberIn(text, kPrototypeRange);
             scene.settings.method = methodAfterChange(before, scene.network, scene.settings.method);
         }},
        {"loss", OnMaps,
         [](Scene& scene, Text text) { scene.network.loss = parseWord<Loss>(text, kSoftmaxLossNames); }},
        {"steps", OnPlayground,
         [](Scene& scene, Text text) {
             scene.steps = numberIn<int>(text, {0, LiveNetwork::kMostSteps});
         }},
        {"play", OnPlayground, [](Scene& scene, Text text) { scene.plays = yesOrNo(text); }},
        {"probe", OnPlayground | OnCluster, [](Scene& scene, Text text) { scene.probe = pointIn(text); }},

        {"names", OnCalculator, [](Scene& scene, Text text) { scene.calculator.classNames = text; }},
        {"first", OnCalculator, [](Scene& scene, Text text) { scene.calculator.sources[0].text = text; }},
        {"second", OnCalculator,
         [](Scene& scene, Text text) { scene.calculator.sources[1].text = text == "none" ? "" : text; }},
        {"first-as", OnCalculator,
         [](Scene& scene, Text text) { scene.calculator.sources[0].reading = readingIn(text); }},
        {"second-as", OnCalculator,
         [](Scene& scene, Text text) { scene.calculator.sources[1].reading = readingIn(text); }},
        {"set", OnFuse,
         [](Scene& scene, Text text) { assignValue(fusionParameters(), text, "the fusion", scene.fuse.parameters); }},
        {"compare", OnFuse, [](Scene& scene, Text text) { scene.fuse.compares = yesOrNo(text); }},
        {"data", OnCluster, useExample},
        {"table", OnCluster, [](Scene& scene, Text text) { scene.cluster = {.table = text, .settings = {}}; }},
        {"method", OnCluster,
         [](Scene& scene, Text text) {
             scene.cluster.settings = {findClusterMethod(text).name, scene.cluster.settings.clusters};
         }},
        {"clusters", OnCluster,
         [](Scene& scene, Text text) {
             scene.cluster.settings.clusters = numberIn<int>(text, {2, kMostClusters});
         }},
        {"set", OnCluster,
         [](Scene& scene, Text text) {
             ClusterSettings& settings = scene.cluster.settings;
             assignValue(findClusterMethod(settings.method).parameters, text, settings.method, settings.parameters);
         }},
        {"layer", OnCluster, [](Scene& scene, Text text) { scene.cluster.layer = parseClusterLayer(text); }},
        {"seed", OnCluster, [](Scene& scene, Text text) { scene.cluster.settings.seed = numberIn(text, kSeedRange); }},
    };
    return all;
}

}  // namespace

void Scene::assign(std::string_view key, std::string_view value) {
    const auto index = static_cast<std::size_t>(page);
    const auto found = std::ranges::find_if(
        keys(), [&](const Key& one) { return one.name == key && (one.pages & (1 << index)) != 0; });
    if (std::ranges::count(keys(), key, &Key::name) == 0) {
        std::vector<Key> own = keys();
        std::erase_if(own, [&](const Key& one) { return (one.pages & (1 << index)) == 0; });
        findNamed(own, key, "setting");
    }
    try {
        if (found == keys().end())
            throw UsageError(std::string("it is no setting of ") +
                             std::array{"the playground", "the calculator", "Fuse", "Cluster", "a study"}.at(index));
        if (trimmed(value).empty()) throw UsageError("it has no value");
        found->assign(*this, trimmed(value));
    } catch (const UsageError& error) {
        throw UsageError(std::string(key) + ": " + error.what());
    }
}

std::string methodAfterChange(const NetworkRecipe& before, const NetworkRecipe& after, const std::string& method) {
    if (after.prototypes > 0) return before.prototypes > 0 ? method : "ds";
    return findMethod(method).needs.prototypes ? Scene().settings.method : method;
}

Collection collectionOf(const ClusterScene& scene, const Job& job) {
    return scene.table.empty() ? findNamed(clusterExamples(), scene.example, "example").open()
                               : openCollection({.data = scene.table}, job);
}

StudySpec specOf(const Scene& scene) {
    return {.demo = scene.demo, .demoLoss = scene.network.loss, .seed = scene.data.seed};
}

}  // namespace beliefscope
