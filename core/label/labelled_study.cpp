#include "core/label/labelled_study.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "core/io/models/class_names.h"
#include "core/label/classes.h"
#include "core/label/head_training.h"
#include "core/methods/repeats.h"
#include "core/open/plan.h"
#include "core/run/class_grouping.h"
#include "core/run/with_head.h"

namespace beliefscope {
namespace {

/// Fewer random samples would make a worse reference for a model's own classes than cross-fitting on the data does.
constexpr std::size_t kLeastToReplaceCrossFit = 40;

/// Renumbers the given labels. A sample that was out-of-domain because its folder or its set named no class gets the
/// class that now has that name.
std::vector<int> givenLabelsUnder(const UserClasses& classes, const Study& study) {
    const int firstAdded = classes.ofOwn.empty() ? 0 : std::ranges::max(classes.ofOwn) + 1;
    const ClassFinder added({Words(classes.names.begin() + firstAdded, classes.names.end())});
    return collect<int>(rowRange(0, study.size()), [&](std::size_t row) {
        const int given = study.labels.given[row];
        if (given != kOutOfDomain) return given >= 0 ? classes.ofOwn[given] : given;
        const SampleSet& set = study.samples.originOf(row);
        const std::string names = foldersOf(study.id(row)) + '/' + (set.role == Role::OutOfDomain ? set.name : "");
        for (const std::string_view name : split(names, '/')) {
            if (const auto found = added.find(name, false); found.size() == 1) return firstAdded + found.front();
        }
        return kOutOfDomain;
    });
}

/// A repeat shot of a training sample would flatter the head, so it counts as one.
void setRepeatsAside(Study& study, Rows& drawn, const Job& job) {
    if (drawn.empty()) return;
    Rows& training = study.labels.training;
    Rows rows = subsample(5000, training);
    rows.insert(rows.end(), drawn.begin(), drawn.end());
    const Repeats repeats = findRepeats(study.outputs(), rows, job);
    std::unordered_set<std::size_t> trained;
    for (const std::size_t row : training) trained.insert(repeats.firstOf(row));
    const auto isRepeat = [&](std::size_t row) { return trained.contains(repeats.firstOf(row)); };
    std::ranges::copy_if(drawn, std::back_inserter(training), isRepeat);
    std::erase_if(drawn, isRepeat);
    std::ranges::sort(training);
}

void keepApart(Study& study, Rows drawn, std::size_t mostForReference) {
    study.labels.random = drawn;
    std::ranges::sort(study.labels.random);
    drawn.resize(std::min(drawn.size(), mostForReference));
    std::erase_if(drawn, [&](std::size_t row) { return study.label(row) == kOutOfDomain; });
    const SampleSet* read = study.reference();
    if (drawn.size() < (read != nullptr || study.model().isBackbone ? 1 : kLeastToReplaceCrossFit)) return;
    if (read != nullptr) std::ranges::copy(read->rows(), std::back_inserter(drawn));
    std::ranges::sort(drawn);
    study.labels.reference = std::make_shared<const Rows>(std::move(drawn));
    study.regroup();
}

Study withLearnedClasses(const Study& labelled, const HeadTraining& training, RandomDraw draw, const Job& job) {
    job.report({"Fitting the head"});
    HeadTraining::Fit fit = training.fit(training.labelCount(), job);
    Study study = withHead(labelled, std::move(fit.head), labelled.labels.classes, job);
    study.labels.training = std::move(fit.training);
    std::erase_if(draw.labelled, [&](std::size_t row) { return study.isTraining(row); });
    setRepeatsAside(study, draw.labelled, job);
    keepApart(study, std::move(draw.labelled), draw.mostForReference);
    return study;
}

/// Gives the model's own classes their new names, and says why any added ones are not learned.
Study withOwnClassesOnly(Study study, const Head& head, const Job& job) {
    const auto firstAdded = study.labels.classes.begin() + std::ssize(head.kept);
    const Words own(study.labels.classes.begin(), firstAdded);
    if (const Words added(firstAdded, study.labels.classes.end()); !added.empty())
        study.warnings.push_back(fmt::format("The model has not learned {}: that takes {}.", listInWords(added, "or"),
                                             study.outputs().hasFeatures()
                                                 ? "a labelled sample that was not drawn at random"
                                                 : "its features, and the study has only logits"));
    if (head.merges()) return withHead(std::move(study), head, own, job);
    for (ModelOutputs& model : study.models) model.classes = own;
    study.groups = carriedGroups(study);
    return study;
}

}  // namespace

Study withUserLabels(Study study, const Marks& marks) {
    const UserClasses classes = classesOf(study.labels.classes, marks);
    if (classes.names != study.labels.classes) {
        std::vector<int> given = givenLabelsUnder(classes, study);
        if (given != select(study.labels.given, rowRange(0, study.size()))) study.labels.given = std::move(given);
    }
    study.labels.classes = classes.names;
    std::unordered_map<std::string, int> indices{{kOutOfDomainLabel, kOutOfDomain}};
    for (int k = 0; k < std::ssize(classes.names); ++k) indices.try_emplace(classes.names[k], k);
    for (const auto& [row, mark] : marksByRow(marks, study)) {
        auto label = collect<int>(mark.label.names, [&](const std::string& name) { return indices.at(name); });
        if (!label.empty()) study.labels.corrections[row] = label.size() == 1 ? label.front() : kUnlabelled;
        if (label.size() > 1) study.labels.sets[row] = std::move(label);
    }
    return study;
}

std::shared_ptr<const Study> learnFrom(const Marks& marks, std::shared_ptr<const Study> opened, const Job& job) {
    const bool hasLabels = std::ranges::any_of(marks, [](const auto& entry) { return entry.second.hasLabel(); });
    if (!opened->hasOutputs() || (!hasLabels && !opened->needsLabels())) return opened;
    Study study = withUserLabels(*opened, marks);
    if (const SampleSet* set = study.reference(); set != nullptr && set->size() > 0 && study.referenceRows().empty()) {
        std::erase_if(study.labels.corrections, [set](const auto& entry) { return set->contains(entry.first); });
        study.warnings.emplace_back("Your labels for the reference set are not used: they leave it no sample.");
    }
    if (!study.needsLabels() && (!study.hasLogits() || study.labels.classes == opened->labels.classes))
        return std::make_shared<const Study>(std::move(study));

    const RowMarks byRow = marksByRow(marks, study);
    const RandomDraw draw = randomDrawOf(study, byRow);
    const HeadTraining training(study, classesOf(opened->labels.classes, marks).ofOwn, byRow, draw);
    if (training.canLearn()) return std::make_shared<const Study>(withLearnedClasses(study, training, draw, job));
    return std::make_shared<const Study>(study.needsLabels() ? study
                                                             : withOwnClassesOnly(study, training.untrained(), job));
}

}  // namespace beliefscope
