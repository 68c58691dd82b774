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
    const std::string p = batch->driftP < 0.001 ? "p < 0.001" : fmt::format("p = {:.2g}", batch->driftP);
    if (!batch->hasDrifted())
        return batch->driftP < 0.05
                   ? fmt::format("The batch may have drifted from the reference set, but that could be chance ({}).", p)
                   : fmt::format("The batch shows no sign of drift from the reference set ({}).", p);
    constexpr double kWorthNaming = 0.01;
    Words signs;
    if (batch->noveltyP < kWorthNaming) signs.emplace_back("its samples differ in how strange they are");
    if (batch->confidence.p < kWorthNaming)
        signs.push_back(
            fmt::format("the model is {} confident", batch->confidence.chanceAbove < 0.5 ? "less" : "more"));
    if (const MixTest& mix = batch->mix; mix.p < kWorthNaming)
        signs.push_back(fmt::format("{} is {:.1f}% of the answers rather than {:.1f}%",
                                    study->classes()[mix.classIndex], 100 * mix.second.share(),
                                    100 * mix.first.share()));
    return fmt::format("The batch has drifted from the reference set ({}): {}.", p, listInWords(signs, "and"));
}

std::string Audit::aboutWhatIsNew() const {
    if (!batch) return {};
    if (!batch->newShare || !batch->newShareAtLeast)
        return "What is new cannot be told, since the study allows no novelty score.";
    const std::size_t found = batch->newRows().size();
    const bool isBeyondChance = *batch->newShareAtLeast > 0;
    if (!isBeyondChance && found == 0)
        return *batch->newShare < 0.005
                   ? "Nothing in it stands out as new."
                   : fmt::format("Nothing in it stands out as new. The estimate of {:.0f}% new may be chance.",
                                 100 * *batch->newShare);
    std::string text = fmt::format(
        "About {:.0f}% of it is new, {}.", 100 * *batch->newShare,
        isBeyondChance ? fmt::format("and with 95% confidence at least {:.1f}%", 100 * *batch->newShareAtLeast)
                       : "though that may be chance");
    if (found == 0) return text + " No sample can be singled out; a larger reference set would help.";
    return text + fmt::format(" {} of its {} samples stand out, of which on average at most one in five is ordinary.",
                              found, batch->rows.size());
}

std::string Audit::aboutDuplicates() const {
    const std::size_t copies = duplicates.originals.size();
    if (copies == 0) return "No duplicates were found.";
    return fmt::format(
        "{} {} of other samples.{}", copies, copies == 1 ? "sample is a duplicate" : "samples are duplicates",
        duplicates.leaks.empty() ? ""
                                 : fmt::format(" {} of the data {} also in the reference set.", duplicates.leaks.size(),
                                               duplicates.leaks.size() == 1 ? "is" : "are"));
}

Audit auditOf(const Analysis& analysis, const Job& job) {
    return {analysis.study, checkBatch(analysis, job), findDuplicates(*analysis.study, job)};
}

std::vector<std::string> warningsOf(const Analysis& analysis, const Audit& audit) {
    std::vector<std::string> warnings = analysis.warnings();
    std::ranges::move(audit.warnings(), std::back_inserter(warnings));
    return warnings;
}

}  // namespace beliefscope
