// MC dropout (Gal and Ghahramani 2016), deep ensembles (Lakshminarayanan, Pritzel and Blundell 2017) and test-time
// augmentation. They differ only in where their passes come from.

#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

const Parameter kScore{.name = "score",
                       .title = "Score",
                       .help =
                           "entropy is all the uncertainty of the mean answer. information, the mutual information, is "
                           "only the part that comes from the passes disagreeing.",
                       .choices = {"entropy", "information"}};
const Parameter kMirror{.name = "mirror",
                        .title = "Mirror",
                        .help = "Whether every other copy is mirrored. Say no for digits and letters.",
                        .choices = {"yes", "no"}};

Parameter countParameter(double initial, double most) {
    return {.name = "passes",
            .title = "Passes",
            .help = "How often each sample is run.",
            .initial = initial,
            .minimum = 2,
            .maximum = most,
            .step = 1,
            .decimals = 0};
}

class MeanOfPasses : public FittedMethod {
public:
    explicit MeanOfPasses(const FitInput& input)
        : score_(static_cast<std::size_t>(valueOf(kScore, input.parameters))) {}

    Assessment assess(const Outputs& outputs) const override {
        const Matrix<float> passes = outputs.passes.empty() ? asOnePass(outputs.logits) : outputs.passes;
        const std::size_t classes = outputs.logits.columns();
        Assessment result{Beliefs::overClasses(outputs.size(), outputs.classCount())};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            std::ranges::copy(passes.row(i).first(classes), result.beliefs.editMasses(i).begin());
            result.novelty.push_back(passes(i, classes + score_));
        }
        return result;
    }

private:
    /// Treats the logits as a single pass. This is for points on a map, which have no image to run again.
    static Matrix<float> asOnePass(const Matrix<float>& logits) {
        PassTally tally;
        tally.add(logits);
        return tally.summary();
    }

    std::size_t score_;
};

Method overPasses(Method method) {
    method.formula = "p = the mean softmax of the passes;  entropy = H(p);  information = H(p) − their mean H";
    method.kind = MethodKind::Score;
    method.parameters.insert(method.parameters.begin(), kScore);
    method.fit = [](const FitInput& input) { return std::make_unique<MeanOfPasses>(input); };
    return method;
}

}  // namespace

Method dropoutMethod() {
    const Parameter count = countParameter(20, 100);
    return overPasses({.name = "dropout",
                       .title = "MC dropout",
                       .description = "Runs the model many times with its dropout on, answers with the top class of "
                                      "the mean, and is more uncertain the more the answers scatter.",
                       .parameters = {count},
                       .passes = [count](const ParameterValues& values) {
                           return Passes{Passes::Kind::Dropout, static_cast<int>(valueOf(count, values))};
                       }});
}

Method ensembleMethod() {
    return overPasses({.name = "ensemble",
                       .title = "Ensemble",
                       .description = "Runs several models of the same classes, answers with the top class of their "
                                      "mean, and is more uncertain the more their answers scatter.",
                       .passes = [](const ParameterValues&) { return Passes{Passes::Kind::Ensemble}; }});
}

Method augmentationMethod() {
    const Parameter count = countParameter(5, 18);
    return overPasses({.name = "tta",
                       .title = "Test-time augmentation",
                       .description = "Runs shifted and mirrored copies of each image, answers with the top class of "
                                      "the mean, and is more uncertain the more the answers scatter.",
                       .parameters = {count, kMirror},
                       .passes = [count](const ParameterValues& values) {
                           return Passes{Passes::Kind::Augmented, static_cast<int>(valueOf(count, values)),
                                         valueOf(kMirror, values) == 0};
                       }});
}

}  // namespace beliefscope
