#include "core/export/model_export.h"

#include <cmath>

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/inference/torch/head_module.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/io/models/model_card.h"
#include "core/io/models/onnx_file.h"
#include "core/io/models/onnx_head.h"
#include "core/open/trust.h"
#include "core/project/saved_fit.h"
#include "core/run/open_model.h"
#include "core/run/runner.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

const Classifier& networkOf(const Study& study) {
    return *study.runner->models.front().network();
}

/// A model whose classes were only renamed gets a head that changes nothing.
Head headOf(const Study& study) {
    if (study.model().head) return *study.model().head;
    Head head{.layer = networkOf(study).lastLayer};
    for (int k = 0; k < study.classCount(); ++k) head.kept.push_back({k});
    return head;
}

std::string contentWithHead(const Study& study) {
    const Classifier& network = networkOf(study);
    const Head head = headOf(study);
    ModelCard card{.classes = {study.classes()}, .columns = readModelCard(network.file).columns};
    if (const ImageRunner* runner = imageRunnerOf(study)) card.preprocessing = runner->preprocessing();
    if (isOnnxFile(network.file))
        return onnxWithHead(network.file, network.featureNames, head.layer.value(), modelCardJson(card));
    return withHead(network.file, network.optionsForExport(), torchScriptOf(head), modelCardJson(card));
}

void requireSameLogits(const Classifier& network, const fs::path& written, const fs::path& name) {
    Matrix<float> input(
        1, std::accumulate(network.inputShape.begin(), network.inputShape.end(), std::size_t{1}, std::multiplies()));
    for (std::size_t i = 0; i < input.columns(); ++i) input(0, i) = std::sin(static_cast<float>(i) / 100);
    const Outputs reopened = openClassifier(written, {.inputShapes = {network.inputShape}, .device = kCpu})->run(input);
    const float tolerance = network.isHalved() ? 1 : 0.01F;
    const auto isClose = [tolerance](float one, float other) {
        return std::abs(one - other) <= tolerance * (1 + std::abs(other));
    };
    if (!std::ranges::equal(reopened.logits.values(), network.run(input).logits.values(), isClose))
        throw InputError(name, "the exported model gives other logits than the study's, so it was not written");
}

}  // namespace

std::optional<std::string> whyNoNetworkToExport(const Study& study) {
    if (!study.hasLogits()) return "There is no model until samples of two classes have been labelled.";
    if (runnerOf(study).models.empty() || !isThere(networkOf(study).file))
        return "Exporting a model takes the file of the network, and this study has only its outputs.";
    if (!study.isComplete) return "The network has not run to the end.";
    return std::nullopt;
}

std::optional<std::string> whyNoModelToExport(const Study& study) {
    if (auto why = whyNoNetworkToExport(study)) return why;
    const Head head = headOf(study);
    if (!head.layer) return "The model's last layer is not linear, so its classes cannot be changed in its file.";
    if (head.merges() && isOnnxFile(networkOf(study).file))
        return "An ONNX model cannot be exported with its own classes merged.";
    return std::nullopt;
}

std::string endingOfExportedModel(const Study& study) {
    return isOnnxFile(networkOf(study).file) ? ".onnx" : ".pt";
}

fs::path fitBeside(const fs::path& model) {
    return fs::path(model).replace_extension(".fit.npz");
}

bool hasFitBeside(const StudySpec& spec) {
    return !spec.model.empty() && !spec.isBackbone && spec.reference.empty() && spec.fit.empty() &&
           spec.referenceSamples.empty() && isThere(fitBeside(spec.model));
}

void exportModel(const Analysis& analysis, const Project& project, const fs::path& file, const Job& job) {
    const Study& study = *analysis.study;
    if (const auto why = whyNoModelToExport(study)) throw InputError(*why);
    for (const fs::path& target : {file, fitBeside(file)}) requireNoSource(target, project.spec);
    for (const fs::path& card : {fs::path(file).replace_extension(".json"), file.parent_path() / "MODEL.json"}) {
        if (isThere(card))
            throw InputError(card, "this would be read in place of the model's own classes; choose another place");
    }
    makeFolder(fs::absolute(file).parent_path());
    job.report({"Writing the model"});
    replaceFile(file, [&](const fs::path& temporary) {
        writeFile(temporary, contentWithHead(study));
        requireSameLogits(networkOf(study), temporary, file);
        job.throwIfStopped();
        const std::string fingerprint = fingerprintOf(temporary);
        saveFit(analysis, project.rejectShare, fitBeside(file), fingerprint);
        rememberTrust(fingerprint);
    });
}

}  // namespace beliefscope
