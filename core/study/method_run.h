#pragma once

#include "core/methods/method.h"
#include "core/study/study.h"

namespace beliefscope {

enum class FitBasis {
    NotNeeded,
    Reference,
    /// There is no reference set: each fifth of the data is judged by a fit on the rest.
    CrossFit,
};

/// One method, fitted and applied to every sample of a study.
struct MethodRun {
    const Method* method = nullptr;
    ParameterValues parameters;
    FitBasis basis = FitBasis::NotNeeded;
    /// Judges what is not part of the data, such as the cells of a map.
    std::shared_ptr<const FittedMethod> fitted;
    Assessment assessment;
    std::vector<std::string> warnings;
};

/// A sentence, where the study lacks something that the method needs.
std::optional<std::string> whyCannotRun(const Method& method, const Study& study);

/// Throws InputError where it cannot run. Out-of-domain samples never enter a fit.
MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job = {});

}  // namespace beliefscope
