#include "core/project/tools_json.h"

#include "core/project/spec_json.h"
#include "core/study/settings_json.h"

namespace beliefscope {

Json toJson(const SavedFusion& fusion) {
    Json json{{"demo", fusion.spec.isDemo},
              {"frame_file", nameJson(fusion.spec.frameFile)},
              {"parameters", fusion.settings.parameters}};
    for (const StudySpec& member : fusion.spec.members) json["models"].push_back(toJson(member));
    for (const auto& [model, className, fine] : fusion.settings.refinements) {
        Json entry{{"model", nameJson(model)}, {"class", nameJson(className)}};
        for (const std::string& name : fine) entry["fine"].push_back(nameJson(name));
        json["frame"].push_back(entry);
    }
    return json;
}

SavedFusion fusionFrom(const Json& json) {
    SavedFusion fusion{{.isDemo = json.value("demo", false), .frameFile = nameFrom(json.value("frame_file", Json("")))},
                       {.parameters = parametersFrom(fusionParameters(), json.value("parameters", Json::object()))}};
    for (const Json& member : json.value("models", Json::array())) fusion.spec.members.push_back(specFrom(member));
    for (const Json& entry : json.value("frame", Json::array())) {
        Refinement refinement{nameFrom(entry.at("model")), nameFrom(entry.at("class"))};
        for (const Json& name : entry.value("fine", Json::array())) refinement.fine.push_back(nameFrom(name));
        fusion.settings.refinements.push_back(refinement);
    }
    return fusion;
}

Json toJson(const SavedClusters& clusters) {
    Json json{{"unknown", clusters.isOfUnknown},
              {"method", clusters.settings.method},
              {"count", clusters.settings.clusters},
              {"parameters", clusters.settings.parameters},
              {"seed", clusters.settings.seed}};
    for (const auto& [first, second, isMust] : clusters.links)
        json["links"].push_back({{"first", nameJson(first)}, {"second", nameJson(second)}, {"must", isMust}});
    return json;
}

SavedClusters clustersFrom(const Json& json) {
    const ClusterMethod& method = findClusterMethod(json.at("method").get<std::string>());
    SavedClusters clusters{json.value("unknown", false),
                           {.method = method.name,
                            .clusters = std::clamp(json.value("count", 2), 2, kMostClusters),
                            .parameters = parametersFrom(method.parameters, json.value("parameters", Json::object())),
                            .seed = json.value("seed", std::uint64_t{0})}};
    for (const Json& link : json.value("links", Json::array()))
        clusters.links.push_back({nameFrom(link.at("first")), nameFrom(link.at("second")), link.value("must", true)});
    return clusters;
}

}  // namespace beliefscope
