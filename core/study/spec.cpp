#include "core/study/spec.h"

#include <fmt/core.h>

#include "core/base/files.h"

namespace beliefscope {

namespace {

/// A model that is no longer at its old path is taken to have moved to the new one.
bool isOtherModel(const fs::path& model, const fs::path& before) {
    if (model == before) return false;
    if (!isThere(model) || before.empty()) return true;
    return isThere(before) && !haveSameContent(model, before);
}

bool isOtherData(const fs::path& data, const fs::path& before) {
    const auto nameOf = [](const fs::path& path) { return (path / "").lexically_normal().parent_path().filename(); };
    return isThere(before) && nameOf(data) != nameOf(before);
}

}  // namespace

std::vector<std::string> dropOutdated(StudySpec& spec, const StudySpec& before) {
    std::vector<std::string> warnings;
    const auto drop = [&](auto& value, const auto& old, const char* warning) {
        if (value.empty() || value != old) return;  // a value that was given anew stays
        value.clear();
        warnings.emplace_back(warning);
    };
    if (isOtherModel(spec.model, before.model)) {
        drop(spec.fit, before.fit, "The saved fit is not used, since it was made for another model.");
        drop(spec.moreModels, before.moreModels, "The rest of the ensemble is left out, since the model changed.");
        if (spec.trainingSamples == before.trainingSamples) spec.trainingSamples.clear();
        if (spec.model.empty()) spec.attack = 0;
    }
    if (spec.reference != before.reference) {
        drop(spec.fit, before.fit, "The new reference set replaces the saved fit.");
        drop(spec.referenceSamples, before.referenceSamples, "The new reference set replaces the selected samples.");
    }
    if (isOtherData(spec.data, before.data)) {
        const auto isGone = [&](const std::string& key) {
            return key.starts_with("data:") && !isThere(spec.data / key.substr(key.find(':') + 1));
        };
        drop(spec.added, before.added, "The added images are left out, since the data changed.");
        if (std::erase_if(spec.referenceSamples, isGone) > 0)
            warnings.emplace_back("Samples of the old data are left out of the selected reference set.");
    }
    return warnings;
}

void forgetAnswersAbout(std::string_view key, StudySpec& spec) {
    if (key == "data") spec.table = {};
    if (key == "labels") spec.table.classColumn.clear();
    if (key == "model") spec.modelOutput = 0;
    if (key == "data" || key == "model") spec.nameOrder = {};
    if (key == "data" || key == "model" || key == "classes") spec.labelCorrections.clear();
}

std::string identityOfData(const StudySpec& spec) {
    if (spec.data.empty()) return fmt::format("{} {}", spec.demo, spec.seed);
    std::error_code unreadable;
    return (fs::weakly_canonical(fs::absolute(spec.data), unreadable) / "").string();
}

}  // namespace beliefscope
