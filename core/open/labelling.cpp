#include "core/open/labelling.h"

#include <fmt/core.h>

#include <set>

namespace beliefscope {
namespace {

Words classesOfSavedOutputs(const std::vector<SetSource>& sets) {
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
    return first == nullptr ? Words() : first->classes;
}

Words numbersFrom(std::size_t first, std::size_t count) {
    Words numbers;
    for (std::size_t k = 0; k < count; ++k) numbers.push_back(std::to_string(first + k));
    return numbers;
}

Words inNumericOrder(Words names) {
    std::sort(names.begin(), names.end(), isNaturallyBefore);
    return names;
}

bool areNumbers(const Words& names) {
    return std::ranges::all_of(names,
                               [](const std::string& name) { return isMissing(name) || parseNumber<double>(name); });
}

/// Returns a prefix such as "MT_", if no folder or label names a class until it is taken off, and then several do.
std::string prefixBeforeClasses(const std::set<std::string>& names, const ClassFinder& finder) {
    std::map<std::string_view, std::set<int>> classesAfter;
    for (const std::string& name : names) {
        for (const std::string_view part : split(name, '/')) {
            if (!finder.find(part, false).empty()) return {};
            for (std::size_t end = 1; end < part.size(); ++end) {
                if (std::string_view("_- .").find(part[end - 1]) == std::string_view::npos) continue;
                if (const auto found = finder.find(part.substr(end), false); found.size() == 1)
                    classesAfter[part.substr(0, end)].insert(found.front());
            }
        }
    }
    std::erase_if(classesAfter, [](const auto& entry) { return entry.second.size() < 2; });
    return classesAfter.size() == 1 ? std::string(classesAfter.begin()->first) : "";
}

/// Returns the label of a name that BeliefScope's own exports give to samples of no single class.
std::optional<int> labelOfNoClass(std::string_view name) {
    if (name == kOutOfDomainLabel) return kOutOfDomain;
    return name.starts_with(kUnlabelledFolder) ? std::optional(kUnlabelled) : std::nullopt;
}

/// Returns the longest start of a file's name that names one class and is not a number, or an empty string.
std::string classAtStartOf(const std::string& file, const ClassFinder& finder) {
    for (std::size_t end = file.size(); end > 0 && (end = file.find_last_of("_-. ", end - 1)) != std::string::npos;) {
        std::string start = file.substr(0, end);
        if (!parseNumber<double>(start) && finder.find(start, false).size() == 1) return start;
    }
    return {};
}

class Labeller {
public:
    Labeller(StudyPlan& plan, const StudySpec& spec) : plan_(plan), spec_(spec) {}

    void settleClasses(std::size_t count) {
        const Words saved = classesOfSavedOutputs(plan_.sets);
        Words& names = plan_.classes.names;
        if (!plan_.areClassesGiven && !saved.empty() && saved != names) plan_.classes = {saved};
        if (count == 0 && names.empty()) names = inNumericOrder(namesInUse());
        if (count == 0) return;
        if (!plan_.areClassesGiven && !names.empty() && names.size() != count) {
            plan_.warnings.push_back(fmt::format("The {} class names in {} are not used: the model has {} classes.",
                                                 names.size(), plan_.classesFile.string(), count));
            plan_.classes = {};
        }
        if (names.empty()) names = guessClasses(count);
        if (names.size() != count)
            throw InputError(plan_.classesFile,
                             fmt::format("it names {} classes, and the model has {}", names.size(), count));
        if (saved != names && std::is_permutation(saved.begin(), saved.end(), names.begin(), names.end()))
            throw InputError(plan_.classesFile, "it has the class names of the saved outputs, but in another order");
    }

    void label(SetSource& set) {
        if (set.role == Role::OutOfDomain) set.labels.assign(set.ids.size(), kOutOfDomain);
        if (set.labels.empty()) {
            takeLabelsFromFileNames(set);
            countFromZero(set);
            matchNames(set);
        }
        set.labels.resize(set.ids.size(), kUnlabelled);
    }

