#include "core/export/line_parts.h"

#include "core/base/files.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/io/arrays/npz.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/models/onnx_file.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

/// Uncertainties lie between 0 and the number of classes plus 2, so this is as good as infinite.
constexpr double kBeyondAll = 1e9;

/// A threshold equals some sample's uncertainty, and rounding would then decide that sample. So it moves up a little,
/// though never past another sample.
double withMargin(double threshold, const std::vector<double>& uncertainties) {
    double margin = 0.001;
    for (const double uncertainty : uncertainties) {
        if (uncertainty > threshold) margin = std::min(margin, (uncertainty - threshold) / 2);
    }
    return threshold + margin;
}

/// Returns the most uncertainty that is accepted of an answer, by its best class. The last is that of "unknown". It
/// undoes `fromClassThresholds`.
std::vector<double> limitsOf(const Analysis& analysis, double rejectShare) {
    const double given = std::clamp(analysis.thresholdFor(rejectShare).value_or(kBeyondAll), -kBeyondAll, kBeyondAll);
    const double threshold = withMargin(given, analysis.decisions.uncertainty());
    const bool isByClass = analysis.settings.isByClass && !analysis.risk.empty();
    std::vector<double> limits(analysis.study->classes().size() + 1, isByClass ? threshold - 1 : threshold);
    for (std::size_t k = 0; isByClass && k < analysis.risk.size(); ++k) {
        if (analysis.risk[k].isGuaranteed) limits[k] = threshold + analysis.risk[k].uncertainty;
    }
    return limits;
}

void addTrial(NamedArrays& arrays, const Study& study, const Rows& trial) {
    const ImageRunner& runner = *imageRunnerOf(study);
    for (const std::size_t row : trial)
        arrays["trial_inputs"].appendRow(normalised(runner.viewOf(study.image(row)), runner.preprocessing()));
    arrays["trial_logits"] = study.outputs().logits.select(trial);
    arrays["trial_features"] = study.outputs().features.select(trial);
}

}  // namespace

fs::path writeLineParts(const Analysis& analysis, double rejectShare, const Rows& trial, const Words& notes,
                        const TemporaryFolder& folder) {
    const Study& study = *analysis.study;
    const ImageRunner& runner = *imageRunnerOf(study);
    const Classifier& network = runner.network();
    Json json{{"classes", study.classes()},
              {"preprocessing", toJson(runner.preprocessing())},
              {"notes", notes},
              {"input_shape", network.inputShape}};

    NamedArrays arrays = analysis.run->fitted->arrays();
    arrays["limits"] = asOneRow(limitsOf(analysis, rejectShare));
    addTrial(arrays, study, trial);
    if (const auto& head = study.model().head) {
        arrays["head_weights"] = head->layer.value().weights;
        arrays["head_bias"] = asOneRow(head->layer.value().bias);
        json["head"] = {{"kept", head->kept}, {"added", head->added.bias.size()}};
    }
    if (analysis.pass) {
        json["pass_classes"] = analysis.settings.passClasses;
        arrays["pass_threshold"] = asOneCell(std::clamp(analysis.pass->threshold, -kBeyondAll, kBeyondAll));
    }

    std::map<std::string, NpyArray> files;
    for (const auto& [name, array] : arrays) files.emplace(name, NpyArray::of(array));
    writeNpz(folder / "line.npz", files);
    writeFile(folder / "line.json", json.dump(-1, ' ', false, Json::error_handler_t::replace));
    if (isOnnxFile(network.file)) return fs::absolute(network.file);
    fs::path plain = folder / "network.pt";
    writeFile(plain, plainTorchScript(network.file, network.optionsForExport()));
    return plain;
}

}  // namespace beliefscope
