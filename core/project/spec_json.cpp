#include "core/project/spec_json.h"

#include "core/io/images/preprocessing_json.h"
#include "core/run/demos.h"
#include "core/study/options.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace {

/// Returns an option's value as JSON, or null if it is not set.
template <class Value>
Json valueJson(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return value;
    } else if constexpr (std::is_enum_v<Value>) {
        return wordFor(value);
    } else if constexpr (std::is_convertible_v<Value, std::string>) {
        return value.empty() ? Json() : nameJson(value);
    } else if constexpr (std::ranges::range<Value>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(valueJson(item));
        return list;
    } else if constexpr (std::is_same_v<Value, Device>) {
        return value.name();
    } else {
        return value ? valueJson(*value) : Json();
    }
}

template <class Value>
void readValue(const Json& json, Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        value = json.get<Value>();
    } else if constexpr (std::is_enum_v<Value>) {
        value = parseWord<Value>(json.get<std::string>());
    } else if constexpr (std::is_convertible_v<Value, std::string>) {
        value = nameFrom(json);
    } else if constexpr (std::ranges::range<Value>) {
        for (const Json& item : json) readValue(item, value.emplace_back());
    } else if constexpr (std::is_same_v<Value, Device>) {
        value = Device::parse(json.get<std::string>());
    } else {
        readValue(json, value.emplace());
    }
}

}  // namespace

Json toJson(StudySpec spec) {
    Json json{{"preprocessing", toJson(spec.preprocessing)}, {"label_corrections", Json::array()}};
    if (!spec.demo.empty()) json["demo"] = spec.demo;
    for (const StudyOption& option : optionsOf(spec)) {
        const Json value = std::visit([](const auto* own) { return valueJson(*own); }, option.value);
        if (option.isSaved && !value.is_null()) json[option.key] = value;
    }
    for (const auto& [name, label] : spec.labelCorrections)
        json["label_corrections"].push_back({{"name", nameJson(name)}, {"class", label}});
    return json;
}

StudySpec specFrom(const Json& json) {
    StudySpec spec{.demo = has(json, "demo") ? findDemo(json["demo"].get<std::string>()).name : "",
                   .preprocessing = preprocessingFrom(json.value("preprocessing", Json::object())),
                   .trust = Trust::Ask};
    for (const StudyOption& option : optionsOf(spec)) {
        if (!option.isSaved || !has(json, option.key.c_str())) continue;
        try {
            std::visit([&](auto* own) { readValue(json[option.key], *own); }, option.value);
        } catch (const UsageError& error) {
            throw UsageError(option.key + ": " + error.what());
        }
    }
    spec.attack = std::clamp(spec.attack, 0.0, 1.0);
    for (const Json& entry : json.value("label_corrections", Json::array()))
        spec.labelCorrections[nameFrom(entry.at("name"))] = entry.at("class").get<int>();
    if (spec.demo.empty() && spec.data.empty()) throw UsageError("it names neither data nor a demo");
    return spec;
}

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