    Labelling result() && {
        for (auto& [name, match] : matches_) result_.matches.push_back(std::move(match));
        std::sort(result_.matches.begin(), result_.matches.end(),
                  [](const LabelMatch& a, const LabelMatch& b) { return isNaturallyBefore(a.name, b.name); });
        return std::move(result_);
    }

private:
    /// Labels a flat folder whose files nearly all begin with a class, as "cat.12.jpg" and "n01440764_7.jpg" do.
    void takeLabelsFromFileNames(SetSource& set) {
        if (!spec_.takesLabelsFromFolders || !set.subfolders.empty() || !set.labelsFile.empty() || set.outputs ||
            set.ids.size() < 2)
            return;
        const ClassFinder finder(plan_.classes);
        const auto names =
            collect<std::string>(set.ids, [&](const std::string& id) { return classAtStartOf(id, finder); });
        if (10 * std::ranges::count(names, "") > std::ssize(names)) return;
        set.labelNames = names;
        plan_.warnings.push_back(
            fmt::format("In {}, the labels are taken from the start of the files' names.", set.name));
    }

    /// Shifts a file's numbers that are exactly 1 to K, unless the classes are named by numbers.
    void countFromZero(SetSource& set) {
        const std::size_t count = plan_.classes.names.size();
        if (set.labelsFile.empty() || areNumbers(plan_.classes.names)) return;
        std::set<std::string> used(set.labelNames.begin(), set.labelNames.end());
        std::erase_if(used, [](const std::string& name) { return isMissing(name) || name == "-1" || name == "-2"; });
        if (inNumericOrder({used.begin(), used.end()}) != numbersFrom(1, count)) return;
        for (std::string& name : set.labelNames) {
            if (used.contains(name)) name = std::to_string(std::stoul(name) - 1);
        }
        plan_.warnings.push_back(fmt::format("The labels of {} run from 1 to {}, so 1 is taken to be {}.", set.name,
                                             count, isolated(plan_.classes.names.front())));
    }

    /// Returns the folder or label names that occur, in text order.
    Words namesInUse() const {
        std::set<std::string> found;
        for (const SetSource& set : plan_.sets) {
            if (set.role == Role::OutOfDomain) continue;
            const Words& names = set.subfolders.empty() ? set.labelNames : set.subfolders;
            found.insert(names.begin(), names.end());
        }
        std::erase_if(found, [&](const std::string& name) {
            return name.empty() || name == "?" || labelOfNoClass(name) ||
                   (plan_.isBackbone() && (isMissing(name) || name == "-1" || name == "-2"));
        });
        return {found.begin(), found.end()};
    }

    Words guessClasses(std::size_t count) {
        const Words found = namesInUse();
        const Words numeric = inNumericOrder(found);
        const bool hasFolders = std::ranges::any_of(
            plan_.sets, [](const SetSource& set) { return set.role != Role::OutOfDomain && !set.subfolders.empty(); });
        // The numbers of a label file are class indices, unless they plainly count from 1.
        const bool areIndices = !hasFolders && areNumbers(found);
        if (found.size() != count || (areIndices && numeric != numbersFrom(1, count))) return numbersFrom(0, count);
        result_.dependsOnOrder = !areIndices && found != numeric;
        const bool isNumeric = areIndices || spec_.nameOrder == NameOrder::Numeric;
        plan_.warnings.push_back(fmt::format(
            "No class names were given, so classes 0 to {} are taken to be {}: the names in {} order.", count - 1,
            listInWords(isNumeric ? numeric : found, "and", 12), isNumeric ? "numeric" : "text"));
        return isNumeric ? numeric : found;
    }

    /// Tries the whole name, then the outermost folder that names a class, then the top folder as a class index.
    std::vector<int> classesNamed(const std::string& name, const ClassFinder& finder) const {
        auto parts = split(name, '/');
        parts.insert(parts.begin(), name);
        for (std::string_view part : parts) {
            if (part.starts_with(prefix_)) part.remove_prefix(prefix_.size());
            if (auto found = finder.find(part, false); !found.empty()) return found;
        }
        return finder.find(parts[1], true);
    }

