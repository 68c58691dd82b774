#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

// The fast gradient sign method (Goodfellow, Shlens and Szegedy 2015), on what the network sees: each pixel moves by ε
// the way that raises the loss of the true class or, where there is no label, of the top class.

/// A row for each view, for `fgsmStep`. A negative label stands for the top class.
Matrix<float> attackSigns(const ImageRunner& runner, const std::vector<Image>& views, const std::vector<int>& labels);

/// What the network sees of a sample that is not under attack.
Image cleanView(const Study& study, std::size_t row);

std::optional<std::string> whyNoAttack(const Study& study);

/// With the data's images and outputs replaced. Throws InputError where it cannot be done.
Study withAttack(Study study, double epsilon, const Job& job = {});

}  // namespace beliefscope
