#pragma once

#include "core/base/job.h"
#include "core/inference/classifier.h"
#include "core/inference/passes.h"
#include "core/io/images/preprocessing.h"

namespace beliefscope {

/// Runs any passes except an ensemble's, and returns their summary. The inputs were normalised by `steps`.
Matrix<float> runPasses(const Classifier& network, const Matrix<float>& inputs, const Passes& passes,
                        const Preprocessing& steps, const Job& job);

/// Returns one copy for test-time augmentation. Copy 0 is the image itself. The next eight are shifted by a sixteenth
/// of the side in eight directions, with the edge pixels repeated, and the eight after those by twice as much. With
/// `mirrors`, the odd copies are mirrored too.
Matrix<float> augmented(const Matrix<float>& images, const InputShape& shape, int copy, bool mirrors);

}  // namespace beliefscope
