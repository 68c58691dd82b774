#pragma once

#include <functional>

#include "core/inference/classifier.h"

namespace beliefscope {

// A back end makes a model return more than its own outputs: also their raw scores, and the inputs of their last linear
// layers. All indices in this file refer to that longer list of results.

/// The linear layer that gives an output's raw scores.
struct Tap {
    std::size_t input = 0;
    /// It has no weights if they are not constant. If it has no bias, that is found from the trial batch.
    LinearLayer layer;
};

/// One tensor that a model returns, alone or inside tuples, lists and dictionaries.
struct ModelOutput {
    std::size_t index = 0;
    /// The index of the same output before any final softmax, sigmoid or reshaping.
    std::size_t raw = 0;
    std::string key;  ///< its name, if it has one
    /// Whether another output is computed from this one through weights, as logits are from features.
    bool feedsLayer = false;
    /// Whether this output is computed from another one without weights, as a confidence is from logits.
    bool isDerived = false;
    std::optional<Tap> tap;
};

/// How one value comes from another. A layer of distances reaches its input both ways, and counts as weights.
enum class Lineage { None, Plain, ThroughWeights };

/// Returns whether a tensor of this shape has one row for each sample: N, N×K, or N×K×1×1.
bool isTableShape(std::span<const std::int64_t> shape, std::int64_t samples);

/// One result of a trial batch. It has no values unless it is a table of real numbers.
struct TrialResult {
    Matrix<float> values;
    bool isList = false;  ///< whether its shape is just N
};

/// Thrown when several of a model's outputs could be the logits. The model did run, so there is no point in trying
/// another input shape.
class AmbiguousOutputs : public std::runtime_error {
public:
    AmbiguousOutputs(const std::string& cause, std::vector<std::string> outputs)
        : std::runtime_error(cause), choices(std::move(outputs)) {}

    std::vector<std::string> choices;
};

/// Thrown when none of a model's outputs could be the logits.
class NoScores : public std::runtime_error {
public:
    NoScores() : std::runtime_error("it does not give one row of class scores for each sample") {}
};

/// Which of a model's results are the logits and the features.
class OutputChoice {
public:
    OutputChoice() = default;
    /// Chooses from the `results` of a trial batch.
    OutputChoice(std::vector<ModelOutput> outputs, const std::vector<TrialResult>& results,
                 const ClassifierOptions& options);

    /// `tableAt` returns a batch's result at an index.
    Outputs read(const std::function<Matrix<float>(std::size_t)>& tableAt) const;
    /// Fills in the classifier's example, last layer and choices.
    void describeIn(Classifier& classifier) const;

    std::size_t logits() const { return logits_; }
    ScoreForm form() const { return form_; }
    std::optional<std::size_t> features() const { return features_; }

private:
    ModelOutput chooseLogits(const std::vector<ModelOutput>& tables, const std::vector<TrialResult>& results,
                             const ClassifierOptions& options);

    std::vector<std::string> choices_;
    std::size_t logits_ = 0;
    std::optional<std::size_t> features_;
    ScoreForm form_ = ScoreForm::Logits;
    bool isBackbone_ = false;
    std::optional<LinearLayer> lastLayer_;
    Outputs example_;
};

}  // namespace beliefscope
