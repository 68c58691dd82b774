#pragma once

#include "core/study/filter.h"
#include "core/study/map_layout.h"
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

enum class SampleStyle { TrueClass, Verdict, Hidden };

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

/// A state of the window, as a lesson's step or `render --scene` gives it. docs/lessons.md lists the keys.
struct Scene {
    enum class Page { Playground, Calculator, Study };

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

    /// "show" starts again from the defaults. Throws UsageError with what is allowed.
    void assign(std::string_view key, std::string_view value);
};

/// Of the demo that a scene is set in.
StudySpec specOf(const Scene& scene);

}  // namespace beliefscope
