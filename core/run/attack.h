#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

inline constexpr const char* kNoGradients =
    "An attack needs gradients, which an ONNX model does not give. Open the model as TorchScript.";

class ImageRunner;

// The fast gradient sign method (Goodfellow, Shlens and Szegedy 2015). Each pixel that the network sees moves by ε in
// the direction that raises the loss of the true class. Without a label, the top class is used.

/// Returns the signs that `fgsmStep` takes, one row for each view. A negative label stands for the top class.
Matrix<float> attackSigns(const ImageRunner& runner, const std::vector<Image>& views, const std::vector<int>& labels);

/// Returns what the network sees of a sample, without any attack.
Image cleanView(const Study& study, std::size_t row);

std::optional<std::string> whyNoAttack(const Study& study);

/// Replaces the data's images and outputs with attacked ones. Call it before choosing reference samples. Throws
/// InputError if the study cannot be attacked.
Study withAttack(Study study, double epsilon, const Job& job = {});

}  // namespace beliefscope
