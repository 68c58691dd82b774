#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// A label is a class index or one of these.
inline constexpr int kUnlabelled = -1;
inline constexpr int kOutOfDomain = -2;

/// What a model says of some samples.
struct Outputs {
    Matrix<float> logits;
    /// The input of the last linear layer; it has no columns where the model gives none.
    Matrix<float> features;
    /// The logits are logarithms of probabilities, so each row has lost its offset.
    bool fromProbabilities = false;
    /// What further passes through the network came to, as `PassTally` gives it; only for a method that asks for them.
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

/// What a model whose outputs are evidence holds before it has any: C units, shared out by the base rate.
struct EvidencePrior {
    double weight = 0;             ///< C; 0 where it is not known
    std::vector<double> baseRate;  ///< empty for a uniform one
};

enum class ScoreForm { Logits, Probabilities, LogProbabilities };

/// Tells by whether every row, or its exponential, sums to 1. Rows with NaN have no say.
ScoreForm recogniseForm(const Matrix<float>& scores);

/// Probabilities enter as log max(p, 1e-12), so that an exact 0 stays finite. A single column is the second of two
/// classes: its logit against 0, or its probability.
Outputs outputsFromScores(Matrix<float> scores, ScoreForm form, Matrix<float> features);

}  // namespace beliefscope
