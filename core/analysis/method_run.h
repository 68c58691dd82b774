#pragma once

#include "core/methods/method.h"
#include "core/study/fit_plan.h"

namespace beliefscope {

enum class FitBasis {
    NotNeeded,
    Reference,
    /// There is no reference set: each fifth of the data is judged by a fit on the rest.
    CrossFit,
};

/// A summary of one sample's BetP, given that the sample is of some class.
struct Reading {
    int bestClass = 0;
    float confidence = 0;
    float entropy = 0;  ///< as a share of log K
};

/// One method, fitted and applied to every sample of a study.
struct MethodRun {
    const Method* method = nullptr;
    ParameterValues parameters;
    FitBasis basis = FitBasis::NotNeeded;
    /// The fit that judges anything outside the data, such as the cells of a map.
    std::shared_ptr<const FittedMethod> fitted;
    Assessment assessment;
    std::vector<Reading> readings;
    std::vector<std::string> warnings;
    Passes passes;
    FitPlan plan;
    /// The reference samples whose labels the fit has not seen. It is filled under FitShare::Half.
    Rows heldOut;
    /// The fits of cross-fitting, and which of them judged each row.
    std::vector<std::shared_ptr<const FittedMethod>> folds;
    std::vector<std::uint8_t> foldOfRow;

    const FittedMethod& fitFor(std::size_t row) const {
        return row < foldOfRow.size() ? *folds[foldOfRow[row]] : *fitted;
    }
};

/// Returns the model's last layer. If that is not known, it is estimated from the outputs.
LinearLayer lastLayerOf(const Study& study);

/// Returns a sentence that says what the study lacks for the method, if anything.
std::optional<std::string> whyCannotRun(const Method& method, const Study& study,
                                        const ParameterValues& parameters = {});

/// Fits the method and applies it to every row. Out-of-domain samples never enter a fit. Throws InputError if the
/// method cannot run.
MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job = {},
                    const FitPlan& plan = {});

/// Returns the model's top class, or the method's if there are no logits.
inline int topClassOf(const Study& study, const MethodRun& run, std::size_t row) {
    return !study.hasLogits() ? run.readings[row].bestClass : study.topClass(row);
}

/// Applies the run's fit to the rows that `study` has gained since the run was made.
MethodRun extended(MethodRun run, const Study& study, const Job& job = {});

}  // namespace beliefscope
