#pragma once

#include "core/analysis/analysis.h"
#include "core/project/project.h"

namespace beliefscope {

/// Returns a sentence that says why the study has no network that an export could start from, if so.
std::optional<std::string> whyNoNetworkToExport(const Study& study);
/// Returns a sentence that says why the study has no model of its own to export, if so.
std::optional<std::string> whyNoModelToExport(const Study& study);

/// Returns ".pt" or ".onnx". The exported model has the format of the one that it is made from.
std::string endingOfExportedModel(const Study& study);

/// Returns the file beside an exported model that holds its fit.
fs::path fitBeside(const fs::path& model);

/// Returns whether the spec names no reference of any kind, and its model has a fit beside it.
bool hasFitBeside(const StudySpec& spec);

/// Writes the model with its learned classes and its preprocessing as one file, once that has been seen to open and to
/// give the same logits. The fit goes beside it. Throws InputError.
void exportModel(const Analysis& analysis, const Project& project, const fs::path& file, const Job& job = {});

}  // namespace beliefscope
