#pragma once

#include "core/base/job.h"
#include "core/inference/classifier.h"
#include "core/inference/passes.h"
#include "core/io/images/preprocessing.h"

namespace beliefscope {

/// The summary of any passes but an ensemble's, for inputs that were normalised by `steps`.
Matrix<float> runPasses(const Classifier& network, const Matrix<float>& inputs, const Passes& passes,
                        const Preprocessing& steps, const Job& job);

/// Copy number `copy` of test-time augmentation, from 0, which is the image itself. The others are shifted by a
/// sixteenth of the side, with the edges drawn out, in each of eight directions and then by twice as much. Where it
/// `mirrors`, the odd ones are mirrored too.
Matrix<float> augmented(const Matrix<float>& images, const InputShape& shape, int copy, bool mirrors);

}  // namespace beliefscope
