#include "tests/support/loss_values.h"

#include <ATen/ops/tensor.h>

#include "core/inference/torch/network_thread.h"
#include "core/inference/torch/objective.h"

namespace beliefscope::test {

namespace {

at::Tensor asVariable(const Matrix<double>& matrix) {
    const std::array shape{static_cast<std::int64_t>(matrix.rows()), static_cast<std::int64_t>(matrix.columns())};
    return at::tensor(matrix.values()).reshape(shape).requires_grad_();
}

Matrix<double> gradientOf(const at::Tensor& variable) {
    Matrix<double> values(variable.size(0), variable.size(1));
    if (variable.grad().defined())
        std::copy_n(variable.grad().contiguous().const_data_ptr<double>(), variable.numel(), values.data());
    return values;
}

}  // namespace

LossValue evaluateLoss(Loss loss, const LossInput& input) {
    LossValue result;
    onNetworkThread([&] {
        const LossTensors batch{asVariable(input.logits),
                                at::tensor(input.labels).to(at::kLong),
                                asVariable(input.features),
                                asVariable(input.centres),
                                asVariable(input.baseRates),
                                input.priorWeight,
                                input.epoch};
        const at::Tensor value = lossOf(loss, batch);
        value.backward();
        result = {value.item<double>(), gradientOf(batch.logits), gradientOf(batch.features),
                  gradientOf(batch.centres)};
    });
    return result;
}

}  // namespace beliefscope::test
