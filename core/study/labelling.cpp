#include "core/study/labelling.h"

#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/data/class_names.h"

namespace beliefscope {
namespace {

std::vector<std::string> classesOfSavedOutputs(const std::vector<SetSource>& sets) {
    const SetSource* first = nullptr;
    for (const SetSource& set : sets) {
        if (set.classes.empty() || set.role == Role::OutOfDomain) continue;
        if (first == nullptr) first = &set;
        const auto differing = std::mismatch(set.classes.begin(), set.classes.end(), first->classes.begin());
        if (differing.first == set.classes.end()) continue;
        throw InputError(set.path, fmt::format(R"(its class {} is "{}", and that of {} is "{}")",
                                               differing.first - set.classes.begin(), *differing.first,
                                               first->path.string(), *differing.second));
    }
    return first == nullptr ? std::vector<std::string>() : first->classes;
}

std::vector<std::string> guessClasses(StudyPlan& plan, std::size_t classCount) {
    std::set<std::string> found;
    for (const SetSource& set : plan.sets) {
        if (set.role == Role::OutOfDomain) continue;
        const auto& names = set.outputs ? set.labelNames : set.subfolders;
        found.insert(names.begin(), names.end());
    }
    std::vector<std::string> classes(found.begin(), found.end());
    if (classes.size() == classCount) {
        plan.warnings.push_back(
            fmt::format("No class names were given, so classes 0 to {} are taken to be {}: the names in text order.",
                        classCount - 1, listInWords(classes, "and", 12)));
        return classes;
    }
    classes.clear();
    for (std::size_t k = 0; k < classCount; ++k) classes.push_back(std::to_string(k));
    return classes;
}

/// The whole name, else the outermost of its folders that names a class, else its top folder as a class index.
int labelOf(const std::string& name, const ClassFinder& finder) {
    if (name.empty()) return kUnlabelled;
    if (const auto found = finder.find(name, false)) return *found;
    const auto folders = split(name, '/');
    for (const std::string_view folder : folders) {
        if (const auto found = finder.find(folder, false)) return *found;
    }
    return finder.find(folders.front(), true).value_or(kOutOfDomain);
}

void matchNames(SetSource& set, const ClassFinder& finder, std::vector<std::string>& warnings) {
    std::map<std::string, int> labels;
    std::vector<std::string> strangers;
    for (const std::string& name : set.labelNames) {
        const auto [entry, isNew] = labels.try_emplace(name);
        if (isNew) entry->second = labelOf(name, finder);
        if (isNew && entry->second == kOutOfDomain) strangers.push_back('"' + name + '"');
        set.labels.push_back(entry->second);
    }
    if (strangers.empty()) return;
    if (*std::max_element(set.labels.begin(), set.labels.end()) >= 0) {
        warnings.push_back(
            fmt::format("In {}, no class of the model is named {}, so those samples count as out-of-domain.", set.name,
                        listInWords(strangers, "or")));
        return;
    }
    // Folders by date or by camera are no reason to call a whole set foreign.
    std::fill(set.labels.begin(), set.labels.end(), kUnlabelled);
    warnings.push_back(
        fmt::format("{} is taken as unlabelled: no class of the model is named {}. The class names decide which "
                    "folders count as labels.",
                    set.name, listInWords(strangers, "or")));
}

}  // namespace

void labelSets(StudyPlan& plan, int classCount) {
    const auto count = static_cast<std::size_t>(classCount);
    const std::vector<std::string> saved = classesOfSavedOutputs(plan.sets);
    if (plan.classes.empty()) plan.classes = saved.empty() ? guessClasses(plan, count) : saved;
    if (plan.classes.size() != count) {
        throw InputError(plan.classesFile,
                         fmt::format("it names {} classes, and the model has {}", plan.classes.size(), count));
    }
    if (saved != plan.classes &&
        std::is_permutation(saved.begin(), saved.end(), plan.classes.begin(), plan.classes.end())) {
        throw InputError(plan.classesFile, "it has the class names of the saved outputs, but in another order");
    }
    for (SetSource& set : plan.sets) {
        if (set.role == Role::OutOfDomain) set.labels.assign(set.ids.size(), kOutOfDomain);
        try {
            const ClassFinder finder(set.classes.empty() ? plan.classes : set.classes);
            if (set.labels.empty()) matchNames(set, finder, plan.warnings);
        } catch (const InputError& error) {
            throw InputError(set.path, error.what());
        }
        set.labels.resize(set.ids.size(), kUnlabelled);
    }
}

}  // namespace beliefscope
