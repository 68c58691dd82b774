#pragma once

#include "core/open/plan.h"
#include "core/project/project.h"

namespace beliefscope {

/// What a fit file holds beside the reference set's outputs, from which the fit is made again.
struct SavedFit {
    Settings settings;
    std::uint64_t seed = 0;
    std::optional<double> threshold;

    // Of the model that it was made for.
    std::string fingerprint;
    Preprocessing preprocessing;
    std::optional<EvidencePrior> prior;

    /// For a method that runs further passes: which, and what they came to.
    Passes passes;
    Matrix<float> summaries;
    /// The uncertainties of the first reference samples, by which a fit is known to be the same.
    std::vector<double> check;
};

/// With no reference set, the data becomes it. Throws InputError.
void saveFit(const Analysis& analysis, double rejectShare, const std::filesystem::path& file);
SavedFit readSavedFit(const std::filesystem::path& file);

/// Gives the project this fit, with its settings and seed.
void useSavedFit(Project& project, const std::filesystem::path& file);

/// Makes the spec's fit the plan's reference set.
void takeSavedFit(StudyPlan& plan, const StudySpec& spec);
/// Throws InputError for another model, or other preprocessing, than the plan's fit was made for.
void requireSameModel(const StudyPlan& plan, const std::string& fingerprint, const ImageRunner* runner);

/// A warning, where the study has a saved fit and the analysis is not that fit.
std::optional<std::string> whyFitDiffers(const Analysis& analysis);

}  // namespace beliefscope
