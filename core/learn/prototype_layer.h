#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// No prototype is ever quite certain, so that two of them cannot contradict each other totally.
inline constexpr double kMostStrength = 0.99;

/// The layer of an evidential neural network (Denœux 2000), which Tong, Xu and Denœux (2021) call the DS layer.
/// Prototype i gives the support
///
///     sᵢ = αᵢ exp(−γᵢ ‖x − pᵢ‖²)        mᵢ({k}) = uᵢₖ sᵢ        mᵢ(Ω) = 1 − sᵢ
///
/// Dempster's rule adds these up as weights of evidence, wₖ = Σᵢ log(1 + uᵢₖ sᵢ/(1 − sᵢ)), which serve as its logits.
struct PrototypeLayer {
    struct Membership {
        int classIndex = 0;
        double share = 0;
    };
    struct Prototype {
        double strength = 0;   ///< α
        double sharpness = 0;  ///< γ
        /// u, for the classes where it is not 0.
        std::vector<Membership> memberships;

        int mainClass() const;
    };

    int classCount = 0;
    Matrix<double> positions;
    std::vector<Prototype> prototypes;
    /// Each feature is multiplied by its own before distances are taken.
    std::vector<double> scales;

    /// N×P: s.
    Matrix<double> supports(const Matrix<float>& features) const;
    /// w, from one sample's supports.
    std::vector<double> weights(std::span<const double> supports) const;
    Matrix<float> logits(const Matrix<float>& features) const;
    std::size_t cost() const { return positions.rows() * (positions.columns() + 40); }
};

/// Each column times its scale.
Matrix<double> scaledBy(Matrix<double> points, const std::vector<double>& scales);
/// The scales that give each column a standard deviation of 1. A constant column keeps 1.
std::vector<double> standardScales(const Matrix<double>& points);

}  // namespace beliefscope
