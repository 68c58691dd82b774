#include "core/workbench/ranking.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/metrics/resampling.h"

namespace beliefscope {
namespace {

std::size_t columnOf(Metric figure, OutOfDomainSet set) {
    return static_cast<std::size_t>(figure) + (figure >= Metric::Auroc && set ? 2 * (*set + 1) : 0);
}

class Resampled {
public:
    explicit Resampled(const Analysis& analysis)
        : scores_(analysis.decisions, analysis.study->allLabels(), analysis.evaluation.rows) {
        const auto& novelty = analysis.run->assessment.noveltyOr(analysis.decisions.uncertainty());
        for (const OutOfDomainResult& set : analysis.evaluation.outOfDomain)
            detections_.emplace_back(novelty, analysis.evaluation.rows, set.rows);
    }

    void fill(std::span<double> row, const BootstrapCounts& draw) const {
        const auto scores = scores_(draw);
        std::ranges::copy(std::array{scores.ada, scores.u65, scores.coverage, scores.adaArea}, row.begin());
        for (std::size_t set = 0; set < detections_.size(); ++set) {
            const Detection detection = detections_[set](draw);
            for (const auto& [figure, value] :
                 {std::pair(Metric::Auroc, detection.auroc), {Metric::Fpr95, detection.fpr95}}) {
                row[columnOf(figure, set)] = value;
                row[columnOf(figure, {})] += value / static_cast<double>(detections_.size());
            }
        }
    }

private:
    ResampledScores scores_;
    std::vector<ResampledDetection> detections_;
};

std::optional<Interval> middleOf(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return std::nullopt;
    std::sort(values.begin(), values.end());
    return Interval{quantileOfSorted(values, (1 - kConfidence) / 2), quantileOfSorted(values, (1 + kConfidence) / 2)};
}

/// Methods that are the same but for rounding are then level.
double rounded(double figure) {
    return std::round(figure * 1e6) / 1e6 + 0.0;
}

std::string describe(const Lead& lead, const Analyses& analyses, const std::string& task, const std::string& figure) {
    const auto titleOf = [&](std::size_t method) { return analyses[method]->method().title; };
    std::string text =
        fmt::format("{} is best at {}, with {} of {:.1f}%. ", titleOf(lead.best), task, figure, 100 * lead.value);
    text += std::max(-lead.interval.low, lead.interval.high) < 1e-4
                ? titleOf(lead.second) + " is level with it."
                : fmt::format("Its lead over {}, {:.2f} points, is {} noise (95% interval {:.2f} to {:.2f}).",
                              titleOf(lead.second), 100 * lead.margin, lead.isBeyondNoise() ? "beyond" : "within",
                              100 * lead.interval.low, 100 * lead.interval.high);
    std::vector<std::string> close(lead.close.size());
    std::ranges::transform(lead.close, close.begin(), titleOf);
    return close.empty() ? text
                         : text + (lead.isBeyondNoise() ? " It is not" : " Nor is it") + " clearly ahead of " +
                               listInWords(close, "or", 4) + '.';
}

}  // namespace

std::optional<double> metricOf(const Evaluation& evaluation, Metric figure, OutOfDomainSet set) {
    switch (figure) {
        case Metric::Ada: return evaluation.scores.ada;
        case Metric::U65: return evaluation.scores.u65;
        case Metric::Coverage: return evaluation.scores.coverage;
        case Metric::AdaArea: return evaluation.curve.area(&SetScores::ada);
        case Metric::Auroc:
        case Metric::Fpr95: break;
    }
    const auto member = figure == Metric::Auroc ? &Detection::auroc : &Detection::fpr95;
    return set ? evaluation.outOfDomain.at(*set).measure(member) : evaluation.meanDetection(member);
}

Ranking::Ranking(Analyses analyses, const Job& job) : analyses_(std::move(analyses)) {
    const Study& study = *analyses_.at(0)->study;
    const Evaluation& first = analyses_.front()->evaluation;
    // A large study's intervals are narrow, so fewer draws place them well enough.
    draws_ = study.size() > 200'000 ? 100 : study.size() > 20'000 ? 250 : 1000;
    job.report({"Measuring the noise"});
    std::vector<Resampled> methods;
    for (const auto& analysis : analyses_) methods.emplace_back(*analysis);
    figures_.assign(methods.size(), Matrix<double>(draws_, columnOf(Metric::Auroc, first.outOfDomain.size())));
    parallelFor(draws_, 1, job, "Measuring the noise", [&](std::size_t index, std::size_t /*end*/) {
        std::mt19937_64 random(study.seed * 1000 + index);
        BootstrapCounts draw(study.size());
        addDraw(draw, first.rows, random);
        for (const OutOfDomainResult& set : first.outOfDomain) addDraw(draw, set.rows, random);
        for (std::size_t method = 0; method < methods.size(); ++method)
            methods[method].fill(figures_[method].row(index), draw);
    });
}

std::vector<double> Ranking::drawn(std::size_t method, Metric figure, OutOfDomainSet set) const {
    std::vector<double> values(draws_);
    for (std::size_t index = 0; index < draws_; ++index) values[index] = figures_[method](index, columnOf(figure, set));
    return values;
}

std::optional<Interval> Ranking::interval(std::size_t method, Metric figure, OutOfDomainSet set) const {
    return metricOf(analyses_[method]->evaluation, figure, set) ? middleOf(drawn(method, figure, set)) : std::nullopt;
}

std::vector<std::size_t> bestFirst(const Analyses& analyses, Metric figure, OutOfDomainSet set) {
    std::vector<double> values;
    for (const auto& analysis : analyses)
        values.push_back(rounded(metricOf(analysis->evaluation, figure, set).value_or(-1)));
    Rows indices = rowRange(0, values.size());
    std::ranges::stable_sort(indices, [&](std::size_t a, std::size_t b) { return values[a] > values[b]; });
    return indices;
}

std::optional<Lead> Ranking::lead(Metric figure) const {
    if (analyses_.size() < 2) return std::nullopt;
    const std::vector<std::size_t> ranked = bestFirst(analyses_, figure);
    const auto best = metricOf(analyses_[ranked[0]]->evaluation, figure);
    const auto second = metricOf(analyses_[ranked[1]]->evaluation, figure);
    if (!best || !second) return std::nullopt;
    Lead lead{ranked[0], ranked[1], *best, *best - *second, marginOver(ranked[0], ranked[1], figure)};
    for (const std::size_t other : std::span(ranked).subspan(2)) {
        if (marginOver(lead.best, other, figure).low <= 0) lead.close.push_back(other);
    }
    return lead;
}

Interval Ranking::marginOver(std::size_t best, std::size_t other, Metric figure) const {
    std::vector<double> margins = drawn(best, figure, {});
    std::ranges::transform(margins, drawn(other, figure, {}), margins.begin(),
                           [](double a, double b) { return rounded(a - b); });
    return middleOf(std::move(margins)).value_or(Interval());
}

std::string Ranking::verdict() const {
    std::string text;
    if (const auto found = lead(Metric::Auroc))
        text = describe(*found, analyses_, "finding out-of-domain samples", "a mean AUROC") + '\n';
    if (const auto found = lead(Metric::AdaArea))
        return text + describe(*found, analyses_, "setting its errors aside", "an ADA curve area");
    return text.empty() ? "To rank the methods, the study needs labels or an out-of-domain set."
                        : text.substr(0, text.size() - 1);
}

}  // namespace beliefscope
