#include "core/export/line_export.h"

#include <fmt/core.h>

#include "core/analysis/goal.h"
#include "core/base/files.h"
#include "core/export/line_parts.h"
#include "core/export/model_export.h"
#include "core/io/arrays/npy.h"
#include "core/io/json.h"
#include "core/run/runner.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

constexpr const char* kExportScript = "export/export_line.py";
constexpr double kLeastAgreement = 0.995;
constexpr std::size_t kMostImagesChecked = 1000;
constexpr std::size_t kTrialImages = 3;
/// The decoded images reach the script through temporary files, in batches of about this many bytes or images.
constexpr std::size_t kBytesInBatch = 256 << 20;
constexpr std::size_t kImagesInBatch = 250;

/// Returns images that the method judges as new ones, spread over the study.
Rows rowsToCheck(const Study& study) {
    Rows rows = study.untrained(study.examined());
    std::erase_if(rows, [&](std::size_t row) { return !study.image(row).exists(); });
    return subsample(kMostImagesChecked, std::move(rows));
}

Image bytesOfImage(const Study& study, std::size_t row) {
    if (study.image(row).hasChanged())
        throw InputError(study.image(row).file, "it has changed since the network saw it, so open the study again");
    Image image = study.image(row).load();
    if (image.range)
        throw InputError(study.id(row) + " has more than 8 bits a channel, and the exported file takes only bytes.");
    return image;
}

/// Returns a row's answer in the form that the script gives.
Json answerFor(const Analysis& analysis, const RejectPoint& point, std::size_t row) {
    const auto set = analysis.decisions.set(row);
    std::vector<int> classes(set.begin(), set.end());
    std::ranges::sort(classes);
    Json answer{{"decision", classes}, {"rejected", point.rejects(analysis.decisions.uncertainty()[row])}};
    if (analysis.pass) answer["passed"] = analysis.passes(row);
    return answer;
}

/// Returns the rows to which the model, under ONNX Runtime, gives another answer than the analysis.
Rows disagreements(const Analysis& analysis, double rejectShare, const Rows& rows, const fs::path& model,
                   const Job& job) {
    const RejectPoint point = analysis.rejectPoint(rejectShare);
    Rows differing;
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        job.report({"Checking it under ONNX Runtime", first, rows.size()});
        const TemporaryFolder images;
        for (std::size_t bytes = 0; end < std::min(rows.size(), first + kImagesInBatch) && bytes < kBytesInBatch;
             ++end) {
            job.throwIfStopped();
            const Image image = bytesOfImage(*analysis.study, rows[end]);
            writeFile(images / fmt::format("{:04}.npy", end), NpyArray::of(image).serialised());
            bytes += image.pixels.size();
        }
        const Json answers = Json::parse(runPythonScript(kExportScript, {"run", images.path(), model}, job).result);
        for (std::size_t i = first; i < end; ++i) {
            if (answers.at(i - first) != answerFor(analysis, point, rows[i])) differing.push_back(rows[i]);
        }
    }
    return differing;
}

/// Sentences on what the file's thresholds promise and cost.
struct Promises {
    Words kept;
    /// Goals that are not guaranteed, and thresholds that are missing.
    Words lacking;
};

Promises promisesOf(const Analysis& analysis, double rejectShare) {
    Promises promises;
    const bool isOfGoal = analysis.settings.errorGoal > 0 && rejectShare == 0;
    for (const GoalOutcome& goal : goalsOf(analysis)) {
        if (goal.kind != GoalOutcome::Kind::Errors || isOfGoal)
            (goal.target > 0 && !goal.isGuaranteed ? promises.lacking : promises.kept).push_back(goal.text());
    }
    if (!analysis.thresholdFor(rejectShare)) {
        promises.lacking.emplace_back("No goal of errors or share to reject was set, so \"rejected\" is always false.");
        if (analysis.pass) promises.lacking.back() += " The verdict on a part is \"passed\".";
    } else if (!isOfGoal) {
        promises.kept.push_back(
            fmt::format("Its threshold rejects {:.1f}% of the data.", 100 * analysis.rejectPoint(rejectShare).share));
    }
    return promises;
}

