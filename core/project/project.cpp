#include "core/project/project.h"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include "core/base/files.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/text_file.h"
#include "core/run/demos.h"
#include "core/study/options.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace fs = std::filesystem;
namespace {

constexpr const char* kFormat = "beliefscope-project";
constexpr int kVersion = 1;

/// A file's name need not be UTF-8, as JSON must; such a one is kept as its bytes.
Json nameJson(const std::string& name) {
    return utf8::is_valid(name) ? Json(name) : Json(std::vector<std::uint8_t>(name.begin(), name.end()));
}

std::string nameFrom(const Json& json) {
    if (!json.is_array()) return json.get<std::string>();
    const auto bytes = json.get<std::vector<std::uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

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

Json toJson(const Marks& marks) {
    Json list = Json::array();
    for (const auto& [key, mark] : marks) {
        Json& entry = list.emplace_back(Json{{"sample", nameJson(key)}, {"tags", mark.tags}});
        if (!mark.correctedLabel.empty()) entry["label"] = nameJson(mark.correctedLabel);
    }
    return list;
}

Marks marksFrom(const Json& list) {
    Marks marks;
    for (const Json& entry : list)
        marks[nameFrom(entry.at("sample"))] = {entry.value("tags", std::set<std::string>()),
                                               nameFrom(entry.value("label", Json("")))};
    return marks;
}

Json toJson(const Filter& filter) {
    Json json{{"group", wordFor(filter.group)},
              {"order", wordFor(filter.order)},
              {"search", filter.search},
              {"columns", filter.categories}};
    if (filter.classIndex) json["class"] = *filter.classIndex;
    if (filter.set) json["set"] = *filter.set;
    if (filter.decided) json["decided"] = filter.decided->toVector();
    if (filter.tag) json["tag"] = *filter.tag;
    return json;
}

Filter filterFrom(const Json& json) {
    Filter filter{.group = choiceIn<Group>(json, "group").value_or(Group::All),
                  .order = choiceIn<Order>(json, "order").value_or(Order::MostUncertain),
                  .search = json.value("search", ""),
                  .categories = json.value("columns", std::map<std::string, std::string>())};
    if (has(json, "class")) filter.classIndex = json["class"].get<int>();
    if (has(json, "set")) filter.set = json["set"].get<std::size_t>();
    if (has(json, "decided")) filter.decided = ClassSet(json["decided"].get<std::vector<int>>());
    if (has(json, "tag")) filter.tag = json["tag"].get<std::string>();
    return filter;
}

Json toJson(const SavedView& view) {
    return {{"tab", view.tab},
            {"filter", view.filter ? toJson(*view.filter) : Json()},
            {"selected", nameJson(view.selected)},
            {"pinned", nameJson(view.pinned)}};
}

SavedView viewFrom(const Json& json) {
    return {json.value("tab", ""), has(json, "filter") ? std::optional(filterFrom(json["filter"])) : std::nullopt,
            nameFrom(json.value("selected", Json(""))), nameFrom(json.value("pinned", Json("")))};
}

/// With links resolved, so that ".." leads where the system would take it.
fs::path realFolderOf(const fs::path& file) {
    std::error_code unreadable;
    return fs::weakly_canonical(fs::absolute(file).parent_path(), unreadable);
}

fs::path found(const fs::path& stored, const fs::path& folder, const fs::path& savedIn) {
    const fs::path here = (folder / stored).lexically_normal();
    const fs::path there = (savedIn / stored).lexically_normal();
    return !isThere(here) && there.is_absolute() && isThere(there) ? there : here;
}

Project projectFrom(const Json& json, const fs::path& file) {
    if (!json.is_object() || json.value("format", "") != kFormat) throw UsageError("this is not a BeliefScope project");
    if (json.at("version").get<int>() > kVersion) {
        throw UsageError(fmt::format("a later BeliefScope saved it, in format {}; this one reads formats up to {}",
                                     json["version"].get<int>(), kVersion));
    }
    const Json settings = json.value("settings", Json::object());
    Project project{fs::absolute(file),
                    specFrom(json.at("study")),
                    settingsFrom(settings),
                    std::clamp(settings.value("reject", 0.0), 0.0, 1.0),
                    marksFrom(json.value("marks", Json::array())),
                    viewFrom(json.value("view", Json::object()))};
    const fs::path savedIn = nameFrom(json.value("saved_in", Json("")));
    if (savedIn.is_absolute()) project.savedAs = savedIn / file.filename();
    for (fs::path* path : pathsOf(project.spec)) *path = found(*path, realFolderOf(file), savedIn);
    return project;
}

}  // namespace

bool hasUnsavedWork(const Project& project) {
    const StudySpec& spec = project.spec;
    return project.isChanged && (!project.file.empty() || project.settings.needsCalibration() ||
                                 !spec.moreModels.empty() || !spec.referenceSamples.empty() || !spec.fit.empty());
}

Project readProject(const fs::path& file) {
    const std::string text = readText(file, 1024);
    if (!trimmed(text).starts_with('{')) throw InputError(file, "this is not a BeliefScope project");
    return readJson(file, text, [&](const Json& json) { return projectFrom(json, file); });
}

void writeProject(const fs::path& file, const Project& project) {
    const fs::path folder = realFolderOf(file);
    StudySpec spec = project.spec;
    for (fs::path* path : pathsOf(spec)) {
        if (!path->has_filename()) *path = path->parent_path();
        *path = (realFolderOf(*path) / path->filename()).lexically_normal().lexically_proximate(folder);
    }
    Json settings = settingsJson(project.settings);
    settings["reject"] = project.rejectShare;
    const Json json{{"format", kFormat},           {"version", kVersion},  {"saved_in", nameJson(folder)},
                    {"study", toJson(spec)},       {"settings", settings}, {"marks", toJson(project.marks)},
                    {"view", toJson(project.view)}};
    writeFile(file, json.dump(2) + "\n");
}

}  // namespace beliefscope
