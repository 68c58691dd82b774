#include "core/methods/score_method.h"

namespace beliefscope {

Beliefs softmaxBeliefs(const Matrix<float>& logits, double temperature) {
    Beliefs beliefs = Beliefs::overClasses(logits.rows(), static_cast<int>(logits.columns()));
    for (std::size_t i = 0; i < logits.rows(); ++i)
        std::ranges::copy(softmax(logits.row(i), temperature), beliefs.editMasses(i).begin());
    return beliefs;
}

double oneMinusLargest(std::vector<double> probabilities) {
    *std::ranges::max_element(probabilities) = 0;
    return std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
}

Assessment LogitScore::assess(const Outputs& outputs) const {
    Assessment result{softmaxBeliefs(outputs.logits, temperature_)};
    for (std::size_t i = 0; i < outputs.size(); ++i) result.novelty.push_back(score_(outputs.logits.row(i)));
    return result;
}

}  // namespace beliefscope
