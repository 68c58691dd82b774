#pragma once

#include "core/inference/torch/mlp.h"
#include "core/study/study.h"
#include "core/teach/point_set.h"

namespace beliefscope {

struct NetworkRecipe {
    /// Hidden layers with ReLU, before the two features.
    int layers = 2;
    int width = 32;
    Loss loss = Loss::CrossEntropy;
    /// Above 0, it is an evidential neural network of so many prototypes, and has no other layers.
    int prototypes = 0;

    bool operator==(const NetworkRecipe&) const = default;
};

struct LossHistory {
    /// One for each step.
    std::vector<StepLoss> training;
    /// Steps, and the cross-entropy on the second draw after them.
    std::vector<std::pair<int, double>> test;
    /// Both are squared errors of BetP instead, as prototypes learn by.
    bool isSquaredError = false;
};

/// The playground's network as it learns. However its steps are grouped, a seed gives the same network and history.
/// One thread at a time may use it.
class LiveNetwork {
public:
    static constexpr int kMostSteps = 20000;

    /// `points` gives the classes and the scale of the inputs, which then stay as points are edited.
    LiveNetwork(const PointSet& points, const NetworkRecipe& recipe, std::uint64_t seed);

    void trainUpTo(int step, const PointSet& points, const Job& job = {});
    int step() const { return static_cast<int>(history_.training.size()); }
    const LossHistory& history() const { return history_; }

    /// The training points are its reference set. Its data is the second draw or, with none, the same points again.
    Study study(const PointSet& points) const;

private:
    class Learner;
    class LayerLearner;
    class PrototypeMover;

    std::shared_ptr<Learner> learner_;
    LossHistory history_;
};

}  // namespace beliefscope
