#include "core/audit/second_model.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/models/model_card.h"
#include "core/io/tables/text_table.h"
#include "core/run/assembly.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

bool holdsOutputs(const fs::path& file) {
    const std::string ending = asciiLower(file.extension().string());
    return ending == ".npz" || ending == ".npy" || isTableName(file) || fs::is_directory(file);
}

StudyPlan planOfModel(const Study& study, const StudySpec& spec, const fs::path& model, const Job& job) {
    const ModelCard card = readModelCard(model);
    if (!study.hasImages(study.data())) {
        if (spec.model.empty())
            throw InputError(model,
                             "the study has no images to run this model on; compare with its saved outputs instead");
        return planFromFiles({.model = model, .data = spec.data, .table = spec.table}, job);
    }
    const Rows rows = study.data().rows();
    const ImageRunner* first = imageRunnerOf(study);
    // A model's own card comes first, since the flags were given for the other model.
    return {.sets = {{.name = study.data().name,
                      .path = study.data().path,
                      .ids = select(study.samples.ids, rows),
                      .images = select(study.samples.images, rows)}},
            .model = model,
            .preprocessing =
                card.preprocessing.size
                    ? card.preprocessing
                    : card.preprocessing.orElse(first != nullptr ? first->preprocessing() : spec.preprocessing),
            .classes = card.classes,
            .classesFile = card.classesFile};
}

/// Returns the other study's row for each row of the data, where it has one.
std::map<std::size_t, std::size_t> matchRows(const Study& study, const Study& other, bool isNumbered,
                                             const fs::path& file) {
    const Rows rows = study.data().rows();
    std::map<std::size_t, std::size_t> matches;
    const auto matchBy = [&](const auto& nameOf) {
        std::unordered_map<std::string, std::size_t> byName;
        for (std::size_t row = 0; row < other.size(); ++row) byName.emplace(nameOf(other, row), row);
        byName.erase("");
        for (const std::size_t row : rows) {
            if (const auto found = byName.find(nameOf(study, row)); found != byName.end()) matches[row] = found->second;
        }
    };
    const auto isNumber = [&](std::size_t row) { return parseNumber<std::size_t>(study.id(row)).has_value(); };
    const bool areBothNamed = !isNumbered && !std::ranges::all_of(rows, isNumber);
    const std::size_t own = study.samples.originOf(rows.front()).size() +
                            std::ranges::count(study.skipped, study.data().name, &SkippedSample::set);
    if (!areBothNamed && own != other.size() + other.skipped.size())
        throw InputError(file,
                         fmt::format("it has {} rows and the data has {}, and there are no names to match them by",
                                     other.size() + other.skipped.size(), own));

    matchBy([](const Study& some, std::size_t row) { return some.id(row); });
    if (matches.empty()) {
        matchBy([](const Study& some, std::size_t row) {
            std::error_code unreadable;
            return some.image(row).file.empty() ? "" : fs::weakly_canonical(some.image(row).file, unreadable).string();
        });
    }
    if (matches.empty() && !areBothNamed && study.samples.originOf(rows.front()).size() == other.size()) {
        for (const std::size_t row : rows) matches[row] = row - study.samples.originOf(row).begin;
    }
    if (matches.empty()) throw InputError(file, "it has no sample in common with the data");
    return matches;
}

/// Returns the index in `classes` of each of the other model's classes, and adds those that are missing.
std::vector<int> matchClasses(std::vector<std::string>& classes, const Study& other, const fs::path& file,
                              std::vector<std::string>& warnings) {
    const auto isKnown = [&](const std::string& name) { return std::ranges::count(classes, name) > 0; };
    if (std::ranges::none_of(other.classes(), isKnown)) {
        if (other.classes().size() != classes.size())
            throw InputError(file, fmt::format("its {} classes are not among the study's {}", other.classes().size(),
                                               classes.size()));
        warnings.emplace_back(
            "The two models do not name their classes alike. They are taken to be the same, in order.");
        return collect<int>(rowRange(0, classes.size()), [](std::size_t k) { return static_cast<int>(k); });
    }
    return collect<int>(other.classes(), [&](const std::string& name) {
        if (!isKnown(name)) classes.push_back(name);
        return static_cast<int>(std::ranges::find(classes, name) - classes.begin());
    });
}

}  // namespace

SecondModel openSecondModel(const Study& study, const StudySpec& spec, const fs::path& file, const Job& job) {
    if (!isThere(file)) throw InputError(file, "there is no such file");
    if (study.needsLabels()) throw InputError("a backbone has no answers to compare until two classes have labels");
    if (!study.hasLogits()) throw InputError("a table of attributes has no model to compare");
    if (!study.hasLabels(study.data()))
        throw InputError("two models are compared on labelled data, and " + study.data().name + " has no labels");
    const StudySpec running{.device = spec.device, .usesCache = spec.usesCache, .prefersHalf = spec.prefersHalf};
    const bool isSaved = holdsOutputs(file);
    StudyPlan plan = isSaved ? planFromFiles({.data = file, .table = {.kind = TableKind::Logits}}, job)
                             : planOfModel(study, spec, file, job);
    SetSource& data = plan.sets.front();
    const bool isNumbered = data.isNumbered;
    const std::vector<int> ownLabels = std::exchange(data.labels, {});
    data.labelNames.clear();
    data.subfolders.clear();
    const Study other = assembleStudy(std::move(plan), running, job);

    SecondModel second{file.filename().string(), study.classes(), std::vector(study.size(), kUnlabelled)};
    const std::vector<int> classes = matchClasses(second.classes, other, file, second.warnings);
    const auto matches = matchRows(study, other, isNumbered, file);
    Count mislabelled;
    for (const auto& [row, own] : matches) {
        second.answers[row] = classes[other.topClass(own)];
        const int label = ownLabels.size() == other.size() ? ownLabels[own] : kUnlabelled;
        if (label >= 0 && label < other.classCount() && study.label(row) >= 0)
            mislabelled.add(classes[label] != study.label(row));
    }
    if (mislabelled.share() > 0.2)
        throw InputError(file, fmt::format("{} of its labels differ from the data's, so its samples or classes are not "
                                           "the same, or not in the same order",
                                           mislabelled.events));
    if (matches.size() < study.data().size())
        second.warnings.push_back(fmt::format("{} has no outputs for {} of the {} samples, so those are left out.",
                                              second.name, study.data().size() - matches.size(), study.data().size()));
    return second;
}

}  // namespace beliefscope
