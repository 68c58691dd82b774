#include "app/commands.h"
#include "app/flags.h"
#include "core/base/files.h"
#include "core/export/export.h"
#include "core/export/model_export.h"
#include "core/export/samples_csv.h"
#include "core/export/summary.h"
#include "core/project/saved_fit.h"

namespace beliefscope::app {
namespace {

struct AnalyzeOptions {
    StudyOptions study;
    std::string folder;
    fs::path fitFile;
    fs::path modelFile;
    fs::path labelsFile;
    fs::path projectFile;
    bool printsJson = false;
    bool mapsPlaces = false;
    bool prefersOcclusion = false;
};

std::string describeAttributes(const Study& study, const AnalyzeOptions& options) {
    if (!options.fitFile.empty() || !options.modelFile.empty())
        throw InputError("a table of attributes has no fit without a model");
    printProblems(study.warnings, study.skipped);
    if (!options.folder.empty()) exportAttributes(study, options.folder);
    return options.printsJson ? attributesSummaryJson(study) : attributesSummaryTable(study);
}

std::string describeFeatures(const Study& study, const Project& project, const AnalyzeOptions& options) {
    const std::string lack = whyCannotRun(project.settings, study).value_or("");
    if (!options.fitFile.empty() || !options.modelFile.empty()) throw InputError(lack);
    printProblems(study.warnings, study.skipped);
    if (!options.folder.empty()) exportFeatures(study, project.spec, options.folder);
    if (options.printsJson) return attributesSummaryJson(study);
    return study.title + ": " + std::to_string(study.data().size()) + " samples\n" + lack + '\n';
}

std::string describeAnalysis(const Analysis& analysis, const Project& project, const AnalyzeOptions& options) {
    const double share = project.rejectShare;
    Audit audit = auditOf(analysis, ProgressLine().job());
    if (PlaceMapper mapper; options.mapsPlaces)
        audit.places = std::make_shared<const StudyPlaces>(
            mapAllPlaces(analysis, mapper, options.prefersOcclusion, ProgressLine().job()));
    printProblems(warningsOf(analysis, audit), analysis.study->skipped);
    if (!options.folder.empty()) exportResults(analysis, audit, project, options.folder, ProgressLine().job());
    if (!options.fitFile.empty()) saveFit(analysis, share, options.fitFile);
    if (!options.modelFile.empty()) exportModel(analysis, project, options.modelFile, ProgressLine().job());
    return options.printsJson ? summaryJson(analysis, audit, share) : summaryTable(analysis, audit, share);
}

void analyze(const AnalyzeOptions& options) {
    const Project project = options.study.project();
    if (!options.folder.empty()) {  // a bad folder should fail before a long run, not after it
        requireNoSourceIn(options.folder, project.spec);
        makeFolder(options.folder);
    }
    for (const fs::path& file : {options.fitFile, options.modelFile, options.labelsFile, options.projectFile}) {
        if (file.empty()) continue;
        requireNoSource(file, project.spec);
        makeFolder(fs::absolute(file).parent_path());
    }
    const auto study = openWithProgress(project);
    if (!options.labelsFile.empty()) writeFile(options.labelsFile, labelsCsv(*study));
    if (!options.projectFile.empty()) writeProject(options.projectFile, project);
    if (options.mapsPlaces && !study->hasLogits()) throw InputError("--where needs a model of images that has classes");
    if (study->needsLabels()) return print(describeFeatures(*study, project, options));
    if (!study->hasOutputs()) return print(describeAttributes(*study, options));
    const Analysis analysis = analyse(study, project.settings, ProgressLine().job());
    print(describeAnalysis(analysis, project, options));
}

}  // namespace

void addAnalyzeCommand(CLI::App& program) {
    const auto options = std::make_shared<AnalyzeOptions>();
    CLI::App* command = program.add_subcommand("analyze", "Print a study's figures, and write its results");
    command->add_option("--out", options->folder, "Write summary.json, samples.csv, outputs.npz and beliefs.npz here")
        ->type_name("DIR");
    command->add_flag("--json", options->printsJson, "Print the summary as JSON");
    CLI::Option* where = command->add_flag(
        "--where", options->mapsPlaces,
        "Map the support and the strange places of each image into where.npz, and score them against any masks");
    command
        ->add_flag("--occlusion", options->prefersOcclusion,
                   "Map the support by covering each part in turn, which is far slower")
        ->needs(where);
    addPath(*command, "--save-fit", "FILE", options->fitFile, "Save the fit and its threshold, for --use-fit");
    addPath(*command, "--save-model", "FILE", options->modelFile,
            "Save the model with its learned classes, and its fit beside it");
    addPath(*command, "--save-labels", "FILE", options->labelsFile, "Save the labels as CSV, for --labels");
    addPath(*command, "--save-project", "FILE", options->projectFile, "Save the study as a project, for the window");
    options->study.addTo(*command);
    command->callback([options] { analyze(*options); });
}

}  // namespace beliefscope::app
