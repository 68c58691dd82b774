#pragma once

#include "core/belief/class_set.h"
#include "core/study/study.h"

namespace beliefscope {

/// What the plane of a map is coloured by.
struct MapLayer {
    enum class Kind {
        Decided,
        Possibility,  ///< the possibility of the one class in `classes`
        Mass,         ///< the mass of the set `classes`
        Logit,        ///< the logit of the one class in `classes`
        Uncertainty,  ///< the decision's uncertainty, which the reject threshold applies to
        Novelty,      ///< the method's out-of-domain score
        Conflict,     ///< the conflict among the pieces of evidence that the method combined
        Score,        ///< the score of the method named in `method`
    };

    Kind kind = Kind::Decided;
    ClassSet classes;
    std::string method;

    bool operator==(const MapLayer&) const = default;
};

/// Parses "decided", "possibility:cat", "mass:cat,dog", "mass:unknown", "mass:anything", "logit:cat", "uncertainty",
/// "novelty", "conflict", or the name of a score method. Throws UsageError for anything else.
MapLayer parseLayer(std::string_view text, const std::vector<std::string>& classNames);

/// Parses a comma-separated list of class names, or of class numbers counted from 1. Throws UsageError.
std::vector<int> parseClasses(std::string_view text, const std::vector<std::string>& classNames);

/// Returns the layer's title, such as "possibility of cat".
std::string titleOf(const MapLayer& layer, const Study& study);

}  // namespace beliefscope
