#pragma once

#include "core/discover/findings.h"

namespace beliefscope {

/// What the drawing of a clustering shows.
struct ClusterLayer {
    enum class Kind {
        Rough,
        Hard,
        Fuzzy,        ///< the membership of the one cluster in `set`
        Possibility,  ///< the plausibility of one cluster
        Mass,         ///< of the focal set `set`
        Classes,      ///< the known ones
        Shepard,
    };
    Kind kind = Kind::Rough;
    ClassSet set;

    bool hasValues() const { return kind == Kind::Fuzzy || kind == Kind::Possibility || kind == Kind::Mass; }
    bool operator==(const ClusterLayer&) const = default;
};
template <>
inline constexpr std::string_view kNames<ClusterLayer::Kind> = "rough|hard|fuzzy|possibility|mass|classes|shepard";

/// Reads "rough", "hard", "fuzzy:1", "possibility:1", "mass:1,2", "mass:none", "classes" or "shepard". Throws
/// UsageError.
ClusterLayer parseClusterLayer(std::string_view text);

/// Returns each object's value from 0 to 1. It is 0 for a set or cluster that the partition does not have.
std::vector<float> valuesOf(const ClusterLayer& layer, const CredalPartition& partition);

}  // namespace beliefscope
