#include "core/learn/head.h"

#include "core/base/rows.h"
#include "core/base/statistics.h"
#include "core/learn/eigen.h"

namespace beliefscope {

Matrix<float> Head::logitsOf(const Outputs& own) const {
    const Matrix<float> learned = added.bias.empty() ? Matrix<float>(own.size(), 0) : added.map(own.features);
    Matrix<float> logits(own.size(), kept.size() + learned.columns());
    for (std::size_t row = 0; row < own.size(); ++row) {
        for (std::size_t k = 0; k < kept.size(); ++k) {
            const auto ownLogit = [&](int member) { return own.logits(row, member); };
            logits(row, k) = kept[k].size() == 1 ? ownLogit(kept[k][0])
                                                 : static_cast<float>(logSumExp(collect<float>(kept[k], ownLogit)));
        }
        const auto index = static_cast<Eigen::Index>(row);
        const float mean = kept.empty() ? 0 : asEigen(own.logits).row(index).mean();
        for (std::size_t k = 0; k < learned.columns(); ++k) logits(row, kept.size() + k) = learned(row, k) + mean;
        if (own.fromProbabilities) asEigen(logits).row(index).array() -= static_cast<float>(logSumExp(logits.row(row)));
    }
    return logits;
}

void Head::joinTo(const LinearLayer& own) {
    if (own.bias.empty()) {
        layer = added;
        return;
    }
    LinearLayer& all = layer.emplace(own);
    const Eigen::RowVectorXf meanWeights = asEigen(own.weights).colwise().mean();
    for (std::size_t k = 0; k < added.bias.size(); ++k) {
        all.weights.appendRow(added.weights.row(k));
        asEigen(all.weights).bottomRows(1) += meanWeights;
        all.bias.push_back(added.bias[k] + asEigen(own.bias).mean());
    }
}

}  // namespace beliefscope
