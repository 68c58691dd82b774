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

/// What a sample's probabilities come to: BetP, given that it is of some class.
struct Reading {
    int bestClass = 0;
    float confidence = 0;
    float entropy = 0;  ///< as a share of log K
};

/// How much of the reference set a method may be fitted on.
enum class FitShare {
    Whole,
    Half,  ///< the other half is to choose a threshold
};

/// One method, fitted and applied to every sample of a study.
struct MethodRun {
    const Method* method = nullptr;
    ParameterValues parameters;
    FitBasis basis = FitBasis::NotNeeded;
    /// Judges what is not part of the data, such as the cells of a map.
    std::shared_ptr<const FittedMethod> fitted;
    Assessment assessment;
    std::vector<Reading> readings;
    std::vector<std::string> warnings;
    Passes passes;
    FitShare share = FitShare::Whole;
    /// Under FitShare::Half: the reference samples whose labels the fit has not seen.
    Rows heldOut;
    /// Under cross-fitting: the fits, and which of them judged each row.
    std::vector<std::shared_ptr<const FittedMethod>> folds;
    std::vector<std::uint8_t> foldOfRow;

    const FittedMethod& fitFor(std::size_t row) const {
        return row < foldOfRow.size() ? *folds[foldOfRow[row]] : *fitted;
    }
};

/// The model's own, or the one that fits its outputs best.
LinearLayer lastLayerOf(const Study& study);

/// A sentence, where the study lacks something that the method needs.
std::optional<std::string> whyCannotRun(const Method& method, const Study& study,
                                        const ParameterValues& parameters = {});

/// Throws InputError where it cannot run. Out-of-domain samples never enter a fit.
MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job = {},
                    FitShare share = FitShare::Whole);

/// The model's top class or, for a table that has no model, the method's.
inline int topClassOf(const Study& study, const MethodRun& run, std::size_t row) {
    return !study.hasLogits() ? run.readings[row].bestClass : study.topClass(row);
}

/// The same fit, applied also to the rows that `study` has gained since.
MethodRun extended(MethodRun run, const Study& study, const Job& job = {});

}  // namespace beliefscope
