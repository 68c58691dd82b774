#pragma once

#include "core/inference/accelerator.h"
#include "core/run/image_runner.h"
#include "core/run/pass_store.h"

namespace beliefscope {

class RecoveredLayer;

/// A loaded model. It takes either images or the rows of a table. Both are null if no model was loaded.
struct LiveModel {
    std::shared_ptr<const ImageRunner> forImages;
    std::shared_ptr<const Classifier> forRows;
    std::string fingerprint;

    const Classifier* network() const { return forImages ? &forImages->network() : forRows.get(); }
};

/// What produced a study's outputs, and can produce more for added images, altered images and further passes.
struct Runner {
    /// One for each of the study's models. It is empty if the study has only saved outputs.
    std::vector<LiveModel> models;
    std::shared_ptr<PassStore> passes;
    std::shared_ptr<RecoveredLayer> recovered;
    /// It is null without a GPU.
    std::shared_ptr<const Accelerator> accelerator;
    /// Whether slow results, such as a learned map, may be kept on disk.
    bool usesCache = false;

    /// Adds a warning for each model, and for the accelerator, that has had to leave its work to the CPU.
    void addWarnings(std::vector<std::string>& warnings) const;
};

/// Returns the study's runner, or an empty one if it has none.
inline const Runner& runnerOf(const Study& study) {
    static const Runner none;
    return study.runner ? *study.runner : none;
}

/// Returns the study's model if it is loaded and takes images, and null otherwise.
inline const ImageRunner* imageRunnerOf(const Study& study) {
    return runnerOf(study).models.empty() ? nullptr : study.runner->models[study.modelIndex].forImages.get();
}

}  // namespace beliefscope
