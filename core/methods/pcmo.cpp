// PCMO, partial classification from model outputs (Xie, Antoine and Chateau 2021). With the logits sorted downwards,
//
//     vⱼ = (1/j) Σ_{i≤j} log₂(1 + max(0, oᵢ))
//
// and the possibilities are v, normalised. The method needs no fitting.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/method.h"

namespace beliefscope {
namespace {

enum class Normalisation { MinMax, Max, Softmax };

Parameter normalisationParameter() {
    return {.name = "normalisation",
            .title = "Normalisation",
            .help =
                "How the running means v become possibilities. min-max, as published: (v − v_K)/(v₁ − v_K). max: v/v₁, "
                "which leaves mass on Ω. softmax: softmax(v), which puts mass on ∅.",
            .choices = {"min-max", "max", "softmax"}};
}

/// Returns v₁ − vⱼ for each j. It sums the steps between neighbouring logits, none of which is negative. Subtracting
/// the means directly would leave rounding noise, which min-max normalisation magnifies into masses of ±1.
std::vector<double> dropsFromFirstMean(const std::vector<double>& clamped) {
    std::vector<double> drops(clamped.size());
    double excess = 0;  // Σ_{i≤j} (lᵢ − lⱼ₊₁), where l = log₂(1 + clamped)
    for (std::size_t j = 1; j < clamped.size(); ++j) {
        const auto rank = static_cast<double>(j);
        excess += rank * std::log1p((clamped[j - 1] - clamped[j]) / (1 + clamped[j])) / std::numbers::ln2;
        drops[j] = drops[j - 1] + excess / (rank * (rank + 1));
    }
    return drops;
}

std::vector<double> possibilities(const std::vector<double>& clamped, Normalisation normalisation) {
    std::vector<double> values = dropsFromFirstMean(clamped);
    if (normalisation == Normalisation::Softmax) {
        double sum = 0;
        for (const double drop : values) sum += std::exp(-drop);
        for (double& value : values) value = std::exp(-value) / sum;
        return values;
    }
    const double scale =
        normalisation == Normalisation::MinMax ? values.back() : std::log1p(clamped.front()) / std::numbers::ln2;
    // With all clamped logits equal the formula is 0/0: every class is fully possible, so m(Ω) = 1.
    for (double& value : values) value = scale > 0 ? std::max(0.0, 1 - value / scale) : 1;
    return values;
}

class Pcmo : public FittedMethod {
public:
    explicit Pcmo(const FitInput& input)
        : normalisation_(static_cast<Normalisation>(valueOf(normalisationParameter(), input.parameters))) {}

    Assessment assess(const Outputs& outputs) const override {
        Beliefs beliefs = Beliefs::nested(outputs.size(), outputs.classCount());
        std::vector<double> clamped(outputs.classCount());
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto order = beliefs.editOrder(i);
            rankDownwards(outputs.logits.row(i), order);
            for (std::size_t j = 0; j < order.size(); ++j) clamped[j] = std::max(0.0F, outputs.logits(i, order[j]));
            beliefs.setFromPossibilities(i, possibilities(clamped, normalisation_));
        }
        return {std::move(beliefs)};
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& classNames) const override {
        const Beliefs beliefs = assess(sample).beliefs;
        const std::array formulas{"π = (v − v_K)/(v₁ − v_K)", "π = v/v₁", "π = softmax(v)"};
        WorkedStep means{"Running means of the best logits", "vⱼ = mean of log₂(1 + max(0, o)) over the best j"};
        WorkedStep scaled{"The means become possibilities", formulas.at(static_cast<std::size_t>(normalisation_))};
        std::vector<double> terms;
        for (const int k : beliefs.order().row(0)) {
            terms.push_back(std::log2(1 + std::max(0.0F, sample.logits(0, k))));
            means.lines.push_back(
                fmt::format("({:.2f})/{} = {:.2f}", fmt::join(terms, " + "), terms.size(), mean(terms)));
            scaled.lines.push_back(fmt::format("{}: v = {:.2f} gives {:.2f}", isolated(classNames[k]), mean(terms),
                                               beliefs.plausibility(0, k)));
        }
        return {means, scaled};
    }

private:
    Normalisation normalisation_;
};

}  // namespace

Method pcmoMethod() {
    return {.name = "pcmo",
            .title = "PCMO (from logits)",
            .description =
                "Reads sets straight from the model's raw scores (logits): several high ones make a larger set, and "
                "none above 0 means \"anything\". Adding a constant to all of them changes its answer. On a model of "
                "two classes, min-max always picks one of them unless it says \"anything\".",
            .formula = "vⱼ = mean of log₂(1 + max(0, o)) over the j best logits;  π = (v − v_K)/(v₁ − v_K)",
            .needs = {.trueLogits = true},
            .parameters = {normalisationParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Pcmo>(input); }};
}

}  // namespace beliefscope
