#pragma once

// Private to core. MODEL.json lists a DS layer under "prototypes".
#include "core/io/json.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

inline PrototypeLayer::Prototype prototypeFrom(const Json& entry, int classCount) {
    PrototypeLayer::Prototype prototype{entry.at("strength").get<double>(), entry.at("sharpness").get<double>()};
    bool isSound = prototype.strength >= 0 && prototype.strength < 1 && prototype.sharpness >= 0;
    for (const auto& [k, share] : entry.at("memberships").get<std::vector<std::pair<int, double>>>()) {
        prototype.memberships.push_back({k, share});
        isSound = isSound && k >= 0 && k < classCount && share >= 0 && share <= 1;
    }
    if (isSound && !prototype.memberships.empty()) return prototype;
    throw UsageError(
        "a prototype takes a strength below 1, a sharpness from 0, and memberships of its classes from 0 to 1");
}

inline std::shared_ptr<const PrototypeLayer> prototypesIn(const Json& json) {
    if (!has(json, "prototypes") || json["prototypes"].empty()) return nullptr;
    PrototypeLayer layer{.classCount = static_cast<int>(json.at("classes").size())};
    for (const Json& entry : json["prototypes"]) {
        const auto position = entry.at("position").get<std::vector<double>>();
        if (!layer.prototypes.empty() && position.size() != layer.positions.columns())
            throw UsageError("its prototypes' positions differ in length");
        layer.positions.appendRow(position);
        layer.prototypes.push_back(prototypeFrom(entry, layer.classCount));
    }
    layer.scales.assign(layer.positions.columns(), 1);
    return std::make_shared<const PrototypeLayer>(std::move(layer));
}

inline void addPrototypes(Json& json, const PrototypeLayer& layer) {
    for (std::size_t i = 0; i < layer.prototypes.size(); ++i) {
        const auto& prototype = layer.prototypes[i];
        Json memberships = Json::array();
        for (const auto [k, share] : prototype.memberships) memberships.push_back({k, share});
        json["prototypes"].push_back(
            {{"position", std::vector(layer.positions.row(i).begin(), layer.positions.row(i).end())},
             {"strength", prototype.strength},
             {"sharpness", prototype.sharpness},
             {"memberships", memberships}});
    }
}

}  // namespace beliefscope
