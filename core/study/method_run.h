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
    /// Under cross-fitting: the fits, and which of them judged each row.
    std::vector<std::shared_ptr<const FittedMethod>> folds;
    std::vector<std::uint8_t> foldOfRow;

    const FittedMethod& fitFor(std::size_t row) const {
        return row < foldOfRow.size() ? *folds[foldOfRow[row]] : *fitted;
    }
};

/// A sentence, where the study lacks something that the method needs.
std::optional<std::string> whyCannotRun(const Method& method, const Study& study);

/// Throws InputError where it cannot run. Out-of-domain samples never enter a fit.
MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job = {});

/// The same fit, applied also to the rows that `study` has gained since.
MethodRun extended(MethodRun run, const Study& study, const Job& job = {});

}  // namespace beliefscope
