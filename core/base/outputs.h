#pragma once

#include "core/base/shared_rows.h"

namespace beliefscope {

/// A label is a class index or one of these.
inline constexpr int kUnlabelled = -1;
inline constexpr int kOutOfDomain = -2;

/// A model's outputs for a batch of samples, one row each.
struct Outputs {
    Matrix<float> logits;
    /// The input of the last linear layer. It has no columns if the model gives no features.
    Matrix<float> features;
    /// True if the model gave probabilities. The logits are then their logarithms, and lack each row's offset.
    bool fromProbabilities = false;
    /// The `PassTally` summary of further passes through the network. It is filled only for a method that needs them.
    Matrix<float> passes;

    std::size_t size() const { return logits.rows(); }
    int classCount() const { return static_cast<int>(logits.columns()); }
    bool hasFeatures() const { return features.columns() > 0; }
    bool isFinite(std::size_t row) const;

    Outputs select(std::span<const std::size_t> rows) const {
        return {logits.select(rows), features.select(rows), fromProbabilities, passes.select(rows)};
    }

    void append(const Outputs& source, std::size_t row) {
        logits.appendRow(source.logits.row(row));
        features.appendRow(source.features.row(row));
        passes.appendRow(source.passes.row(row));
        fromProbabilities = fromProbabilities || source.fromProbabilities;
    }
};

/// A model's outputs for all the samples of a study. Copies share their arrays. The logits have no columns where there
/// are only features, as in a table of attributes.
struct SharedOutputs {
    SharedMatrix logits;
    SharedMatrix features;
    bool fromProbabilities = false;
    SharedMatrix passes;

    SharedOutputs() = default;
    SharedOutputs(Outputs outputs) { append(std::move(outputs)); }

    std::size_t size() const { return logits.rows(); }
    int classCount() const { return static_cast<int>(logits.columns()); }
    bool hasFeatures() const { return features.columns() > 0; }
    void append(Outputs more);

    Outputs select(std::span<const std::size_t> rows) const {
        return {logits.select(rows), features.select(rows), fromProbabilities, passes.select(rows)};
    }
};

/// The prior of a model whose outputs are evidence: C units of evidence, shared among the classes by the base rate.
struct EvidencePrior {
    double weight = 0;             ///< C; 0 where it is not known
    std::vector<double> baseRate;  ///< empty if it is uniform
};

enum class ScoreForm { Logits, Probabilities, LogProbabilities };

/// Recognises the form by whether every row, or its exponential, sums to 1. Rows with NaN are ignored.
ScoreForm recogniseForm(const Matrix<float>& scores);

/// A probability p becomes log max(p, 1e-12), so that an exact 0 stays finite. A single column is read as the logit or
/// the probability of the second of two classes.
Outputs outputsFromScores(Matrix<float> scores, ScoreForm form, Matrix<float> features);

}  // namespace beliefscope
