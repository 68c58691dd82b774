#pragma once

#include "core/base/enum_names.h"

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
template <>
inline constexpr std::string_view kNames<Loss> = "cross-entropy|contrastive-center|edl|slue|ds";

/// The first two losses, which are those that the four-class demo and the playground train with.
inline constexpr std::string_view kSoftmaxLossNames = kNames<Loss>.substr(0, kNames<Loss>.find("|edl"));

inline bool givesEvidence(Loss loss) {
    return loss == Loss::Edl || loss == Loss::Slue;
}

}  // namespace beliefscope
