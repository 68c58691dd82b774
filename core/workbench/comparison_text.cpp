#include "core/workbench/comparison_text.h"

#include <fmt/format.h>

#include "core/analysis/explanation.h"
#include "core/export/summary_json.h"

namespace beliefscope {
namespace {

std::string percentOf(std::optional<double> share) {
    return share ? fmt::format("{:.2f}", 100 * *share) : "-";
}

std::string withInterval(const Ranking& ranking, std::size_t method, Metric figure, OutOfDomainSet set = {}) {
    const std::string value = percentOf(metricOf(ranking.analyses()[method]->evaluation, figure, set));
    const auto interval = ranking.interval(method, figure, set);
    return interval ? fmt::format("{} ({:.1f}-{:.1f})", value, 100 * interval->low, 100 * interval->high) : value;
}

TextGrid scoresGrid(const Ranking& ranking, std::string Method::*label) {
    const Evaluation& evaluation = ranking.analyses().front()->evaluation;
    TextGrid grid{fmt::format("Scores on the data ({} of {} samples have labels), in percent, with 95% intervals",
                              evaluation.labelled, evaluation.rows.size()),
                  {{"method", "ADA curve area", "ADA", "u65", "coverage", "set size", "unknown", "ECE"}}};
    for (const std::size_t method : bestFirst(ranking.analyses(), Metric::AdaArea)) {
        const Analysis& analysis = *ranking.analyses()[method];
        const SetScores& scores = analysis.evaluation.scores;
        auto& row = grid.rows.emplace_back(1, analysis.method().*label);
        for (const Metric figure : {Metric::AdaArea, Metric::Ada, Metric::U65, Metric::Coverage})
            row.push_back(withInterval(ranking, method, figure));
        row.insert(row.end(), {fmt::format("{:.3f}", scores.meanSize.value_or(0)), percentOf(scores.emptyRate),
                               percentOf(analysis.evaluation.ece)});
    }
    return grid;
}

TextGrid detectionGrid(const Ranking& ranking, std::string Method::*label) {
    const auto& sets = ranking.analyses().front()->evaluation.outOfDomain;
    TextGrid grid{"Finding out-of-domain samples, in percent, with 95% intervals",
                  {{"method", "mean AUROC", "mean FPR95"}}};
    const std::size_t apart = sets.size() > 1 ? sets.size() : 0;
    for (std::size_t set = 0; set < apart; ++set) grid.rows.front().push_back("AUROC " + sets[set].name);
    for (const std::size_t method : bestFirst(ranking.analyses(), Metric::Auroc)) {
        auto& row = grid.rows.emplace_back(std::vector{ranking.analyses()[method]->method().*label,
                                                       withInterval(ranking, method, Metric::Auroc),
                                                       withInterval(ranking, method, Metric::Fpr95)});
        for (std::size_t set = 0; set < apart; ++set) row.push_back(withInterval(ranking, method, Metric::Auroc, set));
    }
    return grid;
}

OrderedJson intervalsJson(const Ranking& ranking, std::size_t method) {
    const auto of = [&](Metric figure, OutOfDomainSet set = {}) {
        return intervalJson(ranking.interval(method, figure, set));
    };
    OrderedJson json{{"ada", of(Metric::Ada)},           {"u65", of(Metric::U65)},
                     {"coverage", of(Metric::Coverage)}, {"ada_area", of(Metric::AdaArea)},
                     {"mean_auroc", of(Metric::Auroc)},  {"mean_fpr95", of(Metric::Fpr95)},
                     {"ood", OrderedJson::object()}};
    const auto& sets = ranking.analyses()[method]->evaluation.outOfDomain;
    for (std::size_t set = 0; set < sets.size(); ++set)
        json["ood"][sets[set].name] = {{"auroc", of(Metric::Auroc, set)}, {"fpr95", of(Metric::Fpr95, set)}};
    return json;
}

OrderedJson leadJson(const Ranking& ranking, Metric figure) {
    const auto lead = ranking.lead(figure);
    if (!lead) return {};
    return {{"method", ranking.analyses()[lead->best]->method().name},
            {"second", ranking.analyses()[lead->second]->method().name},
            {"margin", lead->margin},
            {"interval", intervalJson(lead->interval)},
            {"beyond_noise", lead->isBeyondNoise()}};
}

template <class Entry>
std::string withParameters(const Entry& entry, const ParameterValues& values) {
    std::string text = entry.title + " (" + entry.name + ')';
    for (const Parameter& parameter : entry.parameters) {
        const double value = valueOf(parameter, values);
        text += fmt::format(", {} = {}", parameter.name,
                            parameter.choices.empty() ? fmt::format("{:g}", value)
                                                      : parameter.choices.at(static_cast<std::size_t>(value)));
    }
    return text;
}

}  // namespace

std::vector<TextGrid> gridsOf(const Ranking& ranking, std::string Method::*label) {
    if (ranking.analyses().front()->evaluation.outOfDomain.empty()) return {scoresGrid(ranking, label)};
    return {detectionGrid(ranking, label), scoresGrid(ranking, label)};
}

TextGrid settingsGrid(const Analysis& analysis, const StudySpec& spec, double rejectShare) {
    const Study& study = *analysis.study;
    TextGrid grid{"Settings", {{"setting", "value"}}};
    const auto add = [&](const std::string& name, const std::string& value) {
        if (!value.empty()) grid.rows.push_back({name, value});
    };
    add("demo", spec.demo);
    for (const ModelOutputs& model : study.models) add("model", model.name);
    add("device", study.model().device.name());
    add("preprocessing", study.model().preprocessing);
    const std::array roles{"reference set", "data", "out-of-domain set", "added"};
    for (const SampleSet& set : study.sets)
        add(roles.at(static_cast<std::size_t>(set.role)), fmt::format("{}, {} samples", set.name, set.size()));
    if (study.attack > 0) add("attack", fmt::format("FGSM on the data, ε = {:g}", study.attack));
    add("classes", listInWords(study.classes(), "and", 20));
    if (const auto accuracy = analysis.evaluation.accuracy)
        add("model's accuracy",
            fmt::format("{}% of {} labelled samples", percentOf(accuracy), analysis.evaluation.labelled));
    add("method", withParameters(analysis.method(), analysis.run->parameters));
    add("fit", describeFit(analysis));
    if (analysis.choose)
        add("rule", withParameters(findRule(analysis.settings.rule), analysis.settings.ruleParameters));
    if (const RejectPoint point = analysis.rejectPoint(rejectShare); point.rejected > 0)
        add("rejected", fmt::format("{} samples ({:.1f}%), above an uncertainty of {:.4g}", point.rejected,
                                    100 * point.share, point.threshold));
    add("pass classes", listInWords(analysis.settings.passClasses, "and", 20));
    add("seed", std::to_string(study.seed));
    return grid;
}

std::string comparisonTable(const Ranking& ranking, const std::vector<LeftOut>& leftOut) {
    std::string text;
    for (const TextGrid& grid : gridsOf(ranking, &Method::name)) text += inColumns(grid) + '\n';
    for (const LeftOut& absent : leftOut) text += "Left out: " + absent.reason + '\n';
    return text + (leftOut.empty() ? "" : "\n") + ranking.verdict() + '\n';
}

std::string comparisonJson(const Ranking& ranking, const std::vector<LeftOut>& leftOut, double rejectShare) {
    OrderedJson json{{"methods", OrderedJson::array()}, {"left_out", OrderedJson::object()}};
    for (std::size_t method = 0; method < ranking.analyses().size(); ++method) {
        const Analysis& analysis = *ranking.analyses()[method];
        OrderedJson summary = summaryOf(analysis, rejectShare);
        summary["mean_auroc"] = number(metricOf(analysis.evaluation, Metric::Auroc));
        summary["mean_fpr95"] = number(metricOf(analysis.evaluation, Metric::Fpr95));
        summary["intervals"] = intervalsJson(ranking, method);
        json["methods"].push_back(std::move(summary));
    }
    for (const LeftOut& absent : leftOut) json["left_out"][absent.method->name] = absent.reason;
    json["draws"] = ranking.draws();
    json["best"] = {{"mean_auroc", leadJson(ranking, Metric::Auroc)}, {"ada_area", leadJson(ranking, Metric::AdaArea)}};
    json["verdict"] = ranking.verdict();
    return written(json);
}

std::string inColumns(const TextGrid& grid) {
    std::vector<std::size_t> widths(grid.rows.front().size());
    for (const auto& row : grid.rows) {
        for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], row[c].size());
    }
    std::string text = grid.title + '\n';
    for (const auto& row : grid.rows) {
        text += fmt::format("{:<{}}", row[0], widths[0]);
        for (std::size_t c = 1; c < row.size(); ++c) text += fmt::format("  {:>{}}", row[c], widths[c]);
        text += '\n';
    }
    return text;
}

}  // namespace beliefscope
