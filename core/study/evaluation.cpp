#include "core/study/evaluation.h"

#include "core/metrics/calibration.h"

namespace beliefscope {
namespace {

SetScores scoresOf(const Rows& rows, const Study& study, const Decisions& decisions) {
    SetScoreTally tally;
    for (const std::size_t row : rows) tally.add(decisions.set(row), study.labels[row]);
    return tally.scores();
}

std::optional<double> calibrationError(const Rows& rows, const Study& study, const Beliefs& beliefs) {
    std::vector<Forecast> forecasts;
    for (const std::size_t row : rows) {
        if (study.labels[row] < 0) continue;
        const Support support = beliefs.support(row);
        const int best = beliefs.bestClass(row, support);
        const double known = std::accumulate(support.pignistic.begin(), support.pignistic.end(), 0.0);
        const double confidence = known > 0 ? support.pignistic[best] / known : 1.0 / beliefs.classCount();
        forecasts.push_back({confidence, best == study.labels[row]});
    }
    return expectedCalibrationError(forecasts);
}

std::vector<OutOfDomainResult> outOfDomainSets(const Study& study, Rows strangers) {
    std::vector<OutOfDomainResult> results;
    for (const SampleSet& set : study.sets) {
        if (set.role == Role::OutOfDomain) results.push_back({set.name, set.rows()});
    }

    std::erase_if(strangers, [&](std::size_t row) { return study.labels[row] != kOutOfDomain; });
    if (!strangers.empty()) results.push_back({study.data().name + " (other classes)", std::move(strangers)});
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
    Rows rows = ofData;
    std::erase_if(rows, [&](std::size_t row) { return study.labels[row] == kOutOfDomain; });
    Evaluation evaluation{
        .rows = rows,
        .accuracy = accuracyOn(study, rows).share(),
        .scores = scoresOf(rows, study, decisions),
        .ece = run.method->givesConfidence ? calibrationError(rows, study, run.assessment.beliefs) : std::nullopt,
        .outOfDomain = outOfDomainSets(study, ofData),
        .curve = RejectCurve(decisions, study.labels, decisions.uncertainty(), rows),
        .oracle = RejectCurve::oracle(decisions, study.labels, rows)};

    const auto& novelty = run.assessment.noveltyOr(decisions.uncertainty());
    for (OutOfDomainResult& result : evaluation.outOfDomain) {
        result.detection = measureDetection(select(novelty, rows), select(novelty, result.rows));
        result.emptyRate = scoresOf(result.rows, study, decisions).emptyRate;
    }
    return evaluation;
}

std::size_t countRejected(const Decisions& decisions, const Rows& rows, const RejectPoint& point) {
    return std::count_if(rows.begin(), rows.end(),
                         [&](std::size_t row) { return point.rejects(decisions.uncertainty()[row]); });
}

std::optional<double> rejectedShare(const Decisions& decisions, const Rows& rows, const RejectPoint& point) {
    if (rows.empty()) return std::nullopt;
    return static_cast<double>(countRejected(decisions, rows, point)) / static_cast<double>(rows.size());
}

}  // namespace beliefscope
