#include "core/inference/passes.h"

#include "core/base/statistics.h"

namespace beliefscope {

void PassTally::add(const Matrix<float>& logits, double temperature) {
    if (passes_++ == 0) {
        probabilities_ = Matrix<double>(logits.rows(), logits.columns());
        entropies_.resize(logits.rows());
    }
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        const std::vector<double> p = softmax(logits.row(i), temperature);
        for (std::size_t k = 0; k < p.size(); ++k) probabilities_(i, k) += (p[k] - probabilities_(i, k)) / passes_;
        entropies_[i] += (entropy(p) - entropies_[i]) / passes_;
    }
}

Matrix<float> PassTally::summary() const {
    const std::size_t classes = probabilities_.columns();
    Matrix<float> rows(probabilities_.rows(), classes + kExtraColumns);
    for (std::size_t i = 0; i < rows.rows(); ++i) {
        std::ranges::copy(probabilities_.row(i), rows.row(i).begin());
        const double whole = entropy(probabilities_.row(i));
        rows(i, classes) = static_cast<float>(whole);
        rows(i, classes + 1) = static_cast<float>(std::max(0.0, whole - entropies_[i]));
    }
    return rows;
}

}  // namespace beliefscope
