// The evidential neural network of Denœux (2000), fitted here on frozen features or trained with the model.
#include <cmath>

#include "core/learn/k_means.h"
#include "core/methods/evidential.h"
#include "core/methods/prototype_learner.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostExamples = 5000;
constexpr const char* kFormula = "mᵢ({k}) = uᵢₖ αᵢ exp(−γᵢ dᵢ²), the rest on Ω; joined by Dempster's rule";

const Parameter kPrototypes{.name = "prototypes",
                            .title = "Prototypes",
                            .help =
                                "How many there are in all; each class gets one at least. At 0 it is three for each "
                                "class, and fewer with many classes.",
                            .maximum = 1000,
                            .step = 1,
                            .decimals = 0,
                            .minimumLabel = "automatic"};

const Parameter kReach{.name = "reach",
                       .title = "Starting reach",
                       .help =
                           "How far each prototype reaches before training, as a multiple of the spread of the samples "
                           "around it. A wide start gives smoother borders, and less ignorance nearby.",
                       .initial = 1,
                       .minimum = 0.2,
                       .maximum = 20,
                       .step = 1,
                       .decimals = 1};

class Prototypes : public FittedMethod {
public:
    explicit Prototypes(PrototypeLayer layer) : layer_(std::move(layer)) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result = blankOverClassesAndAll(outputs.size(), layer_.classCount);
        const Matrix<double> supports = layer_.supports(outputs.features);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            double logUncommitted = 0;
            for (const double support : supports.row(i)) logUncommitted += std::log1p(-support);
            setFromWeights(result, i, layer_.weights(supports.row(i)), logUncommitted);
        }
        return result;
    }

    std::vector<EvidenceSource> evidenceSources(const Outputs& sample) const override {
        const Matrix<double> supports = layer_.supports(sample.features);
        const Matrix<double> squares = squaredDistances(scaledBy(sample.features.as<double>(), layer_.scales),
                                                        scaledBy(layer_.positions, layer_.scales));
        std::vector<EvidenceSource> all;
        for (std::size_t i = 0; i < supports.columns(); ++i)
            all.push_back({layer_.prototypes[i].mainClass(), supports(0, i), std::sqrt(squares(0, i)), i});
        std::ranges::stable_sort(all, std::greater(), &EvidenceSource::support);
        return all;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& names) const override {
        return workedStepsOfEvidence(*this, sample, names, {"Each prototype supports its classes", "s = α exp(−γ d²)"});
    }

    const PrototypeLayer* prototypes() const override { return &layer_; }
    double cost() const override { return static_cast<double>(layer_.cost()); }

private:
    PrototypeLayer layer_;
};

std::unique_ptr<FittedMethod> fitPrototypes(const FitInput& input) {
    const Examples examples = examplesOf(input, kMostExamples);
    PrototypeLayer start = startingPrototypes(examples.features, examples.classes, input.classCount(),
                                              static_cast<int>(valueOf(kPrototypes, input.parameters)), examples.scales,
                                              input.seed, input.job);
    for (auto& prototype : start.prototypes) prototype.sharpness /= std::pow(valueOf(kReach, input.parameters), 2);
    PrototypeLearner learner(std::move(start), examples.features);
    Descent descent(learner.start());
    descent.run(learner.errorOn(examples.classes), affordableSteps(learner.work(), 500), 1e-4, input.job,
                "Training the prototypes");
    auto fitted = std::make_unique<Prototypes>(learner.layerAt(descent.best()));
    fitted->fittedValues.push_back({"cost", descent.cost()});
    return fitted;
}

std::unique_ptr<FittedMethod> takeOwnPrototypes(const FitInput& input) {
    const PrototypeLayer& layer = *input.prototypes;
    if (layer.classCount != input.classCount() || layer.positions.columns() != input.outputs.features.columns())
        throw InputError("the prototypes that the model's card lists do not fit its features and classes");
    return std::make_unique<Prototypes>(layer);
}

}  // namespace

Method ennMethod() {
    return {.name = "enn",
            .title = "Prototypes (ENN)",
            .description =
                "The evidential neural network. It learns a few prototypes on the reference set's features, and each "
                "is evidence for its classes nearby. Far from them all, the belief stays on \"anything\".",
            .formula = kFormula,
            .needs = {.reference = true, .features = true, .logits = false},
            .parameters = {kPrototypes, kReach, scaleParameter()},
            .fit = fitPrototypes};
}

Method dsLayerMethod() {
    return {.name = "ds",
            .title = "Own prototypes (DS)",
            .description =
                "The deep evidential classifier: the masses of a model that was trained with prototypes as its last "
                "layer. The OWA rule makes sets of them.",
            .formula = kFormula,
            .needs = {.features = true, .prototypes = true},
            .fit = takeOwnPrototypes};
}

}  // namespace beliefscope
