// The deep nearest neighbours of Sun, Ming, Zhu and Li (2022).

#include <cmath>

#include "core/learn/neighbour_search.h"
#include "core/methods/feature_space.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostKnown = 20000;

Parameter rankParameter() {
    return {.name = "k",
            .title = "Neighbour k",
            .help = "Which neighbour's distance counts: 1 is the nearest. A larger reference set takes a larger k.",
            .initial = 5,
            .minimum = 1,
            .maximum = 1000,
            .step = 1,
            .decimals = 0};
}

class NearestNeighbours : public FittedMethod {
public:
    explicit NearestNeighbours(const FitInput& input)
        : search_(normalisedIfWide(input.outputs.features.select(subsample(kMostKnown, input.rows)))),
          rank_(static_cast<std::size_t>(valueOf(rankParameter(), input.parameters))) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits), std::vector<double>(outputs.size())};
        const Matrix<Near> nearest = search_.nearestTo(normalisedIfWide(outputs.features), rank_);
        for (std::size_t i = 0; i < outputs.size() && !nearest.empty(); ++i)
            result.novelty[i] = std::sqrt(nearest.row(i).back().square);
        return result;
    }

    double cost() const override { return search_.cost(); }

private:
    NeighbourSearch search_;
    std::size_t rank_;
};

}  // namespace

Method nearestNeighboursMethod() {
    return {.name = "knn",
            .title = "Nearest neighbours",
            .description =
                "Always answers with the top class, and is more uncertain the farther the features lie from the "
                "reference samples nearest to them.",
            .formula = "uncertainty = the k-th smallest ‖f/‖f‖ − g/‖g‖‖ over the reference features g",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true, .features = true},
            .parameters = {rankParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<NearestNeighbours>(input); }};
}

}  // namespace beliefscope
