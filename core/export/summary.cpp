#include "core/export/summary.h"

#include <fmt/core.h>

#include <cmath>

#include "core/analysis/goal.h"
#include "core/base/text.h"
#include "core/export/summary_json.h"

namespace beliefscope {
namespace {

OrderedJson scoresJson(const SetScores& scores) {
    return {{"ada", number(scores.ada)},
            {"u65", number(scores.u65)},
            {"ac", number(scores.meanSize)},
            {"coverage", number(scores.coverage)},
            {"empty_rate", number(scores.emptyRate)}};
}

OrderedJson tallyJson(const GoalTally& tally) {
    return {{"samples", tally.samples}, {"accepted", tally.accepted}, {"errors", tally.errors}};
}

/// A threshold that is infinite or NaN is written as null.
OrderedJson outcomeJson(const GoalOutcome& goal, const Study& study) {
    OrderedJson worst;
    if (goal.worst)
        worst = {{"name", study.classes()[goal.worst->classIndex]},
                 {"samples", goal.worst->failures.trials},
                 {"failures", goal.worst->failures.events}};
    return {{"target", goal.target > 0 ? OrderedJson(goal.target) : OrderedJson()},
            {"threshold", goal.threshold},
            {"guaranteed", goal.isGuaranteed},
            {"confidence", kConfidence},
            {"bound", goal.bound},
            {"calibration_samples", goal.calibrationSamples},
            {"data", tallyJson(goal.onData)},
            {"achieved", number(goal.achieved)},
            {"interval", intervalJson(goal.interval)},
            {"worst_class", worst},
            {"text", goal.text()}};
}

OrderedJson goalsJson(const Analysis& analysis) {
    const Study& study = *analysis.study;
    OrderedJson goals = OrderedJson::object();
    for (const GoalOutcome& goal : goalsOf(analysis)) goals[std::string(wordFor(goal.kind))] = outcomeJson(goal, study);
    for (std::size_t k = 0; analysis.settings.isByClass && k < analysis.conformal.size(); ++k) {
        const ConformalThreshold& own = analysis.conformal[k];
        goals["coverage"]["by_class"][study.classes()[k]] = {{"threshold", own.score},
                                                             {"calibration_samples", own.samples}};
    }
    for (std::size_t k = 0; analysis.settings.isByClass && k < analysis.risk.size(); ++k) {
        const RiskThreshold& own = analysis.risk[k];
        goals["errors"]["by_class"][study.classes()[k]] = {
            {"threshold", number(own.isGuaranteed ? std::optional(own.uncertainty) : std::nullopt)},
            {"calibration_samples", own.samples}};
    }
    if (analysis.pass) {
        const Count reviewed = passCountsOf(analysis).goodReviewed;
        goals["escapes"].update(
            {{"pass", analysis.settings.passClasses},
             {"log_odds", analysis.pass->threshold},
             {"defects_needed", defectsNeeded(analysis)},
             {"good_reviewed", reviewed.trials > 0 ? OrderedJson(reviewed.share()) : OrderedJson()}});
    }
    return goals;
}

OrderedJson batchJson(const BatchCheck& batch, const Study& study) {
    return {{"new_share", number(batch.newShare)},
            {"new_share_at_least", number(batch.newShareAtLeast)},
            {"drift_p", batch.driftP},
            {"calibration_samples", batch.referenceScores.size()},
            {"new_groups",
             collect<Words>(batch.newGroups, [&](const Rows& group) { return select(study.samples.ids, group); })}};
}

OrderedJson fitJson(const MethodRun& run) {
    if (run.basis == FitBasis::NotNeeded) return {};
    OrderedJson fit{{"basis", run.basis == FitBasis::Reference ? "reference" : "cross-fit"}};
    for (const FittedValue& fitted : run.fitted->fittedValues) fit[fitted.name] = fitted.value;
    return fit;
}

OrderedJson outOfDomainJson(const Analysis& analysis, const RejectPoint& point) {
    OrderedJson sets = OrderedJson::object();
    for (const OutOfDomainResult& result : analysis.evaluation.outOfDomain)
        sets[result.name] = {{"samples", result.rows.size()},
                             {"auroc", number(result.measure(&Detection::auroc))},
                             {"fpr95", number(result.measure(&Detection::fpr95))},
                             {"aupr_in", number(result.measure(&Detection::auprIn))},
                             {"aupr_out", number(result.measure(&Detection::auprOut))},
                             {"empty_rate", number(result.emptyRate)},
                             {"entropy", number(result.entropy)},
                             {"reject_rate", number(rejectedShare(analysis.decisions, result.rows, point))}};
    return sets;
}

OrderedJson rejectJson(const Analysis& analysis, const RejectPoint& point) {
    const Study& study = *analysis.study;
    const Rows judged = study.examined();
    // An infinite threshold is written as null.
    return {{"share", point.share},
            {"threshold", point.threshold},
            {"kept", scoresJson(point.kept)},
            {"extended_accuracy", number(extendedAccuracy(analysis.decisions, study.allLabels(), judged, point))},
            {"ada_area", number(analysis.evaluation.curve.area(&SetScores::ada))},
            {"oracle_ada_area", number(analysis.evaluation.oracle.area(&SetScores::ada))}};
}

std::string scoresTable(const SetScores& scores) {
    return fmt::format(
        "ADA            {}\nu65            {}\nmean set size  {}\ncoverage       {}\nempty rate     {}\n",
        fourPlaces(scores.ada), fourPlaces(scores.u65), fourPlaces(scores.meanSize), fourPlaces(scores.coverage),
        fourPlaces(scores.emptyRate));
}

std::string outOfDomainTable(const Analysis& analysis, const RejectPoint& point) {
    std::size_t width = 13;
    for (const OutOfDomainResult& result : analysis.evaluation.outOfDomain) width = std::max(width, result.name.size());
    const auto line = [&](const auto&... cells) {
        return fmt::format("{1:<{0}}  {2:>7}  {3:>6}  {4:>6}  {5:>7}  {6:>8}  {7:>6}  {8:>8}\n", width, cells...);
    };
    std::string table = line("out-of-domain", "samples", "AUROC", "FPR95", "AUPR-in", "AUPR-out", "empty", "rejected");
    for (const OutOfDomainResult& result : analysis.evaluation.outOfDomain)
        table += line(result.name, result.rows.size(), fourPlaces(result.measure(&Detection::auroc)),
                      fourPlaces(result.measure(&Detection::fpr95)), fourPlaces(result.measure(&Detection::auprIn)),
                      fourPlaces(result.measure(&Detection::auprOut)), fourPlaces(result.emptyRate),
                      fourPlaces(rejectedShare(analysis.decisions, result.rows, point)));
    return table;
}

std::vector<std::size_t> classSizes(const Study& study) {
    std::vector<std::size_t> sizes(study.classes().size());
    for (const int label : study.allLabels()) {
        if (label >= 0) ++sizes[label];
    }
    return sizes;
}

std::size_t missingValues(const Study& study) {
    const std::vector<float>& values = study.attributes().values.values();
    return std::count_if(values.begin(), values.end(), [](float value) { return std::isnan(value); });
}

OrderedJson skippedJson(const Study& study) {
    OrderedJson list = OrderedJson::array();
    for (const SkippedSample& sample : study.skipped)
        list.push_back({{"set", sample.set}, {"id", sample.id}, {"reason", sample.reason}});
    return list;
}

}  // namespace

OrderedJson parametersJson(const std::vector<Parameter>& declared, const ParameterValues& values) {
    OrderedJson parameters = OrderedJson::object();
    for (const Parameter& parameter : declared) {
        const double value = valueOf(parameter, values);
        parameters[parameter.name] = parameter.choices.empty()
                                         ? OrderedJson(value)
                                         : OrderedJson(parameter.choices.at(static_cast<std::size_t>(value)));
    }
    return parameters;
}

std::string fourPlaces(std::optional<double> value) {
    return value ? fmt::format("{:.4f}", *value) : "-";
}

std::string mapJson(const StudyMap* map) {
    const Agreement agreement = map != nullptr ? map->agreement : Agreement();
    OrderedJson figures{{"space", nullptr},
                        {"method", nullptr},
                        {"agreement", number(agreement.topClass.share())},
                        {"agreement_samples", agreement.topClass.labelled},
                        {"set_agreement", number(agreement.decidedSet.share())},
                        {"set_agreement_samples", agreement.decidedSet.labelled},
                        {"shown_classes", nullptr}};
    if (map == nullptr) return written(figures);
    const MapChoice& choice = map->layout->choice;
    figures["space"] = wordFor(choice.space);
    figures["method"] = map->analysis->method().name;
    for (const int k : choice.classes) figures["shown_classes"].push_back(map->analysis->study->classes()[k]);
    return written(figures);
}

std::string attributesSummaryJson(const Study& study) {
    OrderedJson summary{{"samples", study.size()},
                        {"classes", study.classCount()},
                        {"attributes", study.attributes().columns.size()},
                        {"missing_values", missingValues(study)},
                        {"class_names", study.classes()},
                        {"class_sizes", classSizes(study)}};
    for (const char* key : {"method", "device", "accuracy", "ece"}) summary[key] = nullptr;
    summary.update(scoresJson({}));
    summary.update({{"ood", OrderedJson::object()}, {"skipped", skippedJson(study)}, {"warnings", study.warnings}});
    return written(summary);
}

std::string attributesSummaryTable(const Study& study) {
    std::string table = fmt::format(
        "{}: {} samples, {} classes, {} attributes, {} missing values\nThere is no model, so there are no beliefs.\n\n",
        study.title, study.size(), study.classCount(), study.attributes().columns.size(), missingValues(study));
    const std::vector<std::size_t> sizes = classSizes(study);
    for (std::size_t k = 0; k < sizes.size(); ++k) table += fmt::format("{:>8}  {}\n", sizes[k], study.classes()[k]);
    return table;
}

std::string summaryJson(const Analysis& analysis, const Audit& audit, double rejectShare) {
    OrderedJson summary = summaryOf(analysis, rejectShare);
    summary["warnings"] = warningsOf(analysis, audit);
    if (audit.batch) {
        summary["batch"] = batchJson(*audit.batch, *analysis.study);
        summary["batch"]["text"] = audit.aboutDrift() + ' ' + audit.aboutWhatIsNew();
    }
    const Duplicates& duplicates = audit.duplicates;
    summary["duplicates"] = {{"samples", duplicates.originals.size()},
                             {"groups", duplicates.groups.size()},
                             {"leaks", duplicates.leaks.size()}};
    if (const auto& places = audit.places) {
        const auto scoreJson = [](const MaskScore& score) {
            const Count& hits = score.hits();
            return OrderedJson{{"hits", hits.trials > 0 ? OrderedJson(hits.share()) : OrderedJson()},
                               {"pixel_auroc", number(score.pixelAuroc())}};
        };
        summary["where"] = {{"by_occlusion", places->isByOcclusion},
                            {"masks", places->ofSupport.hits().trials},
                            {"support", scoreJson(places->ofSupport)},
                            {"strange", scoreJson(places->ofStrange)}};
    }
    return written(summary);
}

OrderedJson summaryOf(const Analysis& analysis, double rejectShare) {
    const Study& study = *analysis.study;
    const RejectPoint point = analysis.rejectPoint(rejectShare);
    const Rule& rule = findRule(analysis.settings.rule);
    OrderedJson summary{
        {"samples", study.wholeData().size()},
        {"labelled", analysis.evaluation.labelled},
        {"classes", study.classCount()},
        {"method", analysis.method().name},
        {"parameters", parametersJson(analysis.method().parameters, analysis.run->parameters)},
        {"fit", fitJson(*analysis.run)},
        {"rule", analysis.choose ? OrderedJson(rule.name) : OrderedJson()},
        {"rule_parameters",
         analysis.choose ? parametersJson(rule.parameters, analysis.settings.ruleParameters) : OrderedJson()},
        {"device", study.model().device.name()},
        {"engine", study.model().engine.empty() ? OrderedJson() : OrderedJson(study.model().engine)},
        {"attack", study.attack},
        {"seed", study.seed},
        {"accuracy", number(analysis.evaluation.accuracy)}};
    summary.update(scoresJson(analysis.evaluation.scores));
    summary["ece"] = number(analysis.evaluation.ece);
    summary["entropy"] = number(analysis.evaluation.entropy);
    summary["label_error_share"] = number(analysis.labelErrors->shareOfData);
    summary["training_samples"] = study.labels.training.size();
    summary["random_samples"] = study.labels.random.size();
    summary["by_class"] = analysis.settings.isByClass;
    const auto alarms = falseAlarmsOf(analysis);
    summary["false_alarms"] = alarms ? outcomeJson(*alarms, study) : OrderedJson();
    summary["goals"] = goalsJson(analysis);
    summary["reject"] = rejectJson(analysis, point);
    summary["ood"] = outOfDomainJson(analysis, point);
    summary["skipped"] = skippedJson(study);
    summary["warnings"] = analysis.warnings();
    return summary;
}

std::string summaryTable(const Analysis& analysis, const Audit& audit, double rejectShare) {
    const Study& study = *analysis.study;
    const Evaluation& evaluation = analysis.evaluation;
    const RejectPoint point = analysis.rejectPoint(rejectShare);
    std::string table =
        fmt::format("{}: {} samples, {} classes, on {}\n{}. {}\n\n", study.title, study.wholeData().size(),
                    study.classCount(), study.model().device.name(), analysis.method().title, describeFit(analysis));
    table += fmt::format("accuracy       {}\n{}ECE            {}\n", fourPlaces(evaluation.accuracy),
                         scoresTable(evaluation.scores), fourPlaces(evaluation.ece));
    table += fmt::format("labelled       {} of {}\n", evaluation.labelled, evaluation.rows.size());
    for (const GoalOutcome& goal : goalsOf(analysis)) table += '\n' + goal.text() + '\n';
    if (const auto alarms = falseAlarmsOf(analysis)) table += '\n' + alarms->text() + '\n';
    if (audit.batch) table += fmt::format("\n{} {}\n", audit.aboutDrift(), audit.aboutWhatIsNew());
    if (!audit.duplicates.groups.empty()) table += '\n' + audit.aboutDuplicates() + '\n';
    if (audit.places && audit.places->ofSupport.hits().trials > 0)
        table += '\n' + describeMaskScores(*audit.places) + '\n';
    if (rejectShare > 0 || point.rejected > 0)
        table += fmt::format("\nAfter rejecting {} samples ({:.1f}%):\n{}", point.rejected, 100 * point.share,
                             scoresTable(point.kept));
    if (!evaluation.outOfDomain.empty()) table += fmt::format("\n{}", outOfDomainTable(analysis, point));
    return table;
}

std::string suggestionJson(const Study& study, const Suggestion& suggestion) {
    return written({{"ids", select(study.samples.ids, suggestion.telling)},
                    {"random_ids", select(study.samples.ids, suggestion.random)},
                    {"warnings", study.warnings}});
}

}  // namespace beliefscope
