#pragma once

#include "core/analysis/filter.h"
#include "core/base/enum_names.h"
#include "core/discover/cluster_layer.h"
#include "core/discover/examples.h"
#include "core/study_map/map_layout.h"
#include "core/teach/calculator.h"
#include "core/teach/datasets.h"
#include "core/teach/live_network.h"

namespace beliefscope {

template <class Number>
struct Range {
    Number least;
    Number most;
};

// What the playground's controls and a scene's settings allow.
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
    /// The classes to show, or "all"; by default a few where there are many.
    std::string only;
    /// A slice's three samples.
    std::vector<std::string> through;
    /// A second method to stand beside the first.
    std::string compare;
    double zoom = 1;
    std::optional<Point> centre;
    /// By default a study's exact map has contours and true classes, and any other the samples' own verdicts.
    std::optional<bool> contours;
    std::optional<SampleStyle> samples;
};

struct ClusterScene {
    /// An example's name, unless there is a table.
    std::string example = clusterExamples().front().name;
    std::filesystem::path table;
    ClusterSettings settings = clusterExamples().front().settings;
    ClusterLayer layer;
};

/// Of the fusion demo.
struct FuseScene {
    ParameterValues parameters;
    bool compares = false;
};

/// A state of the window, as a lesson's step or `render --scene` gives it. docs/lessons.md lists the keys.
struct Scene {
    enum class Page { Playground, Calculator, Fuse, Cluster, Study };

    Page page = Page::Playground;
    /// For Page::Study. With none, it is the study that is open.
    std::string demo;
    Settings settings{.method = "pcbs"};
    MapScene map;

    std::string tab;
    /// Evaluate's; by default the reject curves.
    std::string plot;
    /// With none, the filter stays as it is.
    std::optional<Group> group;
    std::string sample;
    double rejectShare = 0;

    DataRecipe data;
    NetworkRecipe network;
    int steps = 400;
    bool plays = false;
    std::optional<Point> probe;

    CalculatorInput calculator;
    ClusterScene cluster;
    FuseScene fuse;

    /// "show" starts again from the defaults. Throws UsageError with what is allowed.
    void assign(std::string_view key, std::string_view value);
};

/// A study has no name here, since a scene names its demo instead.
template <>
inline constexpr std::string_view kNames<Scene::Page> = "playground|calculator|fuse|cluster";
inline constexpr std::string_view kStudyTabs = "images|map|evaluate|inspect";

/// A network of prototypes is read by its own masses, which no other network has.
std::string methodAfterChange(const NetworkRecipe& before, const NetworkRecipe& after, const std::string& method);

/// Throws InputError.
Collection collectionOf(const ClusterScene& scene, const Job& job = {});

/// Of the demo that a scene is set in.
StudySpec specOf(const Scene& scene);

}  // namespace beliefscope
