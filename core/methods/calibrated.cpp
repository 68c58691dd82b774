// Calibrated belief. With p = softmax(o/T) sorted downwards, and P the conformal p-value of the novelty score,
//
//     m(∅) = max(0, 1 − P/α)      m(Aⱼ) = (1 − m(∅)) · j · (pⱼ − pⱼ₊₁)
//
// On average at most α of in-domain samples get any mass on ∅, and BetP over the classes is p. The bound α holds only
// if the reference set is drawn like the data and the model was not trained on it. By class, P is the largest of the
// p-values against each class, and the bound holds within every class.

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/calibrated_masses.h"
#include "core/methods/novelty_ranks.h"
#include "core/methods/novelty_score.h"
#include "core/methods/temperature_fit.h"
#include "core/methods/three_term_score.h"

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

Parameter scoreParameter() {
    return {.name = "score",
            .title = "Novelty score",
            .help =
                "How strangeness is measured. The score of five terms finds more new kinds of image. Saved fits of "
                "format 1 use the one of three.",
            .choices = {"five-terms", "three-terms"}};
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
        return beliefsFrom(outputs.logits, novelty_ ? novelty_(outputs) : std::vector<double>());
    }

    Assessment assessOwn(const SharedOutputs& outputs, std::span<const std::size_t> rows) const override {
        if (!novelty_) return assess(outputs.select(rows));
        Rows others;
        std::ranges::copy_if(rows, std::back_inserter(others), [&](auto row) { return !calibration_.contains(row); });
        const std::vector<double> fresh = others.empty() ? std::vector<double>() : novelty_(outputs.select(others));
        auto next = fresh.begin();
        return beliefsFrom(outputs.logits.select(rows), collect<double>(rows, [&](std::size_t row) {
                               return calibration_.contains(row) ? calibration_.at(row) : *next++;
                           }));
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& classNames) const override {
        const Assessment assessed = assess(sample);
        const std::vector<double> p = softmax(sample.logits.row(0), temperature_);
        const auto order = assessed.beliefs.order().row(0);
        const auto masses = assessed.beliefs.masses().row(0);
        WorkedStep softened{"Softened probabilities", fmt::format("p = softmax(o/T), with T = {:.2f}", temperature_)};
        WorkedStep sets{"Close probabilities make a larger set", "m(Aⱼ) = (1 − m(∅)) · j · (pⱼ − pⱼ₊₁)"};
        for (std::size_t j = 1; j <= order.size(); ++j) {
            softened.lines.push_back(fmt::format("{}: {:.3f}", isolated(classNames[order[j - 1]]), p[order[j - 1]]));
            sets.lines.push_back(fmt::format("{:.2f} · {} · ({:.3f} − {:.3f}) = {:.2f}", 1 - masses[0], j,
                                             p[order[j - 1]], j < order.size() ? p[order[j]] : 0, masses[j]));
        }
        if (!novelty_) return {softened, sets};
        return {softened, workingOfUnknown(assessed.novelty.front()), sets};
    }

    NamedArrays arrays() const override {
        NamedArrays all = arraysOfScore_ ? arraysOfScore_() : NamedArrays();
        all["temperature"] = asOneCell(temperature_);
        if (!novelty_) return all;
        all["alpha"] = asOneCell(alpha_);
        all["least_width_to_normalise"] = asOneCell(kManyFeatures);
        if (!allowances_.empty()) all["allowances"] = asOneRow(allowances_);
        // The rows are padded with −∞, which is stranger than no score.
        const std::size_t most = std::ranges::max_element(ranks_, {}, &NoveltyRanks::size)->size();
        for (const NoveltyRanks& some : ranks_) {
            std::vector<float> scores(some.scores().begin(), some.scores().end());
            scores.resize(most + 1, -std::numeric_limits<float>::infinity());
            all["calibration"].appendRow(scores);
        }
        return all;
    }

    double cost() const override { return cost_; }

