#pragma once

#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

enum class Loss {
    CrossEntropy,
    /// Cross-entropy plus the mean of ½ ‖f − c_y‖² / (Σ_{j≠y} ‖f − cⱼ‖² + 1), with learned centres (Qi and Su 2017).
    ContrastiveCenter,
    /// With r = ReLU(o), α = r + C·a, S = Σα and p = α/S:
    ///
    ///     Σ [(y − p)² + p(1 − p)/(S + 1)] + min(1, epoch/10) · KL(Dir(r(1 − y) + C/K) ‖ Dir(C/K, …, C/K))
    ///
    /// for C = K and a uniform base rate a (Sensoy, Kaplan and Kandemir 2018).
    Edl,
    /// The EDL loss with C = 4K. After each batch, the base rate a is replaced by that batch's p, row for row (Xie
    /// 2022, section 4.2). The thesis prints 1 for the first C/K, which is right only for C = K.
    Slue,
    /// The loss −log(m({y}) + 0.1 m(Ω)) of Tong, Xu and Denœux (2021). The last layer is a PrototypeLayer, whose logits
    /// are weights of evidence.
    Ds,
};
inline const std::vector<std::string> kLossNames{"cross-entropy", "contrastive-center", "edl", "slue", "ds"};

inline bool givesEvidence(Loss loss) {
    return loss == Loss::Edl || loss == Loss::Slue;
}

/// The inputs of a loss for one batch. Each loss reads only the fields that its formula names.
struct LossInput {
    Matrix<double> logits;
    std::vector<int> labels;
    Matrix<double> features;
    Matrix<double> centres;
    Matrix<double> baseRates;  ///< a row for each sample
    double priorWeight = 0;
    int epoch = 0;
};

struct LossValue {
    double value = 0;
    /// The gradients with respect to the logits, the features and the centres.
    Matrix<double> byLogits;
    Matrix<double> byFeatures;
    Matrix<double> byCentres;
};

/// Returns the mean loss over the batch, and its gradients. It runs the same code as training, in double precision.
LossValue evaluateLoss(Loss loss, const LossInput& input);

}  // namespace beliefscope
