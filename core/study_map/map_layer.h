#pragma once

#include "core/belief/class_set.h"
#include "core/study/study.h"

namespace beliefscope {

/// What the plane of a map is coloured by.
struct MapLayer {
    enum class Kind {
        Decided,
        Possibility,  ///< of the one class in `classes`
        Mass,         ///< of the set `classes`
        Logit,        ///< of the one class in `classes`
        Uncertainty,  ///< of the decision, as the reject threshold takes it
        Novelty,      ///< the method's out-of-domain score
        Conflict,     ///< among the evidence that the method combined
        Score,        ///< of the catalogue's method `method`
    };

    Kind kind = Kind::Decided;
    ClassSet classes;
    std::string method;

    bool operator==(const MapLayer&) const = default;
};

/// "decided", "possibility:cat", "mass:cat,dog", "mass:unknown", "mass:anything", "logit:cat", "uncertainty",
/// "novelty", "conflict", or the name of a score method. Throws UsageError.
MapLayer parseLayer(std::string_view text, const std::vector<std::string>& classNames);

/// Class names or numbers from 1, parted by commas. Throws UsageError.
std::vector<int> parseClasses(std::string_view text, const std::vector<std::string>& classNames);

/// Such as "possibility of cat".
std::string titleOf(const MapLayer& layer, const Study& study);

}  // namespace beliefscope
