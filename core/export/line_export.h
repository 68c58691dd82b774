#pragma once

#include "core/analysis/analysis.h"
#include "core/project/project.h"
#include "core/run/python_script.h"

// A line model is one ONNX file that goes from an image to its verdict, for a production line.
namespace beliefscope {

/// Returns a sentence that says why the analysis cannot be exported as a line model, if so.
std::optional<std::string> whyNoLineModel(const Analysis& analysis);

/// Writes the line model, once ONNX Runtime has been seen to give the analysis's decisions with it. The report has a
/// line for that check, and one for each promise. Throws InputError.
ScriptReport exportLineModel(const Analysis& analysis, const Project& project, const fs::path& file,
                             const Job& job = {});

}  // namespace beliefscope
