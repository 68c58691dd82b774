#pragma once

#include "core/inference/torch/mlp.h"
#include "core/study/study.h"
#include "core/teach/point_set.h"

namespace beliefscope {

struct NetworkRecipe {
    /// The number of hidden ReLU layers before the layer of two features.
    int layers = 2;
    int width = 32;
    Loss loss = Loss::CrossEntropy;
    /// The number of prototypes. If it is above 0, the network is an evidential neural network with no other layers.
    int prototypes = 0;

    bool operator==(const NetworkRecipe&) const = default;
};

struct LossHistory {
    /// The training loss at each step.
    std::vector<StepLoss> training;
    /// Pairs of a step number and the cross-entropy on the test points after that step.
    std::vector<std::pair<int, double>> test;
    /// Whether both losses are squared errors of BetP rather than cross-entropies. Prototypes are trained on that loss.
    bool isSquaredError = false;
};

/// The playground's network during training. A seed gives the same network and history however the steps are grouped
/// into calls. Only one thread at a time may use it.
class LiveNetwork {
public:
    static constexpr int kMostSteps = 20000;

    /// `points` fixes the classes and the scale of the inputs. They do not change when points are edited later.
    LiveNetwork(const PointSet& points, const NetworkRecipe& recipe, std::uint64_t seed);

    void trainUpTo(int step, const PointSet& points, const Job& job = {});
    int step() const { return static_cast<int>(history_.training.size()); }
    const LossHistory& history() const { return history_; }

    /// Returns a study of the current network. The training points are its reference set. Its data is the test points,
    /// or the training points again if there are none.
    Study study(const PointSet& points) const;

private:
    class Learner;
    class LayerLearner;
    class PrototypeMover;

    std::shared_ptr<Learner> learner_;
    LossHistory history_;
};

}  // namespace beliefscope
