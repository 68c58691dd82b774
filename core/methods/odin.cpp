// ODIN (Liang, Li and Srikant 2018).

#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

const Parameter kTemperature{.name = "T",
                             .title = "Temperature T",
                             .help = "What the logits are divided by.",
                             .initial = 1000,
                             .minimum = 1,
                             .maximum = 1000,
                             .step = 10,
                             .decimals = 1};
const Parameter kStep{.name = "epsilon",
                      .title = "Step ε",
                      .help = "How far each pixel is moved, as a share of white.",
                      .initial = 0.0014,
                      .minimum = 0,
                      .maximum = 0.05,
                      .step = 0.0005,
                      .decimals = 4};

class Odin : public FittedMethod {
public:
    explicit Odin(const FitInput& input) : temperature_(valueOf(kTemperature, input.parameters)) {}

    /// A point on a map has no image to perturb, so it is scored from its logits alone.
    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits)};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            std::vector<double> p = softmax(outputs.logits.row(i), temperature_);
            if (!outputs.passes.empty()) std::copy_n(outputs.passes.row(i).begin(), p.size(), p.begin());
            result.novelty.push_back(oneMinusLargest(std::move(p)));
        }
        return result;
    }

private:
    double temperature_;
};

}  // namespace

Method odinMethod() {
    return {.name = "odin",
            .title = "ODIN",
            .description =
                "Nudges each image toward more confidence, which works better on ordinary images than on out-of-domain "
                "ones, and runs it again. It takes about three more passes.",
            .formula = "uncertainty = 1 − max softmax(o(x + ε sign ∇ log p_t)/T)",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .parameters = {kTemperature, kStep},
            .passes =
                [](const ParameterValues& values) {
                    return Passes{.kind = Passes::Kind::Perturbed,
                                  .temperature = valueOf(kTemperature, values),
                                  .step = valueOf(kStep, values)};
                },
            .fit = [](const FitInput& input) { return std::make_unique<Odin>(input); }};
}

}  // namespace beliefscope
