#include "app/commands.h"
#include "app/flags.h"
#include "core/base/files.h"
#include "core/fuse/fusion_text.h"

namespace beliefscope::app {
namespace {

struct FuseOptions {
    bool isDemo = false;
    PanelFiles files;
    std::vector<fs::path> savedOutputs;
    std::vector<std::string> assignments;
    bool compares = false;
    bool fineTunes = false;
    std::string sample;
    fs::path folder;
    bool printsJson = false;
};

PanelSpec specOf(const FuseOptions& options) {
    if (options.isDemo) return {.isDemo = true, .frameFile = options.files.frameFile};
    PanelFiles files = options.files;
    if (files.members.empty()) files.members = options.savedOutputs;
    if (files.members.empty())
        throw UsageError(
            "name the models with --model FILE, their saved outputs with --outputs FILE, or --demo fashion");
    return files.spec();
}

void runFuse(const FuseOptions& options) {
    FusionSettings settings;
    for (Text assignment : options.assignments)
        assignValue(fusionParameters(), assignment, "the fusion", settings.parameters);
    const ProgressLine progress;
    const auto panel = std::make_shared<const Panel>(openPanel(specOf(options), progress.job()));
    settings.refinements = panel->refinements;
    const auto sample = options.sample.empty() ? std::nullopt : std::optional(panel->sampleNamed(options.sample));
    if (!options.folder.empty()) {
        for (const char* name : {"summary.json", "fused.csv"})
            requireNotOverwriting(panel->files, options.folder / name);
        makeFolder(options.folder);
    }

    const Fusion fusion = fuse(panel, settings, progress.job());
    const auto scores = options.compares || options.fineTunes
                            ? compareStrategies(fusion, options.fineTunes, progress.job())
                            : std::vector<StrategyScore>();
    progress.wipe();
    printProblems(fusion.warnings, {});
    if (!options.folder.empty()) {
        writeFile(options.folder / "fused.csv", fusionCsv(fusion));
        writeFile(options.folder / "summary.json", fusionSummaryJson(fusion, scores, sample));
    }
    print(options.printsJson ? fusionSummaryJson(fusion, scores, sample) : fusionSummaryTable(fusion, scores, sample));
}

void addPanelFlags(CLI::App& command, FuseOptions& options) {
    PanelFiles& files = options.files;
    const auto addList = [&](Text name, std::vector<fs::path>& list, Text help) {
        return command.add_option(name, list, help)->type_name("FILE");
    };
    command.option_defaults()->group("Models");
    CLI::Option* models = addList("--model", files.members, "An ONNX or TorchScript model; repeat it for each");
    CLI::Option* data = addStudyFlag(command, files.common, "data", "The samples that they all run on")->needs(models);
    models->needs(data);
    addStudyFlag(command, files.common, "reference", "Labelled samples to fit and fine-tune on")->needs(models);
    CLI::Option* outputs =
        addList("--outputs", options.savedOutputs, "A model's saved outputs, in place of --model; repeat it for each")
            ->excludes(models);
    addList("--reference-outputs", files.savedReferences, "Those for the reference set, in the same order")
        ->needs(outputs);
    addList("--classes", files.classes, "A model's class names, where its own files have none; repeat it for each");
    addStudyFlag(command, files.common, "labels",
                 "The data's labels: names of any model's classes, or of fine classes");
    addStudyFlag(command, files.common, "reference_labels");
    addFlag(command, "--demo", "fashion", "A coarse and two fine classifiers of clothes", [&options](Text name) {
        options.isDemo = parseWord<int>(name, "fashion") == 0;
    })->excludes(models, outputs);
    addPreprocessingFlags(command, files.common.preprocessing);
    command.option_defaults()->group("Running");
    for (const char* key : {"device", "cache"}) addStudyFlag(command, files.common, key);
}

}  // namespace

void addFuseCommand(CLI::App& program) {
    const auto options = std::make_shared<FuseOptions>();
    CLI::App& command = *program.add_subcommand("fuse", "Combine models that have different classes");
    addPath(command, "--frame", "FILE", options->files.frameFile,
            "A table model,class,fine of what each class is made of");
    command.add_option("--set", options->assignments, "masses=automatic|softmax, or discount=SHARE")
        ->type_name("NAME=VALUE");
    command.add_flag("--compare", options->compares, "Score mass fusion beside PMF, BF, PFC and EFC");
    command.add_flag("--fine-tune", options->fineTunes,
                     "Compare, and also train the last layers together through the fusion");
    command.add_option("--sample", options->sample, "Print this sample's result too")->type_name("ID");
    addPath(command, "--out", "DIR", options->folder, "Write summary.json and fused.csv here");
    command.add_flag("--json", options->printsJson, "Print the summary as JSON");
    addPanelFlags(command, *options);
    command.callback([options] { runFuse(*options); });
}

}  // namespace beliefscope::app
