#include "core/fuse/fusion_text.h"

#include <fmt/core.h>

#include "core/export/summary_json.h"
#include "core/io/csv.h"

namespace beliefscope {
namespace {

/// Returns the member's class with the most mass.
std::string answerOf(const Fusion& fusion, std::size_t member, std::size_t sample) {
    const auto masses = fusion.modelMasses[member].masses.row(sample);
    return fusion.panel->models()[member].classes[std::max_element(masses.begin(), masses.end() - 1) - masses.begin()];
}

std::string decisionOf(const Fusion& fusion, std::size_t sample) {
    const int decided = fusion.verdicts.decided[sample];
    return decided == kNoDecision ? "" : fusion.frame.classes[decided];
}

OrderedJson namesJson(const Frame& frame, std::span<const int> classes) {
    OrderedJson names = OrderedJson::array();
    for (const int k : classes) names.push_back(frame.classes[k]);
    return names;
}

OrderedJson sampleJson(const Fusion& fusion, std::size_t sample) {
    const Beliefs& beliefs = fusion.verdicts.beliefs;
    const std::string decision = decisionOf(fusion, sample);
    OrderedJson json{{"id", fusion.panel->study.id(sample)},
                     {"conflict", fusion.verdicts.conflict[sample]},
                     {"decision", decision.empty() ? OrderedJson() : OrderedJson(decision)},
                     {"pignistic", beliefs.support(sample).pignistic},
                     {"masses", OrderedJson::array()}};
    for (std::size_t s = 0; s < beliefs.focalCount(); ++s) {
        const float mass = beliefs.masses()(sample, s);
        if (mass > 0)
            json["masses"].push_back({{"set", namesJson(fusion.frame, beliefs.focalSet(sample, s))}, {"mass", mass}});
    }
    return json;
}

}  // namespace

std::string fusionSummaryJson(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                              std::optional<std::size_t> sample) {
    static const std::vector<std::string> bases{"ds-layer", "evidence", "prototypes", "softmax"};
    OrderedJson json{{"format", 1},
                     {"samples", fusion.size()},
                     {"models", OrderedJson::array()},
                     {"frame", fusion.frame.classes},
                     {"labelled", fusion.accuracy().labelled},
                     {"accuracy", number(fusion.accuracy().share())},
                     {"mean_conflict", fusion.meanConflict()},
                     {"total_conflicts", fusion.totalConflicts()},
                     {"warnings", fusion.warnings}};
    for (std::size_t m = 0; m < fusion.modelMasses.size(); ++m) {
        const ModelOutputs& member = fusion.panel->models()[m];
        json["models"].push_back({{"name", member.name},
                                  {"classes", member.classes},
                                  {"masses", bases[static_cast<std::size_t>(fusion.modelMasses[m].basis)]}});
    }
    for (const StrategyScore& score : scores) {
        if (score.isAlone) {
            json["alone"][score.name] = number(score.accuracy);
        } else {
            json["strategies"][score.name] = {{"accuracy", number(score.accuracy)},
                                              {"fine_tuned", number(score.fineTuned)}};
        }
    }
    if (sample) json["sample"] = sampleJson(fusion, *sample);
    return written(json);
}

std::string fusionSummaryTable(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                               std::optional<std::size_t> sample) {
    std::string text = fmt::format("{}: {} samples, {} fine classes\n", fusion.panel->study.title, fusion.size(),
                                   fusion.frame.classCount());
    for (std::size_t m = 0; m < fusion.modelMasses.size(); ++m) {
        const ModelOutputs& member = fusion.panel->models()[m];
        text += fmt::format("  {}: {} classes; masses from {}\n", member.name, member.classes.size(),
                            describeBasis(fusion.modelMasses[m].basis));
    }
    text += fmt::format("\naccuracy       {}\nmean conflict  {:.4f}\n", fourPlaces(fusion.accuracy().share()),
                        fusion.meanConflict());
    if (!scores.empty()) text += "\naccuracy  fine-tuned  strategy\n";
    for (const StrategyScore& score : scores)
        text +=
            fmt::format("{:>8}  {:>10}  {}\n", fourPlaces(score.accuracy), fourPlaces(score.fineTuned), score.title);
    if (!sample) return text;
    text += fmt::format("\n{}: conflict {:.4f}\n", fusion.panel->study.id(*sample), fusion.verdicts.conflict[*sample]);
    const Support support = fusion.verdicts.beliefs.support(*sample);
    const std::vector<int> ranking = fusion.verdicts.beliefs.ranking(*sample);
    for (const int k : std::span(ranking).first(std::min<std::size_t>(5, ranking.size())))
        text += fmt::format("{:>8.4f}  {}\n", support.pignistic[k], fusion.frame.classes[k]);
    return text;
}

std::string fusionCsv(const Fusion& fusion) {
    std::string text = "id,label,decision,conflict,belief,pignistic,plausibility";
    for (const ModelOutputs& member : fusion.panel->models()) text.append(",").append(csvText("model " + member.name));
    for (const std::size_t sample : fusion.byConflict) {
        const ClassSet& truth = fusion.truths[sample];
        const int k = std::max(0, fusion.verdicts.decided[sample]);
        const Support support = fusion.verdicts.beliefs.support(sample);
        text += fmt::format("\n{},{},{},{:.6g},{:.6g},{:.6g},{:.6g}", csvText(fusion.panel->study.id(sample)),
                            truth.empty() ? "" : csvText(fusion.nameOf(truth)), csvText(decisionOf(fusion, sample)),
                            fusion.verdicts.conflict[sample], support.belief[k], support.pignistic[k],
                            support.plausibility[k]);
        for (std::size_t m = 0; m < fusion.modelMasses.size(); ++m)
            text.append(",").append(csvText(answerOf(fusion, m, sample)));
    }
    return text + '\n';
}

}  // namespace beliefscope
