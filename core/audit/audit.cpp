#include "core/audit/audit.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace beliefscope {

std::vector<std::string> Audit::warnings() const {
    const Rows& leaks = duplicates.leaks;
    if (leaks.empty()) return {};
    return {
        fmt::format("The data has {} of the reference set's samples, such as {}. This leak makes the results look "
                    "better than they are.",
                    leaks.size() == 1 ? "a duplicate of one" : fmt::format("{} duplicates", leaks.size()),
                    study->id(leaks.front()))};
}

std::string Audit::aboutDrift() const {
    if (!batch) return {};
    if (!batch->hasDrifted())
        return batch->driftP < 0.05 ? "The batch may have drifted from the reference set, but that could be chance."
                                    : "The batch shows no sign of drift from the reference set.";
    constexpr double kWorthNaming = 0.01;
    Words signs;
    if (batch->noveltyP < kWorthNaming)
        signs.emplace_back(batch->isStranger() ? "it holds more strange samples" : "it holds fewer strange samples");
    if (batch->confidence.p < kWorthNaming)
        signs.push_back(
            fmt::format("the model is {} confident", batch->confidence.chanceAbove < 0.5 ? "less" : "more"));
    if (const MixTest& mix = batch->mix; mix.p < kWorthNaming)
        signs.push_back(fmt::format("{} is {:.1f}% of the answers rather than {:.1f}%",
                                    isolated(study->classes()[mix.classIndex]), 100 * mix.second.share(),
                                    100 * mix.first.share()));
    return fmt::format("The batch has drifted from the reference set: {}.", listInWords(signs, "and"));
}

std::string Audit::aboutWhatIsNew() const {
    if (!batch) return {};
    if (!batch->newShare || !batch->newShareAtLeast)
        return "What is new cannot be told, since the study allows no novelty score.";
    const std::size_t found = batch->newRows().size();
    const bool isBeyondChance = *batch->newShareAtLeast > 0;
    if (!isBeyondChance && found == 0) return "Nothing in it stands out as new.";
    std::string text = fmt::format(
        "About {:.0f}% of it is new, {}.", 100 * *batch->newShare,
        isBeyondChance ? fmt::format("and with 95% confidence at least {:.1f}%", 100 * *batch->newShareAtLeast)
                       : "though that may be chance");
    if (found == 0) return text + " No sample can be singled out; a larger reference set would help.";
    return text + fmt::format(
                      " Judged together, {} of its {} samples stand out as probably new. On average, at most one in "
                      "five of those is ordinary.",
                      found, batch->rows.size());
}

std::string Audit::aboutDuplicates() const {
    const std::size_t copies = duplicates.originals.size();
    if (copies == 0) return "No duplicates were found.";
    std::string text = fmt::format("{} {} of other samples.", copies,
                                   copies == 1 ? "sample is a duplicate" : "samples are duplicates");
    if (const std::size_t leaks = duplicates.leaks.size(); leaks > 0)
        text += fmt::format(" The reference set has a copy of {} of the data's samples.", leaks);
    if (const auto torn =
            std::ranges::count_if(duplicates.groups, [&](const Rows& group) { return labelsDiffer(*study, group); });
        torn > 0)
        text += fmt::format(" In {} {}, the copies have different labels.", torn, torn == 1 ? "group" : "groups");
    return text;
}

Audit auditOf(const Analysis& analysis, const Job& job, const Audit* previous) {
    const bool groupsRepeats = analysis.settings.groupsRepeats;
    if (previous != nullptr && previous->study == analysis.study && previous->groupsRepeats == groupsRepeats)
        return *previous;
    if (previous != nullptr && previous->groupsRepeats == groupsRepeats && fitAlike(*previous->study, *analysis.study))
        return {analysis.study, previous->batch, previous->duplicates, groupsRepeats};
    return {analysis.study, checkBatch(analysis, job), findDuplicates(*analysis.study, job), groupsRepeats};
}

std::vector<std::string> warningsOf(const Analysis& analysis, const Audit& audit) {
    std::vector<std::string> warnings = analysis.warnings();
    std::ranges::move(audit.warnings(), std::back_inserter(warnings));
    return warnings;
}

}  // namespace beliefscope
