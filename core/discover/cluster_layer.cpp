#include "core/discover/cluster_layer.h"

namespace beliefscope {

ClusterLayer parseClusterLayer(std::string_view text) {
    const std::vector<std::string_view> kinds = split(kNames<ClusterLayer::Kind>, '|');
    const std::vector<std::string_view> parts = split(text, ':');
    const auto kind = std::ranges::find(kinds, parts.front());
    ClusterLayer layer{kind == kinds.end() ? ClusterLayer::Kind::Rough
                                           : static_cast<ClusterLayer::Kind>(kind - kinds.begin())};
    bool isSound = kind != kinds.end() && parts.size() == (layer.hasValues() ? 2 : 1);
    if (isSound && layer.hasValues() && parts[1] != "none") {
        std::vector<int> clusters;
        for (const std::string_view number : split(parts[1], ','))
            clusters.push_back(parseNumber<int>(trimmed(number)).value_or(0) - 1);
        layer.set = ClassSet(clusters);
        isSound = layer.set.classes().front() >= 0;
    }
    if (isSound && (!layer.hasValues() || layer.kind == ClusterLayer::Kind::Mass || layer.set.size() == 1))
        return layer;
    throw UsageError("it takes rough, hard, fuzzy:1, possibility:1, mass:1,2, mass:none, classes or shepard, not \"" +
                     std::string(text) + "\"");
}

std::vector<float> valuesOf(const ClusterLayer& layer, const CredalPartition& partition) {
    std::vector<float> values(partition.size());
    const auto column = static_cast<std::size_t>(std::ranges::find(partition.sets, layer.set) - partition.sets.begin());
    if (!layer.hasValues() || column == partition.sets.size()) return values;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (layer.kind == ClusterLayer::Kind::Mass) {
            values[i] = static_cast<float>(partition.masses(i, column));
            continue;
        }
        const int k = layer.set.classes().front();
        values[i] = static_cast<float>(layer.kind == ClusterLayer::Kind::Fuzzy ? partition.fuzzy(i)[k]
                                                                               : partition.support(i).plausibility[k]);
    }
    return values;
}

}  // namespace beliefscope
