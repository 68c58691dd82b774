#pragma once

#include <optional>

#include "core/base/job.h"
#include "core/base/named_arrays.h"

namespace beliefscope {

struct DistanceOptions {
    /// Whether to shrink the covariance toward a multiple of the identity, by Ledoit and Wolf's rule. It then works
    /// even with fewer samples than features.
    bool shrinks = true;
    /// Whether to divide the distance to each class by √(that class's mean distance / the overall mean distance). A
    /// tight class then accepts fewer out-of-domain samples. The square root keeps the scales of the classes similar.
    bool scalesClasses = false;
    /// Whether `measure` will be called. It needs the distances between the classes, which take time to find.
    bool measuresAll = false;
};

/// Three Mahalanobis distances of one sample. None of them is squared.
struct Distances {
    /// To the nearest class mean, by the covariance within classes.
    double toClass = 0;
    /// To the overall mean, by the covariance within classes.
    double toCentre = 0;
    /// To the overall mean, by the covariance of all the samples together.
    double overall = 0;
};

/// The Mahalanobis distance (not squared) to the nearest class mean. The classes share one covariance.
class NearestClassDistance {
public:
    /// Fits the means and the covariance. Returns nothing if every sample equals its class mean.
    static std::optional<NearestClassDistance> fit(const Matrix<float>& features, const std::vector<int>& classes,
                                                   const DistanceOptions& options = {}, const Job& job = {});

    std::vector<double> operator()(const Matrix<float>& features) const;

    /// If the samples were in the fit, `ownClasses` gives their classes. Each is then measured as if it had been left
    /// out of the means and the covariance, by Sherman and Morrison's formula.
    std::vector<Distances> measure(const Matrix<float>& features, std::span<const int> ownClasses = {}) const {
        return measure_(features, ownClasses);
    }
    double cost() const { return cost_; }
    /// See FittedMethod::arrays.
    NamedArrays arrays() const { return arrays_(); }

private:
    std::function<NamedArrays()> arrays_;
    std::function<std::vector<Distances>(const Matrix<float>&, std::span<const int>)> measure_;
    double cost_ = 0;
};

}  // namespace beliefscope