std::string adviceOnDisagreement(const Study& study) {
    if (imageRunnerOf(study)->network().isHalved()) return " Half precision is the likely cause: try without it.";
    return " If the model is quantised, its outputs depend on the engine that runs it: try the unquantised one.";
}

}  // namespace

std::optional<std::string> whyNoLineModel(const Analysis& analysis) {
    const Study& study = *analysis.study;
    const Settings usual;
    if (analysis.settings.method != usual.method)
        return analysis.method().title + " cannot be exported. Only calibrated belief, the default method, can.";
    if (analysis.settings.rule != usual.rule)
        return "The rule \"" + findRule(analysis.settings.rule).title +
               "\" cannot be exported. Only the default rule, largest mass, can.";
    if (study.hasLogits() && runnerOf(study).models.empty())
        return "This study has only the network's outputs. Save your model as ONNX or TorchScript, open that file with "
               "the images, and export that study. The manual's page \"To the production line\" shows how.";
    if (auto why = whyNoNetworkToExport(study)) return why;
    if (imageRunnerOf(study) == nullptr) return "Only a model of images can be exported for the line.";
    if (study.model().head && !study.model().head->layer)
        return "The model's last layer is not linear, so it cannot be exported with changed classes.";
    if (!imageRunnerOf(study)->network().isRepeatable)
        return "The model was traced in training mode, so its answers vary. Trace it again after calling eval().";
    if (study.attack > 0) return "The images are attacked. End the attack before you export.";
    if (study.reference() == nullptr)
        return "Exporting needs a reference set. Without one, the data is judged by five different fits.";
    if (rowsToCheck(study).empty()) return "There is no image outside the reference set to check the export on.";
    return std::nullopt;
}

ScriptReport exportLineModel(const Analysis& analysis, const Project& project, const fs::path& file, const Job& job) {
    if (const auto why = whyNoLineModel(analysis)) throw InputError(*why);
    const Study& study = *analysis.study;
    requireNoSource(file, project.spec);
    makeFolder(fs::absolute(file).parent_path());
    const Rows rows = rowsToCheck(study);
    const Rows trial = subsample(kTrialImages, rows);
    for (const std::size_t row : trial) bytesOfImage(study, row);  // unfit images fail before the slow part

    job.report({"Building the ONNX file"});
    const TemporaryFolder parts;
    const Promises promises = promisesOf(analysis, project.rejectShare);
    Words notes = promises.kept;
    notes.insert(notes.end(), promises.lacking.begin(), promises.lacking.end());
    const fs::path network = writeLineParts(analysis, project.rejectShare, trial, notes, parts);
    ScriptReport report{.warnings = promises.lacking};
    replaceFile(file, [&](const fs::path& temporary) {
        runPythonScript(kExportScript, {"build", parts.path(), fs::absolute(temporary), network}, job);
        const Rows differing = disagreements(analysis, project.rejectShare, rows, fs::absolute(temporary), job);
        const std::size_t agreeing = rows.size() - differing.size();
        const std::string finding = fmt::format("the program's decision on {} of {} images", agreeing, rows.size());
        if (static_cast<double>(agreeing) < kLeastAgreement * static_cast<double>(rows.size()))
            throw InputError(
                fmt::format("Nothing was written. Under ONNX Runtime, the file gave {}, and it must on {:g}%. One that "
                            "differs is {}.{}",
                            finding, 100 * kLeastAgreement, study.id(differing.front()), adviceOnDisagreement(study)));
        report.result = "Under ONNX Runtime, it gives " + finding + '.';
    });
    for (const std::string& promise : promises.kept) report.result += '\n' + promise;
    return report;
}

}  // namespace beliefscope
