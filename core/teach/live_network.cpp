#include "core/teach/live_network.h"

#include "core/base/statistics.h"

namespace beliefscope {
namespace {

constexpr int kStepsBetweenTests = 10;

/// Takes a view with units to about the span of the drawn datasets.
LinearLayer scalingFor(const PointSet& points) {
    if (!points.hasUnits) return {{2, 2, {1, 0, 0, 1}}, {0, 0}};
    const Matrix<float> scale = asRow({8 / points.view.width(), 8 / points.view.height()});
    const Matrix<float> centre = asRow(points.view.centre());
    return {{2, 2, {scale(0, 0), 0, 0, scale(0, 1)}}, {-scale(0, 0) * centre(0, 0), -scale(0, 1) * centre(0, 1)}};
}

MlpOptions optionsOf(const NetworkRecipe& recipe, std::uint64_t seed) {
    std::vector<int> widths(recipe.layers, recipe.width);
    widths.push_back(2);
    return {.hiddenWidths = widths, .loss = recipe.loss, .seed = kFourClassSeed + seed};
}

double crossEntropy(const Matrix<float>& logits, const std::vector<int>& labels) {
    std::vector<double> losses(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) losses[i] = logSumExp(logits.row(i)) - logits(i, labels[i]);
    return mean(losses);
}

void addSet(Study& study, const std::string& name, Role role, const LabelledPoints& drawn) {
    study.sets.push_back({name, role, study.size(), study.size() + drawn.labels.size()});
    for (std::size_t i = 0; i < drawn.labels.size(); ++i) {
        study.ids.push_back(std::to_string(i + 1));
        study.labels.push_back(drawn.labels[i]);
        study.points.appendRow(drawn.points.row(i));
    }
}

}  // namespace

LiveNetwork::LiveNetwork(const PointSet& points, const NetworkRecipe& recipe, std::uint64_t seed)
    : scaling_(scalingFor(points)), trainer_(2, static_cast<int>(points.classes.size()), optionsOf(recipe, seed)) {}

void LiveNetwork::trainUpTo(int lastStep, const PointSet& points, const Job& job) {
    if (points.size() == 0) return;
    const Matrix<float> inputs = scaling_.map(points.training.points);
    while (step() < std::min(lastStep, kMostSteps)) {
        job.report({"Training the network", static_cast<std::size_t>(step()), static_cast<std::size_t>(lastStep)});
        const int steps = std::min(lastStep - step(), kStepsBetweenTests - step() % kStepsBetweenTests);
        std::ranges::copy(trainer_.train(inputs, points.training.labels, steps), std::back_inserter(history_.training));
        if (step() % kStepsBetweenTests == 0 && !points.test.labels.empty())
            history_.test.emplace_back(step(),
                                       crossEntropy(network().run(points.test.points).logits, points.test.labels));
    }
}

Perceptron LiveNetwork::network() const {
    Perceptron trained = trainer_.network();
    trained.hidden.front() = composed(trained.hidden.front(), scaling_);
    return trained;
}

Study LiveNetwork::study(const PointSet& points) const {
    Study study{.title = "Playground", .isComplete = true, .classes = points.classes};
    addSet(study, "training points", Role::Reference, points.training);
    addSet(study, "second draw", Role::Data, points.test.labels.empty() ? points.training : points.test);
    const Perceptron trained = network();
    study.models.push_back({.name = "The playground's network",
                            .outputs = trained.run(study.points),
                            .lastLayer = trained.last,
                            .onPoints = PointModel{trained, points.axisNames}});
    return study;
}

}  // namespace beliefscope
