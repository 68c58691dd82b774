#pragma once

#include "core/io/images/preprocessing.h"
#include "core/run/python_script.h"

namespace beliefscope {

struct ImportRequest {
    /// A timm or Hugging Face name or folder, a torchvision architecture, or a torch.export archive.
    std::string source;
    fs::path checkpoint;
    fs::path out;
    /// These replace the source's own classes and preprocessing.
    fs::path classes;
    Preprocessing preprocessing;
};

/// Converts a model by running resources/import, and reports how closely it matches the original. `out` is replaced
/// only by a model that opens. Throws InputError.
ScriptReport importModel(const ImportRequest& request, const Job& job = {});

struct ModelCost {
    double bytes = 0;
    /// The floating-point operations for one image.
    double operations = 0;
};

/// Finds what a model would cost on square images of this side. It downloads only the model's configuration. Throws
/// InputError.
ModelCost lookUpCost(const std::string& source, int side, const Job& job = {});

}  // namespace beliefscope
