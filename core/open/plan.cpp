#include "core/open/plan.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/paths.h"
#include "core/io/images/idx.h"
#include "core/io/models/model_card.h"
#include "core/open/set_reader.h"

namespace beliefscope {
namespace {

/// Returns the name of a file or folder without its ending, preceded by `parents` of the folders above it.
std::string nameOf(const fs::path& given, int parents) {
    fs::path path = fs::absolute(given).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    fs::path name = fs::is_directory(path) ? path.filename() : path.stem();
    for (int i = 0; i < parents && path.parent_path().has_filename(); ++i) {
        path = path.parent_path();
        name = path.filename() / name;
    }
    return name.string();
}

/// Gives each set a distinct name. Out-of-domain sets are compared only with each other, so that their names in
/// summary.json depend on nothing else.
void nameSets(std::vector<SetSource>& sets) {
    const auto isRival = [](const SetSource& a, const SetSource& b, int parents) {
        return (a.role == Role::OutOfDomain) == (b.role == Role::OutOfDomain) &&
               nameOf(a.path, parents) == nameOf(b.path, parents) && nameOf(a.path, 99) != nameOf(b.path, 99);
    };
    for (auto set = sets.begin(); set != sets.end(); ++set) {
        int parents = 0;
        while (
            std::any_of(sets.begin(), sets.end(), [&](const auto& other) { return isRival(*set, other, parents); })) {
            ++parents;
        }
        set->name = nameOf(set->path, parents);
        const auto twins = std::count_if(sets.begin(), set, [&](const SetSource& other) {
            return other.role == set->role && nameOf(other.path, 99) == nameOf(set->path, 99);
        });
        if (twins > 0) set->name += fmt::format(" ({})", twins + 1);
    }
}

void takeClassesAndPreprocessing(StudyPlan& plan, const StudySpec& spec) {
    ModelCard card = spec.model.empty() ? ModelCard() : readModelCard(spec.model);
    if (spec.isBackbone || card.givesFeatures) {
        plan.use = card.givesFeatures ? ModelUse::Features : ModelUse::Backbone;
        card = {.preprocessing = card.preprocessing,
                .preprocessingOrigin = card.preprocessingOrigin,
                .columns = card.columns};
    }
    plan.preprocessing = spec.preprocessing.orElse(card.preprocessing);
    if (plan.preprocessing != spec.preprocessing) plan.preprocessingOrigin = card.preprocessingOrigin;
    plan.prior = card.prior;
    plan.prototypes = card.prototypes;
    plan.columns = card.columns;
    plan.areClassesGiven = !spec.classes.empty();
    plan.classes = plan.areClassesGiven ? readClassNames(spec.classes) : card.classes;
    plan.classesFile = plan.areClassesGiven ? spec.classes : card.classesFile;
}

/// Hugging Face and Roboflow keep the labels of a flat folder in a file among its images.
void takeLabelsInFolder(SetSource& set, StudyPlan& plan, const StudySpec& spec) {
    for (const char* name : {"metadata.jsonl", "metadata.csv", "_classes.csv"}) {
        if (!isThere(set.path / name)) continue;
        try {
            const LabelFile labels = readLabelFile(set.path / name, spec.table.classColumn, plan.classes);
            if (labels.labels.empty() || labels.guessedColumn) continue;
            applyLabelFile(set, labels, plan.warnings);
            return plan.warnings.push_back(
                fmt::format("The labels of {} are taken from its {}.", nameOf(set.path, 0), name));
        } catch (const InputError& error) {
            plan.warnings.push_back(fmt::format("A file of labels is not used: {}.", error.what()));
        }
    }
}

SetSource readLabelledSet(StudyPlan& plan, const StudySpec& spec, const fs::path& path, SetContext context,
                          const Job& job) {
    fs::path labelsFile = context.role == Role::Data        ? spec.labels
                          : context.role == Role::Reference ? spec.referenceLabels
                                                            : "";
    if (labelsFile.empty() && context.role != Role::OutOfDomain) labelsFile = idxLabelsBeside(path);
    const auto labels = labelsFile.empty()
                            ? std::nullopt
                            : std::optional(readLabelFile(labelsFile, spec.table.classColumn, plan.classes));
    if (labels) context.hints.labels = labels->labels;
    // The chosen class column applies to the label file, if there is one. An out-of-domain table may lack it.
    if (isTableName(labelsFile) || context.role == Role::OutOfDomain) context.table.classColumn.clear();
    SetSource set = readSet(path, context, plan.warnings, job);
    for (ImageSource& image : set.images) image.followsExif = spec.followsExif;
    const bool isOfFolder = !set.outputs && isFolder(path);
    if (!spec.takesLabelsFromFolders && isOfFolder) set.labelNames = set.subfolders = {};
    if (labels) applyLabelFile(set, *labels, plan.warnings);
    if (!labels && isOfFolder && spec.takesLabelsFromFolders && set.subfolders.empty() &&
        context.role != Role::OutOfDomain)
        takeLabelsInFolder(set, plan, spec);
    return set;
}

/// Keeps only the features of saved outputs. Labels that are numbers become names, since each set may have other
/// classes.
void dropLogits(SetSource& set) {
    if (!set.outputs) return;
    if (!set.outputs->hasFeatures()) throw InputError(set.path, "a head is learned from features, and it has none");
    set.outputs = {Matrix<float>(set.outputs->size(), 0), std::move(set.outputs->features)};
    for (const int label : std::exchange(set.labels, {})) {
        set.labelNames.push_back(label == kOutOfDomain  ? kOutOfDomainLabel
                                 : label == kUnlabelled ? ""
                                 : set.classes.empty()  ? std::to_string(label)
                                                        : set.classes[label]);
    }
}

void prepareForHead(StudyPlan& plan) {
    for (SetSource& set : plan.sets) dropLogits(set);
    if (plan.classes.names.empty()) plan.classes.names = plan.data().classes;
    for (SetSource& set : plan.sets) set.classes.clear();
}

}  // namespace

void SetSource::numberSamples(std::size_t count) {
    ids.clear();
    for (std::size_t row = 0; row < count; ++row) ids.push_back(std::to_string(row));
    isNumbered = true;
}

ClassNames classNamesOf(const StudySpec& spec) {
    StudyPlan plan;
    takeClassesAndPreprocessing(plan, spec);
    return plan.classes;
}

Study emptyStudyOf(const StudyPlan& plan, std::uint64_t seed) {
    Study study{.title = plan.title,
                .about = plan.about,
                .seed = seed,
                .labels = {plan.classes.names},
                .fit = plan.savedFit,
                .warnings = plan.warnings};
    for (const SetSource& set : plan.sets) study.samples.sets.push_back({set.name, set.role, 0, 0, set.path});
    study.regroup();
    return study;
}

std::string foldersOf(const std::string& id) {
    const std::size_t slash = id.rfind('/');
    return slash == std::string::npos ? "" : id.substr(0, slash);
}

StudyPlan planFromFiles(const StudySpec& spec, const Job& job) {
    if (spec.data.empty()) throw UsageError("a study needs data: a folder of images, saved outputs, or a table");
    StudyPlan plan{.model = spec.model};
    takeClassesAndPreprocessing(plan, spec);
    SetContext context{.table = spec.table,
                       .hints = {.hasModel = !spec.model.empty(), .classCount = plan.classes.names.size()},
                       .classes = plan.classes};
    context.hints.prefersAttributes = spec.classifiesTable;
    plan.sets.push_back(readLabelledSet(plan, spec, spec.data, context, job));

    context.likelyKind = plan.data().attributes ? TableKind::Attributes : TableKind::Logits;
    context.role = Role::Reference;
    if (!spec.reference.empty())
        plan.sets.insert(plan.sets.begin(), readLabelledSet(plan, spec, spec.reference, context, job));
    context.role = Role::OutOfDomain;
    for (const fs::path& path : spec.outOfDomain) plan.sets.push_back(readLabelledSet(plan, spec, path, context, job));
    nameSets(plan.sets);
    if (!plan.isBackbone() && plan.data().outputs && plan.data().outputs->classCount() == 0)
        plan.use = ModelUse::Backbone;
    if (plan.isBackbone()) prepareForHead(plan);
    plan.title = nameOf(spec.data, 0);
    for (const SetSource& set : plan.sets) {
        if (const auto warning = warningAboutSplits(set, plan.isBackbone())) plan.warnings.push_back(*warning);
    }

    if (!spec.reference.empty() && fs::equivalent(spec.reference, spec.data) &&
        plan.sets.front().part == plan.data().part)
        plan.warnings.emplace_back(
            "The reference set is the data itself, so the fit has seen every sample that it judges, and the results "
            "flatter it. Leave the reference set out to cross-fit.");
    return plan;
}

}  // namespace beliefscope
