#pragma once

#include <map>
#include <set>
#include <string>

#include "core/base/paths.h"

namespace beliefscope {

/// Returns whether a file starts as an ONNX model does, whatever its name.
bool isOnnxFile(const fs::path& file);

/// What an ONNX file says beside its graph.
struct OnnxProperties {
    std::map<std::string, std::string> metadata;
    /// The files beside the model that hold its weights, if they are not inside it.
    std::set<fs::path> weightFiles;
};

/// Throws InputError if the file is damaged, or keeps weights outside its own folder.
OnnxProperties readOnnxProperties(const fs::path& file);

}  // namespace beliefscope
