#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// The upper bound on a prototype's strength α. It is below 1 so that two prototypes are never in total conflict.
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
        /// The class memberships u. Classes whose membership is 0 are left out.
        std::vector<Membership> memberships;

        int mainClass() const;
    };

    int classCount = 0;
    Matrix<double> positions;
    std::vector<Prototype> prototypes;
    /// One factor per feature. The features are multiplied by these before distances are measured.
    std::vector<double> scales;

    /// Returns the supports s, with one row per sample and one column per prototype.
    Matrix<double> supports(const Matrix<float>& features) const;
    /// Returns the weights of evidence w for one sample's supports.
    std::vector<double> weights(std::span<const double> supports) const;
    Matrix<float> logits(const Matrix<float>& features) const;
    std::size_t cost() const { return positions.rows() * (positions.columns() + 40); }
};

/// Returns the points with each column multiplied by its scale.
Matrix<double> scaledBy(Matrix<double> points, const std::vector<double>& scales);
/// Returns the scales that give each column a standard deviation of 1. A constant column gets the scale 1.
std::vector<double> standardScales(const Matrix<double>& points);

}  // namespace beliefscope
