#include "core/fuse/panel.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "core/base/folders.h"
#include "core/fuse/frame_file.h"
#include "core/run/demos.h"
#include "core/study/options.h"
#include "core/study/study_checks.h"

namespace beliefscope {
namespace {

/// One model's own study, before it joins the panel.
struct Opened {
    Study study;
    /// The name of each sample's label, by the sample's role and id.
    std::map<std::pair<Role, std::string>, std::string> labels;
    /// The study's row for each of the panel's samples.
    Rows rows;
};

/// A label need not be one of this model's classes, so it stays a name until there is a frame.
std::string labelOf(const SetSource& set, std::size_t sample, const Words& classes) {
    const auto classAt = [&](int index) { return index >= 0 && index < std::ssize(classes) ? classes[index] : ""; };
    if (!set.labels.empty()) return classAt(set.labels[sample]);
    if (set.labelNames.empty() || isMissing(set.labelNames[sample])) return "";
    const std::string& name = set.labelNames[sample];
    const auto index = parseNumber<int>(name);
    const bool isOwnIndex = index && set.outputs && (set.labelsFile.empty() || set.labelsFile == set.path) &&
                            std::ranges::count(classes, name) == 0;
    return isOwnIndex ? classAt(*index) : name;
}

Opened openMember(StudyPlan plan, const StudySpec& spec, const Job& job) {
    const Words classes =
        plan.areClassesGiven || plan.data().classes.empty() ? plan.classes.names : plan.data().classes;
    const fs::path file = plan.model.empty() ? spec.data : plan.model;
    Opened opened;
    for (SetSource& set : plan.sets) {
        for (std::size_t i = 0; i < set.ids.size(); ++i)
            opened.labels[{set.role, set.ids[i]}] = labelOf(set, i, classes);
        set.labels.clear();
        set.labelNames.clear();
        set.subfolders.clear();
    }
    opened.study = assembleStudy(std::move(plan), spec, job);
    if (!opened.study.hasOutputs()) throw InputError(file, "it holds attributes, and no model's outputs");
    if (opened.study.needsLabels()) throw InputError(file, "it gives only features, and no classes to fuse");
    if (opened.study.classes() != classes)
        throw InputError(file,
                         "models are fused by the names of their classes, and this one's are not known; give a class "
                         "file for each model");
    return opened;
}

/// Appends the first or the second half of a set's samples to `to`.
void addHalf(SetSource& to, const SetSource& from, bool isFirst) {
    const std::size_t half = from.ids.size() / 2;
    for (const std::size_t i : isFirst ? rowRange(0, half) : rowRange(half, from.ids.size())) {
        to.ids.push_back(from.ids[i]);
        to.images.push_back(from.images[i]);
        to.labelNames.push_back(from.labelNames[i]);
    }
}

StudyPlan demoPlan(const StudySpec& spec) {
    StudyPlan plan = planOfFashion();
    for (const std::size_t outOfDomain : {2, 3}) {
        addHalf(plan.sets[0], plan.sets[outOfDomain], true);
        addHalf(plan.sets[1], plan.sets[outOfDomain], false);
    }
    plan.sets.resize(2);
    for (SetSource& set : plan.sets) set.classes.clear();
    plan.model = spec.model;
    plan.classes = readClassNames(fs::path(spec.model).replace_extension(".json"));
    return plan;
}

/// Names each member after its file. Files of the same name take their folders' names.
Words namesOf(const std::vector<StudySpec>& specs) {
    const auto fileOf = [](const StudySpec& spec) { return fs::absolute(spec.model.empty() ? spec.data : spec.model); };
    Words names;
    for (const StudySpec& spec : specs) {
        const auto isNamesake = [&](const StudySpec& other) { return fileOf(other).stem() == fileOf(spec).stem(); };
        std::string name =
            (std::ranges::count_if(specs, isNamesake) > 1 ? fileOf(spec).parent_path().filename() : fileOf(spec).stem())
                .string();
        if (std::ranges::count(names, name) > 0) name += fmt::format(" ({})", names.size() + 1);
        names.push_back(name);
    }
    return names;
}

/// Adds the samples of one role that every member has, in the first member's order.
void align(Panel& panel, std::vector<Opened>& opened, Role role) {
    std::vector<std::map<std::string, std::size_t>> rows(opened.size());
    Words ids;
    std::size_t most = 0;
    for (std::size_t m = 0; m < opened.size(); ++m) {
        const Study& study = opened[m].study;
        const SampleSet* set = study.setWith(role);
        if (set == nullptr) return;
        for (const std::size_t row : set->rows()) {
            if (rows[m].emplace(study.id(row), row).second && m == 0) ids.push_back(study.id(row));
        }
        most = std::max(most, set->size());
    }
    std::erase_if(ids, [&](const std::string& id) {
        return std::ranges::any_of(rows, [&](const auto& own) { return !own.contains(id); });
    });
    const char* what = role == Role::Data ? "data" : "reference set";
    if (ids.empty())
        throw InputError(fmt::format(
            "the models have no sample of the {} in common; their outputs must name the same samples", what));
    if (ids.size() < most)
        panel.study.warnings.push_back(fmt::format(
            "Only {} samples of the {} have outputs from every model; the others are left out.", ids.size(), what));
    for (std::size_t m = 0; m < opened.size(); ++m) {
        for (const std::string& id : ids) {
            opened[m].rows.push_back(rows[m].at(id));
            panel.labelNames[m].push_back(opened[m].labels.at({role, id}));
        }
    }
    Samples& samples = panel.study.samples;
    samples.sets.push_back(
        {opened.front().study.setWith(role)->name, role, samples.size(), samples.size() + ids.size()});
    samples.ids.append(std::move(ids));
}

/// Fills the panel's study with the samples that all the models have, and with their outputs.
void join(Panel& panel, std::vector<Opened> opened, const Words& names) {
    panel.labelNames.resize(opened.size());
    align(panel, opened, Role::Data);
    align(panel, opened, Role::Reference);
    Study& study = panel.study;
    study.title = opened.front().study.title;
    study.seed = opened.front().study.seed;
    study.samples.images = select(opened.front().study.samples.images, opened.front().rows);
    study.labels.given = std::vector(study.size(), kUnlabelled);
    study.regroup();
    for (std::size_t m = 0; m < opened.size(); ++m) {
        ModelOutputs& model = study.models.emplace_back(std::exchange(opened[m].study, {}).model());
        model.name = names[m];
        model.outputs = model.outputs.select(opened[m].rows);
    }
}

/// Rows that have only numbers for names can be matched only by their order.
void requireSameLength(const StudyPlan& plan, std::map<Role, std::size_t>& lengths) {
    for (const SetSource& set : plan.sets) {
        if (!set.isNumbered || lengths.try_emplace(set.role, set.ids.size()).first->second == set.ids.size()) continue;
        throw InputError(
            set.path,
            fmt::format("it has {} rows and another model's file has {}, and they name no samples to match them by",
                        set.ids.size(), lengths[set.role]));
    }
}

PanelSpec demoSpec() {
    const fs::path folder = shareFolder() / "demos/fashion";
    return {true,
            {{.model = folder / "coarse.pt"}, {.model = folder / "tops.pt"}, {.model = folder / "shoes.pt"}},
            folder / "frame.csv"};
}

}  // namespace

PanelSpec PanelFiles::spec() const {
    for (const auto& [files, what] :
         {std::pair(&classes, "class file"), std::pair(&savedReferences, "reference set")}) {
        if (!files->empty() && files->size() != members.size())
            throw UsageError(
                fmt::format("give a {} for each of the {} models, in their order, or for none", what, members.size()));
    }
    PanelSpec result{.frameFile = frameFile};
    for (std::size_t m = 0; m < members.size(); ++m) {
        StudySpec& member = result.members.emplace_back(common);
        (common.data.empty() ? member.data : member.model) = members[m];
        if (common.data.empty()) member.table.kind = TableKind::Logits;
        if (!classes.empty()) member.classes = classes[m];
        if (!savedReferences.empty()) member.reference = savedReferences[m];
    }
    return result;
}

std::vector<ModelClasses> Panel::modelClasses() const {
    return collect<ModelClasses>(study.models, [&](const ModelOutputs& model) {
        return ModelClasses{model.name, model.classes};
    });
}

std::size_t Panel::sampleNamed(const std::string& name) const {
    const std::size_t sample = study.sampleNamed(name);
    if (sample >= dataCount()) throw InputError("\"" + name + "\" is not among the samples that are fused");
    return sample;
}

Panel openPanel(const PanelSpec& given, const Job& job, const KnownClasses& known) {
    PanelSpec spec = given.isDemo ? demoSpec() : given;
    if (!given.frameFile.empty()) spec.frameFile = given.frameFile;
    if (spec.members.size() < 2 || spec.members.size() > kMostFusedModels)
        throw UsageError(fmt::format("it takes from 2 to {} models to fuse", kMostFusedModels));
    Panel panel{.study = {.isComplete = true}, .files = {spec.frameFile}};
    if (!spec.frameFile.empty()) panel.refinements = readFrameFile(spec.frameFile);
    std::vector<Opened> opened;
    std::map<Role, std::size_t> lengths;
    const Words names = namesOf(spec.members);
    for (const std::string& name : names) {
        StudySpec& member = spec.members[opened.size()];
        StudyPlan plan = spec.isDemo ? demoPlan(member) : planFromFiles(member, job);
        if (plan.classes.names.empty() && known.contains(member.model)) plan.classes.names = known.at(member.model);
        requireSameLength(plan, lengths);
        const Study& study = opened.emplace_back(openMember(std::move(plan), member, job)).study;

        for (const SkippedSample& skipped : study.skipped) panel.study.warnings.push_back(name + ": " + skipped.reason);
        const Words aboutMethods = checkStudy(study);  // these are about methods, and do not concern a fusion
        for (const std::string& warning : study.warnings) {
            if (std::ranges::count(aboutMethods, warning) == 0)
                panel.study.warnings.push_back(fmt::format("{}: {}", name, warning));
        }
        for (const fs::path* path : pathsOf(member)) panel.files.push_back(*path);
    }
    join(panel, std::move(opened), names);
    if (spec.isDemo) panel.study.about = "One network sorts clothes coarsely. Two more know only tops, and only shoes.";

    return panel;
}

Rows rowsInStudy(const Panel& panel, const Study& study) {
    std::unordered_map<std::string_view, std::size_t> byId;
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (study.samples.originOf(row).role != Role::Reference) byId.emplace(study.id(row), row);
    }
    Rows rows;
    for (std::size_t sample = 0; sample < panel.dataCount(); ++sample) {
        const auto found = byId.find(panel.study.id(sample));
        if (found == byId.end()) return {};
        rows.push_back(found->second);
    }
    return rows;
}

}  // namespace beliefscope
