#pragma once

#include <functional>
#include <optional>

#include "core/learn/perceptron.h"
#include "core/learn/simd/bell_sums.h"

namespace beliefscope {

/// The heavy sums of maps and of PCBS, on a GPU. Many threads may use one at once. Whatever fails there comes
/// back empty, and is then the CPU's to do.
class Accelerator {
public:
    /// Work whose constants stay on the device.
    template <class Result>
    using Held = std::function<std::optional<Result>(const Matrix<float>&)>;

    virtual ~Accelerator() = default;

    /// From inputs to outputs, for a network without prototypes.
    virtual Held<Outputs> hold(const Perceptron& network) const = 0;
    /// From logits to the sum of each class's bells.
    virtual Held<Matrix<float>> hold(const BellTable& bells) const = 0;
    virtual std::optional<Matrix<float>> withSortedColumns(const Matrix<float>& values) const = 0;
    /// The cause of its first failure, other than a lack of memory. It is empty if there was none.
    virtual std::string failure() const = 0;
};

}  // namespace beliefscope
