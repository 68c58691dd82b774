#pragma once

#include "core/analysis/filter.h"
#include "core/discover/cluster_layer.h"
#include "core/discover/examples.h"
#include "core/study_map/map_layout.h"
#include "core/teach/calculator.h"
#include "core/teach/datasets.h"
#include "core/teach/live_network.h"
#include "core/where/overlay.h"

namespace beliefscope {

template <class Number>
struct Range {
    Number least;
    Number most;
};

// The ranges that the playground's controls and a scene's settings allow.
inline constexpr Range<int> kClassRange{2, kMostPlaygroundClasses};
inline constexpr Range<int> kPointsRange{5, 500};
inline constexpr Range<double> kNoiseRange{0, 4};
inline constexpr Range<double> kOutlierRange{0, 0.5};
inline constexpr Range<int> kSeedRange{0, 99999};
inline constexpr Range<int> kLayerRange{0, 4};
inline constexpr Range<int> kWidthRange{2, 128};
inline constexpr Range<int> kPrototypeRange{2, 60};

enum class SampleStyle { TrueClass, Verdict, Hidden };
template <>
inline constexpr std::string_view kNames<SampleStyle> = "class|verdict|none";

/// How a map is set up. Classes and samples are named in words, since the study may not be open yet.
struct MapScene {
    std::optional<MapSpace> space;
    std::string layer = "decided";
    /// The classes to show, or "all". By default all are shown.
    std::string only;
    /// A slice's three samples.
    std::vector<std::string> through;
    /// A second method to show beside the first.
    std::string compare;
    double zoom = 1;
    std::optional<Point> centre;
    /// By default, a study's exact map shows contours and true classes. Any other map shows the samples' verdicts.
    std::optional<bool> contours;
    std::optional<SampleStyle> samples;
};

struct ClusterScene {
    /// The name of an example. It is ignored if there is a table.
    std::string example = clusterExamples().front().name;
    fs::path table;
    ClusterSettings settings = clusterExamples().front().settings;
    ClusterLayer layer;
};

/// The settings of the fusion demo.
struct FuseScene {
    ParameterValues parameters;
    bool compares = false;
};

/// A state of the window, as a lesson's step or `render --scene` gives it. docs/lessons.md lists the keys.
struct Scene {
    enum class Page { Playground, Calculator, Fuse, Cluster, Study };

    Page page = Page::Playground;
    /// The demo that Page::Study shows. If it is empty, the open study is shown.
    std::string demo;
    Settings settings{.method = "pcbs"};
    MapScene map;

    std::string tab;
    /// The plot on the Evaluate page. By default it is the reject curves.
    std::string plot;
    /// Without a group, the filter stays as it is.
    std::optional<Group> group;
    std::string sample;
    /// What the Inspect page and the gallery draw over the images.
    OverlayKind overlay = OverlayKind::None;
    double rejectShare = 0;

    DataRecipe data;
    NetworkRecipe network;
    int steps = 400;
    bool plays = false;
    std::optional<Point> probe;

    CalculatorInput calculator;
    ClusterScene cluster;
    FuseScene fuse;

    /// Sets one key. The key "show" first resets the scene. Throws a UsageError that lists what is allowed.
    void assign(std::string_view key, std::string_view value);
};

/// A study has no name here, since a scene names its demo instead.
template <>
inline constexpr std::string_view kNames<Scene::Page> = "playground|calculator|fuse|cluster";
inline constexpr std::string_view kStudyTabs = "images|map|evaluate|inspect|batch|label";

/// Returns the method to use after the network changes. A network of prototypes has a method of its own, which no other
/// network can use.
std::string methodAfterChange(const NetworkRecipe& before, const NetworkRecipe& after, const std::string& method);

/// Opens the scene's table or example. Throws InputError.
Collection collectionOf(const ClusterScene& scene, const Job& job = {});

/// Returns the spec of the demo that a scene is set in.
StudySpec specOf(const Scene& scene);

}  // namespace beliefscope
