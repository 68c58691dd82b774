// Evidential deep learning (Sensoy, Kaplan and Kandemir 2018) and SLUE (Xie, Chateau and Antoine 2021). Both read
// ReLU(o) as the evidence of an Opinion. Its beliefs become the masses of the classes, and its uncertainty m(Ω).

#include "core/methods/method.h"

namespace beliefscope {
namespace {

const Parameter kPriorWeight{.name = "C",
                             .title = "Prior weight C",
                             .help =
                                 "The evidence at which half the belief is still uncommitted. At 0 it is what the "
                                 "model was trained with, or else four for each class.",
                             .minimum = 0,
                             .maximum = 1e6,
                             .step = 1,
                             .decimals = 1,
                             .minimumLabel = "as trained"};

class Opinions : public FittedMethod {
public:
    Opinions(EvidencePrior prior, int classCount) : prior_(std::move(prior)) {
        if (!prior_.baseRate.empty() && std::ssize(prior_.baseRate) != classCount)
            warnings.emplace_back(
                "The model's base rate is not as long as its classes are many, so a uniform one is used.");
        if (std::ssize(prior_.baseRate) != classCount) prior_.baseRate.assign(classCount, 1.0 / classCount);
        fittedValues.push_back({"C", prior_.weight});
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{Beliefs::ofOpinions(outputs.size(), prior_)};
        Opinion opinion{std::vector<double>(outputs.classCount()), prior_};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            for (int k = 0; k < outputs.classCount(); ++k) opinion.evidence[k] = std::max(0.0F, outputs.logits(i, k));
            const auto masses = result.beliefs.editMasses(i);
            std::ranges::copy(opinion.belief(), masses.begin());
            masses.back() = static_cast<float>(result.novelty.emplace_back(opinion.uncertainty()));
        }
        return result;
    }

private:
    EvidencePrior prior_;
};

std::unique_ptr<FittedMethod> fitSlue(const FitInput& input) {
    EvidencePrior prior = input.prior;
    if (prior.weight <= 0) prior.weight = 4.0 * input.outputs.classCount();
    if (const double chosen = valueOf(kPriorWeight, input.parameters); chosen > 0) prior.weight = chosen;
    return std::make_unique<Opinions>(std::move(prior), input.outputs.classCount());
}

}  // namespace

Method edlMethod() {
    return {.name = "edl",
            .title = "EDL (evidence)",
            .description =
                "Evidential deep learning. The model gives an amount of evidence for each class, and where there is "
                "little, the belief stays on \"anything\".",
            .formula = "r = ReLU(o);  m({k}) = rₖ/S;  m(Ω) = K/S;  S = Σr + K",
            .needs = {.trueLogits = true, .evidence = true},
            .fit = [](const FitInput& input) {
                const int classes = input.outputs.classCount();
                return std::make_unique<Opinions>(EvidencePrior{1.0 * classes}, classes);
            }};
}

Method slueMethod() {
    return {.name = "slue",
            .title = "SLUE (evidence)",
            .description =
                "Like EDL, but it asks for more evidence before it commits, and shares what is left by the base rates "
                "that the model learned.",
            .formula = "r = ReLU(o);  m({k}) = rₖ/S;  m(Ω) = u = C/S;  S = Σr + C;  p = m + a·u",
            .needs = {.trueLogits = true, .evidence = true},
            .parameters = {kPriorWeight},
            .fit = fitSlue};
}

}  // namespace beliefscope