    int labelOf(const std::string& name, const SetSource& set, const ClassFinder& finder, bool isNumber) {
        const int count = static_cast<int>(plan_.classes.names.size());
        const auto correction = spec_.labelCorrections.find(name);
        if (correction != spec_.labelCorrections.end() && correction->second >= kOutOfDomain &&
            correction->second < count)
            return correction->second;
        const std::vector<int> found = classesNamed(name, finder);
        if (found.size() == 1) return found.front();
        if (found.size() > 1) {
            plan_.warnings.push_back(
                fmt::format("In {}, \"{}\" could be class {} or class {}, so those samples have no label.", set.name,
                            name, found[0], found[1]));
            return kUnlabelled;
        }
        if (const auto label = labelOfNoClass(name)) return *label;
        if (isMissing(name) || (isNumber && name == "-1")) return kUnlabelled;
        if (!isNumber || name == "-2") return kOutOfDomain;
        const auto row = std::find(set.labelNames.begin(), set.labelNames.end(), name) - set.labelNames.begin();
        throw InputError(set.labelsFile,
                         fmt::format("sample {} has the label {}, and the {} classes are {}", set.ids[row], name, count,
                                     areNumbers(plan_.classes.names) && plan_.classes.names != numbersFrom(0, count)
                                         ? listInWords(plan_.classes.names, "and")
                                         : fmt::format("numbered 0 to {}", count - 1)));
    }

    void matchNames(SetSource& set) {
        const bool hasOwnNames = !set.classes.empty() && set.classes != plan_.classes.names;
        const ClassFinder finder(hasOwnNames ? ClassNames{set.classes} : plan_.classes);
        const bool isNumber = !set.labelsFile.empty() && areNumbers(set.labelNames);
        prefix_ = isNumber ? "" : prefixBeforeClasses({set.labelNames.begin(), set.labelNames.end()}, finder);
        if (!prefix_.empty())
            plan_.warnings.push_back(
                fmt::format("In {}, the names are matched to classes without their prefix \"{}\".", set.name, prefix_));
        std::map<std::string, int> labels;
        for (const std::string& name : set.labelNames) {
            if (!labels.contains(name))
                labels[name] = name.empty() ? kUnlabelled : labelOf(name, set, finder, isNumber);
        }
        if (!isNumber) reportUnmatched(set, labels);
        for (const std::string& name : set.labelNames) {
            set.labels.push_back(labels[name]);
            if (name.empty()) continue;
            LabelMatch& match = matches_[name];
            match = {name, match.samples + 1, set.labels.back()};
        }
    }

    void reportUnmatched(const SetSource& set, std::map<std::string, int>& labels) {
        const bool namesAnyClass =
            std::any_of(labels.begin(), labels.end(), [](const auto& entry) { return entry.second >= 0; });
        Words unmatched;
        for (auto& [name, label] : labels) {
            if (label != kOutOfDomain || spec_.labelCorrections.contains(name) || labelOfNoClass(name)) continue;
            unmatched.push_back('"' + name + '"');
            // If no folder names a class, they may be dates or cameras. The set is then unlabelled, not out-of-domain.
            if (!namesAnyClass) label = kUnlabelled;
        }
        if (unmatched.empty()) return;
        plan_.warnings.push_back(
            namesAnyClass
                ? fmt::format("In {}, no class of the model is named {}, so those samples count as out-of-domain.",
                              set.name, listInWords(unmatched, "or"))
                : fmt::format(
                      "{} is taken as unlabelled, rather than all out-of-domain: no class of the model is named {}.",
                      set.name, listInWords(unmatched, "or")));
    }

    StudyPlan& plan_;
    const StudySpec& spec_;
    std::map<std::string, LabelMatch> matches_;
    Labelling result_;
    std::string prefix_;  ///< of the names in the set that is being labelled
};

}  // namespace

Labelling labelSets(StudyPlan& plan, int classCount, const StudySpec& spec) {
    Labeller labeller(plan, spec);
    labeller.settleClasses(classCount);
    for (SetSource& set : plan.sets) labeller.label(set);
    return std::move(labeller).result();
}

}  // namespace beliefscope
