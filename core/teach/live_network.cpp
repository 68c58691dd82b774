#include "core/teach/live_network.h"

#include "core/base/statistics.h"
#include "core/belief/class_weights.h"
#include "core/methods/prototype_learner.h"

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

void addSet(Study& study, Columns& columns, const std::string& name, Role role, const LabelledPoints& drawn) {
    study.samples.sets.push_back({name, role, study.size(), study.size() + drawn.labels.size()});
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < drawn.labels.size(); ++i) {
        ids.push_back(std::to_string(i + 1));
        columns.points.appendRow(drawn.points.row(i));
    }
    study.samples.images.append(std::vector<ImageSource>(ids.size()));
    study.samples.ids.append(std::move(ids));
    study.labels.given.append(drawn.labels);
    study.regroup();
}

}  // namespace

class LiveNetwork::Learner {
public:
    virtual ~Learner() = default;
    virtual std::vector<StepLoss> train(const LabelledPoints& points, int steps) = 0;
    virtual double lossOn(const LabelledPoints& points) const = 0;
    virtual Perceptron network() const = 0;
};

class LiveNetwork::LayerLearner : public Learner {
public:
    LayerLearner(const PointSet& points, const NetworkRecipe& recipe, std::uint64_t seed)
        : scaling_(scalingFor(points)), trainer_(2, static_cast<int>(points.classes.size()), optionsOf(recipe, seed)) {}

    std::vector<StepLoss> train(const LabelledPoints& points, int steps) override {
        return trainer_.train(scaling_.map(points.points), points.labels, steps);
    }

    double lossOn(const LabelledPoints& points) const override {
        return crossEntropy(network().run(points.points).logits, points.labels);
    }

    Perceptron network() const override {
        Perceptron trained = trainer_.network();
        trained.hidden.front() = composed(trained.hidden.front(), scaling_);
        return trained;
    }

private:
    LinearLayer scaling_;
    MlpTrainer trainer_;
};

/// The prototypes start on points drawn at random, so that there is something to watch.
class LiveNetwork::PrototypeMover : public Learner {
public:
    PrototypeMover(const PointSet& points, int count, std::uint64_t seed) {
        const int classCount = static_cast<int>(points.classes.size());
        const LinearLayer scaling = scalingFor(points);
        PrototypeLayer start{.classCount = classCount, .scales = {scaling.weights(0, 0), scaling.weights(1, 1)}};
        const Rows rows = shuffled(rowRange(0, points.size()), seed);
        const Matrix<float> places = Grid{points.view, 30}.centres();
        for (int i = 0; i < count; ++i) {
            const bool hasPoint = i < std::ssize(rows);
            const auto place = hasPoint ? points.training.points.row(rows[i]) : places.row(i * 397 % places.rows());
            start.positions.appendRow(std::array<double, 2>{place[0], place[1]});
            auto& prototype = start.prototypes.emplace_back(PrototypeLayer::Prototype{kMostStrength / 2, 0.3});
            for (int k = 0; k < classCount; ++k)
                prototype.memberships.push_back({k, (k == i % classCount ? 2.0 : 1.0) / (classCount + 1)});
        }
        layer_ = std::make_shared<const PrototypeLayer>(std::move(start));
    }

    std::vector<StepLoss> train(const LabelledPoints& points, int steps) override {
        if (points.points != points_.points || points.labels != points_.labels) {
            points_ = points;
            learner_.emplace(*layer_, points_.points);
            descent_.emplace(learner_->start());
        }
        std::vector<StepLoss> losses(steps);
        for (StepLoss& loss : losses) {
            descent_.value().step(learner_.value().errorOn(points_.labels));
            loss.crossEntropy = static_cast<float>(descent_->cost());
        }
        layer_ = std::make_shared<const PrototypeLayer>(learner_.value().layerAt(descent_.value().best()));
        return losses;
    }

    double lossOn(const LabelledPoints& points) const override {
        const Matrix<double> masses = massesOf(*layer_, points.points);
        std::vector<double> errors(masses.rows());
        std::vector<double> unused(masses.columns());
        for (std::size_t i = 0; i < errors.size(); ++i)
            errors[i] = pignisticError(masses.row(i), points.labels[i], 1, unused);
        return mean(errors);
    }

    Perceptron network() const override { return {.prototypes = layer_}; }

private:
    std::shared_ptr<const PrototypeLayer> layer_;
    LabelledPoints points_;
    std::optional<PrototypeLearner> learner_;
    std::optional<Descent> descent_;
};

LiveNetwork::LiveNetwork(const PointSet& points, const NetworkRecipe& recipe, std::uint64_t seed)
    : history_{.isSquaredError = recipe.prototypes > 0} {
    if (recipe.prototypes > 0) {
        learner_ = std::make_shared<PrototypeMover>(points, recipe.prototypes, seed);
    } else {
        learner_ = std::make_shared<LayerLearner>(points, recipe, seed);
    }
}

void LiveNetwork::trainUpTo(int lastStep, const PointSet& points, const Job& job) {
    if (points.size() == 0) return;
    while (step() < std::min(lastStep, kMostSteps)) {
        job.report({"Training the network", static_cast<std::size_t>(step()), static_cast<std::size_t>(lastStep)});
        const int steps = std::min(lastStep - step(), kStepsBetweenTests - step() % kStepsBetweenTests);
        std::ranges::copy(learner_->train(points.training, steps), std::back_inserter(history_.training));
        if (step() % kStepsBetweenTests == 0 && !points.test.labels.empty())
            history_.test.emplace_back(step(), learner_->lossOn(points.test));
    }
}

Study LiveNetwork::study(const PointSet& points) const {
    Study study{.title = "Playground", .isComplete = true, .labels = {points.classes}};
    Columns columns;
    addSet(study, columns, "training points", Role::Reference, points.training);
    addSet(study, columns, "second draw", Role::Data, points.test.labels.empty() ? points.training : points.test);
    study.samples.columns = std::make_shared<const Columns>(std::move(columns));
    const Perceptron trained = learner_->network();
    study.models.push_back({.name = "The playground's network",
                            .classes = points.classes,
                            .outputs = trained.run(study.points()),
                            .lastLayer = shared(trained.last),
                            .prototypes = trained.prototypes,
                            .onPoints = PointModel{trained, points.axisNames}});
    return study;
}

}  // namespace beliefscope
