#include "core/project/project.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/io/text_file.h"
#include "core/project/spec_json.h"
#include "core/study/options.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace {

constexpr const char* kFormat = "beliefscope-project";
constexpr int kVersion = 3;

void addLabel(Json& entry, const UserLabel& label) {
    if (label.names.size() == 1) entry["label"] = nameJson(label.names.front());
    for (std::size_t i = 0; label.names.size() > 1 && i < label.names.size(); ++i)
        entry["one_of"].push_back(nameJson(label.names[i]));
    if (label.step > 0) entry["step"] = label.step;
}

UserLabel labelIn(const Json& entry) {
    UserLabel label{collect<std::string>(entry.value("one_of", Json::array()), nameFrom),
                    std::clamp(entry.value("step", 0), 0, 1 << 30)};
    if (has(entry, "label")) label.names = {nameFrom(entry["label"])};
    std::erase(label.names, "");
    return label;
}

Json toJson(const Marks& marks) {
    Json list = Json::array();
    for (const auto& [key, mark] : marks) {
        Json& entry = list.emplace_back(Json{{"sample", nameJson(key)}, {"tags", mark.tags}});
        addLabel(entry, mark.label);
        for (const UserLabel& label : mark.earlier) addLabel(entry["earlier"].emplace_back(Json::object()), label);
    }
    return list;
}

Marks marksFrom(const Json& list) {
    Marks marks;
    for (const Json& entry : list)
        marks[nameFrom(entry.at("sample"))] = {entry.value("tags", std::set<std::string>()), labelIn(entry),
                                               collect<UserLabel>(entry.value("earlier", Json::array()), labelIn)};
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

/// Returns the file's folder with links resolved, so that ".." means what it means to the system.
fs::path realFolderOf(const fs::path& file) {
    std::error_code unreadable;
    return fs::weakly_canonical(fs::absolute(file).parent_path(), unreadable);
}

fs::path found(const fs::path& stored, const fs::path& folder, const fs::path& savedIn) {
    const fs::path here = (folder / stored).lexically_normal();
    const fs::path there = (savedIn / stored).lexically_normal();
    return !isThere(here) && there.is_absolute() && isThere(there) ? there : here;
}

std::vector<fs::path*> pathsIn(Project& project) {
    std::vector<fs::path*> paths = pathsOf(project.spec);
    if (!project.against.empty()) paths.push_back(&project.against);
    if (!project.fusion) return paths;
    PanelSpec& panel = project.fusion->spec;
    for (StudySpec& member : panel.members) std::ranges::copy(pathsOf(member), std::back_inserter(paths));
    if (!panel.frameFile.empty()) paths.push_back(&panel.frameFile);
    return paths;
}

Project projectFrom(const Json& json, const fs::path& file) {
    if (!json.is_object() || json.value("format", "") != kFormat) throw UsageError("this is not a BeliefScope project");
    if (json.at("version").get<int>() > kVersion)
        throw UsageError(fmt::format("a later BeliefScope saved it, in format {}; this one reads formats up to {}",
                                     json["version"].get<int>(), kVersion));
    const Json settings = json.value("settings", Json::object());
    Project project{fs::absolute(file),
                    specFrom(json.at("study")),
                    settingsFrom(settings),
                    std::clamp(settings.value("reject", 0.0), 0.0, 1.0),
                    marksFrom(json.value("marks", Json::array())),
                    viewFrom(json.value("view", Json::object()))};
    if (json["version"].get<int>() < 2 && !project.spec.fit.empty())
        project.settings = withFirstFormatFit(project.settings);
    project.against = nameFrom(json.value("against", Json("")));
    project.accuracyGoal = std::clamp(settings.value("accuracy_goal", project.accuracyGoal), 0.5, 0.999);
    if (has(json, "fusion")) project.fusion = fusionFrom(json["fusion"]);
    if (has(json, "clusters")) project.clusters = clustersFrom(json["clusters"]);
    const fs::path savedIn = nameFrom(json.value("saved_in", Json("")));
    if (savedIn.is_absolute()) project.savedAs = savedIn / file.filename();
    for (fs::path* path : pathsIn(project)) *path = found(*path, realFolderOf(file), savedIn);
    return project;
}

}  // namespace

bool hasUnsavedWork(const Project& project) {
    const StudySpec& spec = project.spec;
    return project.isChanged &&
           (!project.file.empty() || project.settings.needsCalibration() || !project.settings.passClasses.empty() ||
            !spec.moreModels.empty() || !spec.referenceSamples.empty() || !spec.fit.empty() || project.fusion ||
            (project.clusters && !project.clusters->links.empty()));
}

Project readProject(const fs::path& file) {
    const std::string text = readText(file, 1024);
    if (!trimmed(text).starts_with('{')) throw InputError(file, "this is not a BeliefScope project");
    return readJson(file, text, [&](const Json& json) { return projectFrom(json, file); });
}

void writeProject(const fs::path& file, Project project) {
    const fs::path folder = realFolderOf(file);
    for (fs::path* path : pathsIn(project)) {
        if (!path->has_filename()) *path = path->parent_path();
        *path = (realFolderOf(*path) / path->filename()).lexically_normal().lexically_proximate(folder);
    }
    Json settings = settingsJson(project.settings);
    settings["reject"] = project.rejectShare;
    settings["accuracy_goal"] = project.accuracyGoal;
    Json json{{"format", kFormat},
              {"version", kVersion},
              {"saved_in", nameJson(folder)},
              {"study", toJson(project.spec)},
              {"settings", settings},
              {"marks", toJson(project.marks)},
              {"view", toJson(project.view)}};
    if (!project.against.empty()) json["against"] = nameJson(project.against);
    if (project.fusion) json["fusion"] = toJson(*project.fusion);
    if (project.clusters) json["clusters"] = toJson(*project.clusters);
    writeFile(file, json.dump(2) + "\n");
}

}  // namespace beliefscope