private:
    Assessment beliefsFrom(const Matrix<float>& logits, std::vector<double> novelty) const {
        Assessment result{Beliefs::nested(logits.rows(), static_cast<int>(logits.columns())), std::move(novelty)};
        for (std::size_t i = 0; i < logits.rows(); ++i) {
            const double unknown = novelty_ ? massOnEmptySet(result.novelty[i]) : 0;
            setCalibratedMasses(result.beliefs, i, logits.row(i), temperature_, unknown);
        }
        return result;
    }

    /// Returns the calibration samples among which this novelty is the most ordinary.
    const NoveltyRanks& ranksFor(double novelty) const {
        return *std::ranges::max_element(ranks_, {}, [&](const NoveltyRanks& some) { return some.pValue(novelty); });
    }

    double massOnEmptySet(double novelty) const {
        return std::max(0.0, 1 - ranksFor(novelty).pValue(novelty) / alpha_);
    }

    WorkedStep workingOfUnknown(double novelty) const {
        const NoveltyRanks& ranks = ranksFor(novelty);
        const std::size_t asStrange = ranks.countAsStrange(novelty);
        return {
            "How strange the point is",
            "m(∅) = max(0, 1 − P/α)",
            {fmt::format("{} of {} reference points are as strange", asStrange, ranks.size()),
             fmt::format("P = (1 + {})/({} + 1) = {:.3f}", asStrange, ranks.size(), ranks.pValue(novelty)),
             fmt::format("max(0, 1 − {:.3f}/{:g}) = {:.2f}", ranks.pValue(novelty), alpha_, massOnEmptySet(novelty))}};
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
            input.isFold
                ? std::string("Some classes have so few samples that a fifth of the data may be judged without any. "
                              "Their images may look unknown.")
                : fmt::format(
                      "The samples that the method is fitted on include no {}, so such images may look unknown.",
                      listInWords(missing, "or")));
    }

    void fitNovelty(const FitInput& input) {
        // Ranking within a class would read the labels of the held-out rows.
        const Rows heldOut = input.isByClass ? Rows() : input.heldOut;
        const Rows distinct = input.repeats.oneOfEach(input.rows);
        const Rows rows = input.heldOut.empty() ? shuffled(distinct, input.seed) : distinct;
        const bool hasFiveTerms = valueOf(scoreParameter(), input.parameters) == 0;
        hasFiveTerms ? fitFiveTerms(input, rows, heldOut) : fitThreeTerms(input, rows, heldOut);
        if (!novelty_)
            return warnings.push_back("Nothing is called unknown: " + whyNoNovelty(input, rows.size()) + ".");
        if (input.addedClasses > 0 && hasFiveTerms) allowForAddedClasses(input, rows);
        std::vector<std::vector<double>> scores(input.isByClass ? input.classCount() : 1);
        const std::vector<int> classes =
            input.isByClass ? input.classesOf(calibrationRows) : std::vector<int>(calibrationRows.size());
        for (std::size_t i = 0; i < classes.size(); ++i)
            scores[classes[i]].push_back(calibration_.at(calibrationRows[i]));
        for (auto& some : scores) ranks_.emplace_back(std::move(some));
        if (input.isFold) calibration_ = decltype(calibration_)();  // a fold never judges its own samples
        falseAlarmRate = alpha_;
        const std::size_t untrained = std::ranges::count_if(rows, [&](auto row) { return !input.isTraining(row); });
        warnIfTooFew(input, untrained + input.heldOut.size(), hasFiveTerms);
    }

    void fitFiveTerms(const FitInput& input, const Rows& rows, const Rows& heldOut) {
        const auto score = std::make_shared<const NoveltyScore>(input, rows);
        if (!score->isUsable()) return;
        std::ranges::copy_if(rows, std::back_inserter(calibrationRows),
                             [&](auto row) { return !input.isTraining(row); });
        for (std::size_t i = 0; i < rows.size(); ++i) calibration_[rows[i]] = score->leftOut()[i];
        calibrate(score, input, heldOut);
    }

    /// An added class has weaker logits and fewer samples than the others, so all its members would look strange. Where
    /// it is the top class, the score is lowered until its training samples look as ordinary as the calibration
    /// samples.
    void allowForAddedClasses(const FitInput& input, const Rows& rows) {
        const auto usualBoundOf = [this](const Rows& some) {
            auto scores = collect<double>(some, [this](std::size_t row) { return calibration_.at(row); });
            std::ranges::sort(scores);
            return quantileOfSorted(scores, 0.9);
        };
        const auto topClassOf = [&](std::size_t row) { return argmax(input.outputs.logits.row(row)); };
        std::vector<double> allowances(input.classCount());
        for (int k = std::max(0, input.classCount() - input.addedClasses); k < input.classCount(); ++k) {
            Rows own = rows;
            Rows others = calibrationRows;
            std::erase_if(own, [&](std::size_t row) { return !input.isTraining(row) || topClassOf(row) != k; });
            std::erase_if(others, [&](std::size_t row) { return topClassOf(row) == k; });
            if (!own.empty() && !others.empty())
                allowances[k] = std::max(0.0, usualBoundOf(own) - usualBoundOf(others));
        }
        for (auto& [row, score] : calibration_) score -= allowances[topClassOf(row)];
        allowances_ = allowances;
        novelty_ = [plain = novelty_, allowances](const Outputs& outputs) {
            std::vector<double> scores = plain(outputs);
            for (std::size_t i = 0; i < scores.size(); ++i) scores[i] -= allowances[argmax(outputs.logits.row(i))];
            return scores;
        };
    }

    void fitThreeTerms(const FitInput& input, const Rows& rows, const Rows& heldOut) {
        const auto middle = heldOut.empty() ? rows.begin() + std::ssize(rows) / 2 : rows.end();
        const auto score = std::make_shared<const ThreeTermScore>(input, Rows(rows.begin(), middle));
        if (score->isUsable()) calibrate(score, input, heldOut.empty() ? Rows(middle, rows.end()) : heldOut);
    }

    /// Takes this score, and adds rows that it was not fitted on to the calibration samples.
    void calibrate(const auto& score, const FitInput& input, Rows rows) {
        std::erase_if(rows, [&](std::size_t row) { return input.isTraining(row); });
        novelty_ = [score](const Outputs& outputs) { return (*score)(outputs); };
        arraysOfScore_ = [score] { return score->arrays(); };
        cost_ = score->cost();
        std::vector<double> scores(rows.size());
        parallelFor(rows.size(), 240, input.job, "Calibrating the novelty score",
                    [&](std::size_t begin, std::size_t end) {
                        std::ranges::copy(novelty_(input.outputs.select(std::span(rows).subspan(begin, end - begin))),
                                          &scores[begin]);
                    });
        for (std::size_t i = 0; i < rows.size(); ++i) calibration_[rows[i]] = scores[i];
        calibrationRows.insert(calibrationRows.end(), rows.begin(), rows.end());
    }

    static std::string whyNoNovelty(const FitInput& input, std::size_t samples) {
        if (input.classCount() == 2 && !input.outputs.hasFeatures())
            return "with two classes it takes the model's features, and there are none";
        return samples < 20 ? "there are too few reference samples" : "the reference samples' outputs do not vary";
    }

    /// The answer is "unknown" only if m(∅) can pass ½, which takes 2/α calibration samples.
    void warnIfTooFew(const FitInput& input, std::size_t samples, bool hasFiveTerms) {
        const auto needed = static_cast<std::size_t>(std::ceil(2 / alpha_ - 1e-9));
        const std::size_t forEach = (hasFiveTerms ? 1 : 2) * (input.isByClass && !input.heldOut.empty() ? 2 : 1);
        Words lacks;
        for (std::size_t k = 0; k < ranks_.size(); ++k) {
            if (ranks_[k].size() < needed)
                lacks.push_back(
                    fmt::format("{} ({} more)", isolated(input.classNames[k]), forEach * (needed - ranks_[k].size())));
        }
        if (lacks.empty()) return;
        warnings.push_back(
            input.isByClass
                ? fmt::format("By class, nothing can be called unknown at α = {:g} until the reference set has more "
                              "samples of {}.",
                              alpha_, listInWords(lacks, "and", 6, "other classes"))
                : fmt::format("\"Unknown\" cannot be judged from {} reference samples: at α = {:g} it takes {}.",
                              samples, alpha_, forEach * needed));
    }

    double alpha_;
    double temperature_ = 1;
    /// It is empty if no score could be fitted.
    std::function<std::vector<double>(const Outputs&)> novelty_;
    std::function<NamedArrays()> arraysOfScore_;
    /// What is taken from the score where each class is the top one. It is empty unless classes were added.
    std::vector<double> allowances_;
    double cost_ = 0;
    /// The score of each row that was fitted or calibrated on, as if it had been left out.
    std::unordered_map<std::size_t, double> calibration_;
    /// Those scores, all together or for each class.
    std::vector<NoveltyRanks> ranks_;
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
            .parameters = {alphaParameter(), scoreParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Calibrated>(input); }};
}

}  // namespace beliefscope
