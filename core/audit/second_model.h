#pragma once

#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

/// What another model answers for the data of a study.
struct SecondModel {
    std::string name;
    /// The study's classes, followed by any that only this model has.
    std::vector<std::string> classes;
    /// Its top class for each row of the study, or kUnlabelled if it has no output for that row.
    std::vector<int> answers;
    std::vector<std::string> warnings;
};

/// `file` is a model, which is run on the study's data, or a model's saved outputs for it. `spec` is the study's own.
/// Classes are matched by name, and samples by file, by id, or else by order. Throws InputError.
SecondModel openSecondModel(const Study& study, const StudySpec& spec, const fs::path& file, const Job& job = {});

}  // namespace beliefscope
