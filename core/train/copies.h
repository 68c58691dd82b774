#pragma once

#include "core/base/disjoint_sets.h"
#include "core/inference/torch/trainer.h"
#include "core/io/images/image_source.h"

// This header is private to core/train.
namespace beliefscope {

/// Groups the samples that a split must keep together: equal inputs, and copies of an image. If the inputs are a
/// model's features, repeat shots of one scene are grouped too. `images` is empty for a table.
DisjointSets groupCopies(const TrainingSet& samples, std::vector<ImageSource> images, bool areFeatures, const Job& job);

}  // namespace beliefscope
