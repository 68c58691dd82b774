#pragma once

#include "core/base/statistics.h"
#include "core/methods/method.h"

namespace beliefscope {

/// A score method that needs nothing but one sample's logits.
class LogitScore : public FittedMethod {
public:
    using Score = double (*)(std::span<const float> logits);
    explicit LogitScore(Score score) : score_(score) {}

    Assessment assess(const Outputs& outputs) const override {
        std::vector<ClassSet> singles(outputs.classCount());
        for (int k = 0; k < outputs.classCount(); ++k) singles[k] = {k};
        Assessment result{Beliefs::over(std::move(singles), outputs.size(), outputs.classCount())};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const std::vector<double> probabilities = softmax(outputs.logits.row(i));
            std::copy(probabilities.begin(), probabilities.end(), result.beliefs.editMasses(i).begin());
            result.novelty.push_back(score_(outputs.logits.row(i)));
        }
        return result;
    }

private:
    Score score_;
};

}  // namespace beliefscope
