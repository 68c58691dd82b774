// Calibrated belief. With p = softmax(o/T) sorted downwards, and P the conformal p-value of the novelty score,
//
//     m(∅) = max(0, 1 − P/α)      m(Aⱼ) = (1 − m(∅)) · j · (pⱼ − pⱼ₊₁)
//
// On average at most α of in-domain samples get any mass on ∅, and BetP over the classes is p. The bound α holds only
// if the reference set is drawn like the data and the model was not trained on it.

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/novelty_score.h"
#include "core/methods/temperature_fit.h"

namespace beliefscope {
namespace {

Parameter alphaParameter() {
    return {.name = "alpha",
            .title = "False alarms α",
            .help =
                "On average, at most this share of ordinary images gets any mass on \"none of these\" (∅). A larger α "
                "catches more out-of-domain images, and more ordinary ones.",
            .initial = 0.05,
            .minimum = 0.001,
            .maximum = 0.5};
}

class Calibrated : public FittedMethod {
public:
    explicit Calibrated(const FitInput& input) : alpha_(valueOf(alphaParameter(), input.parameters)) {
        temperature_ = temperatureFor(input, warnings);
        warnAboutMissingClasses(input);
        fitNovelty(input);
        fittedValues.push_back({"temperature", temperature_});
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{Beliefs::nested(outputs.size(), outputs.classCount())};
        if (novelty_.isUsable()) result.novelty = novelty_(outputs);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto order = result.beliefs.editOrder(i);
            const auto masses = result.beliefs.editMasses(i);
            rankDownwards(outputs.logits.row(i), order);
            const std::vector<double> p = softmax(outputs.logits.row(i), temperature_);
            const double unknown = novelty_.isUsable() ? massOnEmptySet(result.novelty[i]) : 0;
            masses[0] = static_cast<float>(unknown);
            for (std::size_t j = 1; j <= order.size(); ++j) {
                const double step = p[order[j - 1]] - (j < order.size() ? p[order[j]] : 0);
                masses[j] = static_cast<float>((1 - unknown) * static_cast<double>(j) * step);
            }
        }
        return result;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& classNames) const override {
        const Assessment assessed = assess(sample);
        const std::vector<double> p = softmax(sample.logits.row(0), temperature_);
        const auto order = assessed.beliefs.order().row(0);
        const auto masses = assessed.beliefs.masses().row(0);
        WorkedStep softened{"Softened probabilities", fmt::format("p = softmax(o/T), with T = {:.2f}", temperature_)};
        WorkedStep sets{"Close probabilities make a larger set", "m(Aⱼ) = (1 − m(∅)) · j · (pⱼ − pⱼ₊₁)"};
        for (std::size_t j = 1; j <= order.size(); ++j) {
            softened.lines.push_back(fmt::format("{}: {:.3f}", classNames[order[j - 1]], p[order[j - 1]]));
            sets.lines.push_back(fmt::format("{:.2f} · {} · ({:.3f} − {:.3f}) = {:.2f}", 1 - masses[0], j,
                                             p[order[j - 1]], j < order.size() ? p[order[j]] : 0, masses[j]));
        }
        if (!novelty_.isUsable()) return {softened, sets};
        return {softened, workingOfUnknown(assessed.novelty.front()), sets};
    }

    double cost() const override { return novelty_.cost(); }

private:
    std::size_t countAsStrange(double novelty) const {
        return calibration_.end() - std::lower_bound(calibration_.begin(), calibration_.end(), novelty);
    }

    double pValue(double novelty) const {
        return static_cast<double>(1 + countAsStrange(novelty)) / static_cast<double>(calibration_.size() + 1);
    }

    double massOnEmptySet(double novelty) const { return std::max(0.0, 1 - pValue(novelty) / alpha_); }

    WorkedStep workingOfUnknown(double novelty) const {
        return {"How strange the point is",
                "m(∅) = max(0, 1 − P/α)",
                {fmt::format("{} of {} reference points are as strange", countAsStrange(novelty), calibration_.size()),
                 fmt::format("P = (1 + {})/({} + 1) = {:.3f}", countAsStrange(novelty), calibration_.size(),
                             pValue(novelty)),
                 fmt::format("max(0, 1 − {:.3f}/{:g}) = {:.2f}", pValue(novelty), alpha_, massOnEmptySet(novelty))}};
    }

    void warnAboutMissingClasses(const FitInput& input) {
        std::vector<std::string> missing;
        std::vector<bool> present(input.classNames.size());
        for (const int k : input.classesOf(input.rows)) present[k] = true;
        for (std::size_t k = 0; k < present.size(); ++k) {
            if (!present[k]) missing.push_back(input.classNames[k]);
        }
        if (missing.empty()) return;
        warnings.push_back(
            fmt::format("The samples that the method is fitted on include no {}, so such images may look unknown.",
                        listInWords(missing, "or")));
    }

    void fitNovelty(const FitInput& input) {
        Rows rows = input.heldOut.empty() ? shuffled(input.rows, input.seed) : input.rows;
        const std::size_t half = input.heldOut.empty() ? rows.size() / 2 : rows.size();
        rows.insert(rows.end(), input.heldOut.begin(), input.heldOut.end());
        novelty_ = NoveltyScore(input, Rows(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(half)));
        if (novelty_.isUsable()) {
            calibrate(input, std::span(rows).subspan(half));
        } else {
            warnings.push_back("Nothing is called unknown: " + novelty_.whyUnusable() + ".");
        }
        const auto needed = static_cast<std::size_t>(std::ceil(2 / alpha_ - 1e-9));
        if (rows.size() - half < needed)
            warnings.push_back(
                fmt::format("\"Unknown\" cannot be judged from {} reference samples: at α = {:g} it takes {}.",
                            rows.size(), alpha_, 2 * needed));
    }

    void calibrate(const FitInput& input, std::span<const std::size_t> rows) {
        calibration_.resize(rows.size());
        parallelFor(
            rows.size(), 240, input.job, "Calibrating the novelty score", [&](std::size_t begin, std::size_t end) {
                const std::vector<double> scores = novelty_(input.outputs.select(rows.subspan(begin, end - begin)));
                std::copy(scores.begin(), scores.end(), &calibration_[begin]);
            });
        std::sort(calibration_.begin(), calibration_.end());
    }

    double alpha_;
    double temperature_ = 1;
    NoveltyScore novelty_;
    /// The sorted novelty scores of the half of the reference set that `novelty_` was not fitted on.
    std::vector<double> calibration_;
};

}  // namespace

Method calibratedMethod() {
    return {.name = "calibrated",
            .title = "Calibrated belief",
            .description =
                "Tells the ambiguous from the unknown. Classes with close probabilities form a larger set; an image "
                "stranger than nearly all of the reference set gets mass on \"none of these\" (∅), with a guaranteed "
                "rate of false alarms.",
            .formula = "m(∅) = max(0, 1 − P/α);  m(Aⱼ) = (1 − m(∅)) · j · (pⱼ − pⱼ₊₁), with p = softmax(o/T)",
            .needs = {.reference = true},
            .parameters = {alphaParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Calibrated>(input); }};
}

}  // namespace beliefscope
