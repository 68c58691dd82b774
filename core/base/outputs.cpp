#include "core/base/outputs.h"

#include <cmath>
#include <numeric>

#include "core/base/statistics.h"

namespace beliefscope {
namespace {

constexpr float kLeastProbability = 1e-12F;

Matrix<float> withFirstClass(const Matrix<float>& second, ScoreForm form) {
    Matrix<float> both(second.rows(), 2);
    for (std::size_t i = 0; i < second.rows(); ++i) {
        both(i, 0) = form == ScoreForm::Probabilities ? 1 - second(i, 0) : 0;
        both(i, 1) = second(i, 0);
    }
    return both;
}

}  // namespace

bool Outputs::isFinite(std::size_t row) const {
    const auto areFinite = [](std::span<const float> values) {
        return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
    };
    return areFinite(logits.row(row)) && areFinite(features.row(row));
}

void SharedOutputs::append(Outputs more) {
    fromProbabilities = fromProbabilities || more.fromProbabilities;
    logits.append(std::move(more.logits));
    features.append(std::move(more.features));
    passes.append(std::move(more.passes));
}

ScoreForm recogniseForm(const Matrix<float>& scores) {
    if (scores.columns() < 2) return ScoreForm::Logits;
    bool probabilities = true;
    bool logarithms = true;
    for (std::size_t i = 0; i < scores.rows() && (probabilities || logarithms); ++i) {
        const auto row = scores.row(i);
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        if (std::isnan(sum)) continue;
        probabilities = probabilities && *std::min_element(row.begin(), row.end()) >= 0 && std::abs(sum - 1) < 5e-3;
        logarithms = logarithms && std::abs(logSumExp(row)) < 5e-3;
    }
    if (probabilities) return ScoreForm::Probabilities;
    return logarithms ? ScoreForm::LogProbabilities : ScoreForm::Logits;
}

Outputs outputsFromScores(Matrix<float> scores, ScoreForm form, Matrix<float> features) {
    if (scores.columns() == 1) scores = withFirstClass(scores, form);
    for (float& score : std::span(scores.data(), scores.values().size())) {
        if (form == ScoreForm::Probabilities) score = std::log(std::max(score, kLeastProbability));
        if (form == ScoreForm::LogProbabilities) score = std::max(score, std::log(kLeastProbability));
    }
    return {std::move(scores), std::move(features), form != ScoreForm::Logits};
}

}  // namespace beliefscope
