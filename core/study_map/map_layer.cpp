#include "core/study_map/map_layer.h"

#include "core/analysis/explanation.h"
#include "core/methods/catalogue.h"

namespace beliefscope {
namespace {

using Kind = MapLayer::Kind;

std::optional<int> findClass(std::string_view name, const std::vector<std::string>& classNames) {
    const auto found = std::find(classNames.begin(), classNames.end(), name);
    if (found != classNames.end()) return static_cast<int>(found - classNames.begin());
    const int number = parseNumber<int>(name).value_or(0);
    return number >= 1 && number <= std::ssize(classNames) ? std::optional(number - 1) : std::nullopt;
}

int parseClass(std::string_view name, const std::vector<std::string>& classNames) {
    if (const auto index = findClass(trimmed(name), classNames)) return *index;
    throw UsageError("there is no class named \"" + std::string(trimmed(name)) + "\"; choose " +
                     listInWords(classNames, "or") + ", or a number from 1");
}

ClassSet parseSet(std::string_view text, const std::vector<std::string>& classNames) {
    if (!findClass(text, classNames) && text == "unknown") return {};
    if (!findClass(text, classNames) && text == "anything") return ClassSet::all(static_cast<int>(classNames.size()));
    return ClassSet(parseClasses(text, classNames));
}

}  // namespace

std::vector<int> parseClasses(std::string_view text, const std::vector<std::string>& classNames) {
    if (const auto whole = findClass(trimmed(text), classNames)) return {*whole};  // a name may hold commas
    std::vector<int> classes;
    for (const std::string_view name : split(text, ',')) {
        const int index = parseClass(name, classNames);
        if (!contains(classes, index)) classes.push_back(index);
    }
    return classes;
}

MapLayer parseLayer(std::string_view text, const std::vector<std::string>& classNames) {
    const std::size_t colon = text.find(':');
    const std::string_view kind = trimmed(text.substr(0, colon));
    const std::string_view of = colon == std::string_view::npos ? "" : trimmed(text.substr(colon + 1));
    if (kind == "possibility") return {Kind::Possibility, {parseClass(of, classNames)}};
    if (kind == "logit") return {Kind::Logit, {parseClass(of, classNames)}};
    if (kind == "mass" && !of.empty()) return {Kind::Mass, parseSet(of, classNames)};
    if (text == "decided") return {};
    if (text == "uncertainty") return {Kind::Uncertainty};
    if (text == "novelty") return {Kind::Novelty};
    if (text == "conflict") return {Kind::Conflict};
    std::vector<std::string> names{"decided",     "possibility:CLASS", "mass:SET", "logit:CLASS",
                                   "uncertainty", "novelty",           "conflict"};
    for (const Method& method : methodCatalogue()) {
        if (method.kind != MethodKind::Score || method.passes) continue;
        if (text == method.name) return {.kind = Kind::Score, .method = method.name};
        names.push_back(method.name);
    }
    throw UsageError("there is no layer \"" + std::string(text) + "\"; choose " +
                     listInWords(names, "or", names.size()));
}

std::string titleOf(const MapLayer& layer, const Study& study) {
    const std::string of = nameOfSet(study, layer.classes.classes());
    switch (layer.kind) {
        case Kind::Possibility: return "possibility of " + of;
        case Kind::Mass: return "mass of " + of;
        case Kind::Logit: return "logit of " + of;
        case Kind::Uncertainty: return "uncertainty";
        case Kind::Novelty: return "novelty";
        case Kind::Conflict: return "conflict";
        case Kind::Score: return "uncertainty by " + findMethod(layer.method).title;
        case Kind::Decided: break;
    }
    return "decided set";
}

}  // namespace beliefscope
