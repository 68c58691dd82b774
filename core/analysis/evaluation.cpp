#include "core/analysis/evaluation.h"

namespace beliefscope {
namespace {

SetScores scoresOf(const Rows& rows, const Study& study, const Decisions& decisions) {
    SetScoreTally tally;
    for (const std::size_t row : rows) tally.add(decisions.set(row), study.label(row));
    return tally.scores();
}

Accuracy accuracyOf(const Rows& rows, const Study& study, const MethodRun& run) {
    Accuracy accuracy;
    for (const std::size_t row : rows) {
        if (study.label(row) >= 0) accuracy.count(study.label(row) == topClassOf(study, run, row));
    }
    return accuracy;
}

std::optional<double> meanEntropy(const Rows& rows, const MethodRun& run) {
    double sum = 0;
    for (const std::size_t row : rows) sum += run.readings[row].entropy;
    return rows.empty() ? std::nullopt : std::optional(sum / static_cast<double>(rows.size()));
}

std::vector<OutOfDomainResult> outOfDomainSets(const Study& study, Rows ofOtherClasses) {
    std::vector<OutOfDomainResult> results;
    for (const SampleSet& set : study.sets) {
        if (set.role != Role::OutOfDomain) continue;
        Rows rows = set.rows();
        std::erase_if(rows, [&](std::size_t row) { return study.label(row) != kOutOfDomain; });  // it was corrected
        if (!rows.empty() || set.size() == 0) results.push_back({set.name, std::move(rows)});
    }

    std::erase_if(ofOtherClasses, [&](std::size_t row) { return study.label(row) != kOutOfDomain; });
    if (!ofOtherClasses.empty()) results.push_back({study.data().name + " (other classes)", std::move(ofOtherClasses)});
    return results;
}

}  // namespace

Rows Evaluation::outOfDomainRows() const {
    Rows all;
    for (const OutOfDomainResult& result : outOfDomain) all.insert(all.end(), result.rows.begin(), result.rows.end());
    return all;
}

std::optional<double> Evaluation::meanDetection(double Detection::*measure) const {
    double sum = 0;
    double count = 0;
    for (const OutOfDomainResult& result : outOfDomain) {
        if (!result.detection) continue;
        sum += (*result.detection).*measure;
        ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Evaluation evaluate(const Study& study, const MethodRun& run, const Decisions& decisions, const Rows& ofData) {
    Rows rows = study.untrained(ofData);
    std::erase_if(rows, [&](std::size_t row) { return study.label(row) == kOutOfDomain; });
    const std::vector<int> labels = study.allLabels();
    const Accuracy accuracy = accuracyOf(rows, study, run);
    Evaluation evaluation{
        .rows = rows,
        .labelled = accuracy.labelled,
        .accuracy = accuracy.share(),
        .scores = scoresOf(rows, study, decisions),
        .ece = run.method->givesConfidence ? expectedCalibrationError(forecastsOf(study, run, rows)) : std::nullopt,
        .entropy = meanEntropy(rows, run),
        .outOfDomain = outOfDomainSets(study, ofData),
        .curve = RejectCurve(decisions, labels, decisions.uncertainty(), rows),
        .oracle = RejectCurve::oracle(decisions, labels, rows)};

    const auto& novelty = run.assessment.noveltyOr(decisions.uncertainty());
    for (OutOfDomainResult& result : evaluation.outOfDomain) {
        result.detection = measureDetection(select(novelty, rows), select(novelty, result.rows));
        result.emptyRate = scoresOf(result.rows, study, decisions).emptyRate;
        result.entropy = meanEntropy(result.rows, run);
    }
    return evaluation;
}

std::vector<Forecast> forecastsOf(const Study& study, const MethodRun& run, const Rows& rows) {
    std::vector<Forecast> forecasts;
    for (const std::size_t row : rows) {
        const Reading& reading = run.readings[row];
        if (study.label(row) >= 0) forecasts.push_back({reading.confidence, reading.bestClass == study.label(row)});
    }
    return forecasts;
}

std::size_t countRejected(const Decisions& decisions, const Rows& rows, const RejectPoint& point) {
    return std::ranges::count_if(rows, [&](std::size_t row) { return point.rejects(decisions.uncertainty()[row]); });
}

std::optional<double> rejectedShare(const Decisions& decisions, const Rows& rows, const RejectPoint& point) {
    if (rows.empty()) return std::nullopt;
    return static_cast<double>(countRejected(decisions, rows, point)) / static_cast<double>(rows.size());
}

}  // namespace beliefscope
