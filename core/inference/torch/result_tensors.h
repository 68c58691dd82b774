#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <ATen/core/Tensor.h>
#include <c10/core/Event.h>

#include "core/inference/output_choice.h"
#include "core/inference/places.h"

namespace beliefscope {

// These read the tensors that a TappedGraph returns for a batch of `samples`.

Matrix<float> toMatrix(const at::Tensor& tensor, std::int64_t rows);
std::vector<TrialResult> trialResultsOf(const std::vector<at::Tensor>& results, std::int64_t samples);
/// Returns the logits as a tensor that gradients can flow through.
at::Tensor logitsIn(const std::vector<at::Tensor>& results, std::int64_t samples, const OutputChoice& choice);

/// Appends the first `wanted` samples of what `TappedGraph::returningInner` gave to `places`.
void readPlaces(const std::vector<at::Tensor>& results, std::size_t wanted, const PlaceChoice& choice,
                std::vector<PlaceFeatures>& places);

/// A batch's logits and features on their way from the device. Making one does not wait for a GPU, and reading one
/// waits only for its own batch, and not for those that were queued after it.
class QueuedResults {
public:
    /// Only the first `wanted` rows are kept.
    QueuedResults(const std::vector<at::Tensor>& results, std::int64_t samples, std::size_t wanted,
                  std::shared_ptr<const OutputChoice> choice);

    /// Appends the rows to `outputs`. Any thread may call it.
    void readInto(Outputs& outputs) const;

private:
    std::shared_ptr<const OutputChoice> choice_;
    std::vector<at::Tensor> copies_;
    std::size_t wanted_;
    std::optional<c10::Event> copied_;
};

}  // namespace beliefscope
