#include "core/inference/torch/result_tensors.h"

#include <ATen/ops/cat.h>
#include <c10/core/impl/VirtualGuardImpl.h>

#include "core/base/rows.h"

namespace beliefscope {
namespace {

bool isTable(const at::Tensor& tensor, std::int64_t samples) {
    return tensor.is_floating_point() && isTableShape({tensor.sizes().data(), tensor.sizes().size()}, samples);
}

}  // namespace

Matrix<float> toMatrix(const at::Tensor& tensor, std::int64_t rows) {
    const at::Tensor table = tensor.reshape({rows, -1}).to(at::kCPU, at::kFloat).contiguous();
    const auto* values = table.const_data_ptr<float>();
    return {static_cast<std::size_t>(rows), static_cast<std::size_t>(table.size(1)), {values, values + table.numel()}};
}

std::vector<TrialResult> trialResultsOf(const std::vector<at::Tensor>& results, std::int64_t samples) {
    return collect<TrialResult>(results, [&](const at::Tensor& result) {
        return isTable(result, samples) ? TrialResult{toMatrix(result, samples), result.dim() == 1} : TrialResult();
    });
}

at::Tensor logitsIn(const std::vector<at::Tensor>& results, std::int64_t samples, const OutputChoice& choice) {
    at::Tensor scores = results[choice.logits()].reshape({samples, -1}).to(at::kFloat);
    const bool areProbabilities = choice.form() == ScoreForm::Probabilities;
    if (scores.size(1) == 1) scores = at::cat({areProbabilities ? scores.neg().add(1) : scores.mul(0), scores}, 1);
    return areProbabilities ? scores.clamp_min(1e-12).log() : scores;
}

void readPlaces(const std::vector<at::Tensor>& results, std::size_t wanted, const PlaceChoice& choice,
                std::vector<PlaceFeatures>& places) {
    const auto tables =
        collect<Matrix<float>>(results, [](const at::Tensor& result) { return toMatrix(result, result.size(0)); });
    for (std::size_t row = 0; row < wanted; ++row) {
        const auto values = collect<std::span<const float>>(tables, [&](const auto& table) { return table.row(row); });
        places.push_back(choice.read(values, values.back()));
    }
}

QueuedResults::QueuedResults(const std::vector<at::Tensor>& results, std::int64_t samples, std::size_t wanted,
                             std::shared_ptr<const OutputChoice> choice)
    : choice_(std::move(choice)), copies_(results.size()), wanted_(wanted) {
    const at::Tensor& logits = results[choice_->logits()];
    if (!isTable(logits, samples)) throw std::runtime_error("it gave another number of rows than samples");
    for (const std::size_t index : {choice_->logits(), choice_->features().value_or(choice_->logits())}) {
        // A copy that does not block goes to pinned memory.
        if (!copies_[index].defined())
            copies_[index] = results[index].to(at::kFloat).contiguous().to(at::kCPU, at::kFloat, /*non_blocking=*/true);
    }
    if (logits.is_cpu()) return;
    copied_.emplace(logits.device().type());
    copied_->record(c10::impl::VirtualGuardImpl(logits.device().type()).getStream(logits.device()));
}

void QueuedResults::readInto(Outputs& outputs) const {
    if (copied_) copied_->synchronize();
    const Outputs batch =
        choice_->read([&](std::size_t index) { return toMatrix(copies_[index], copies_[index].size(0)); });
    for (std::size_t row = 0; row < wanted_; ++row) outputs.append(batch, row);
}

}  // namespace beliefscope
