#include "app/commands.h"
#include "app/flags.h"
#include "core/base/files.h"
#include "core/discover/cluster_text.h"
#include "core/discover/examples.h"
#include "core/methods/catalogue.h"

namespace beliefscope::app {
namespace {

struct ClusterOptions {
    StudyOptions study;
    const ClusterExample* example = nullptr;
    fs::path matrix;
    std::string unknownUnder;
    std::string method;
    std::optional<int> clusters;
    std::vector<std::string> assignments;
    std::vector<std::string> mustLinks;
    std::vector<std::string> cannotLinks;
    fs::path newPoints;
    fs::path folder;
    bool printsJson = false;
};

ClusterSettings settingsOf(const ClusterOptions& options) {
    ClusterSettings settings = options.example != nullptr
                                   ? options.example->settings
                                   : ClusterSettings{.method = options.matrix.empty() ? "ecm" : "evclus"};
    if (!options.method.empty() && options.method != settings.method) settings = {options.method, settings.clusters};
    if (!options.clusters && options.example == nullptr)
        throw UsageError("say how many clusters to look for with --clusters C");
    settings.clusters = options.clusters.value_or(settings.clusters);
    settings.seed = options.study.flags().seed;
    for (Text assignment : options.assignments)
        assignValue(findClusterMethod(settings.method).parameters, assignment, settings.method, settings.parameters);
    return settings;
}

Collection open(const ClusterOptions& options, const Job& job) {
    if (options.example != nullptr || !options.matrix.empty()) {
        if (options.study.namesStudy() || !options.unknownUnder.empty())
            throw UsageError("--example and --dissimilarities are the data, so no study can be named with them");
        const StudySpec flags = options.study.flags();
        return options.example != nullptr ? options.example->open()
                                          : collectionOfMatrix(options.matrix, flags.labels, flags.table.classColumn);
    }
    Project project = options.study.project();
    if (options.unknownUnder.empty()) return openCollection(project.spec, job);
    if (options.unknownUnder != "study") project.settings.method = findMethod(options.unknownUnder).name;
    const auto study = openWithProgress(project);
    if (!study->hasOutputs())
        throw InputError("--unknown takes a model or its saved outputs, and this is a table of attributes");
    return collectionOfUnknown(analyse(study, project.settings, job), project.rejectShare, job);
}

/// Reads "ID,ID". An id may contain commas, so the text is split at the first comma that follows a known id.
Link linkFrom(Text pair, bool isMust, const Collection& collection) {
    std::size_t comma = pair.find(',');
    if (comma == std::string::npos)
        throw UsageError("a link is two ids with a comma between them, not \"" + pair + "\"");
    while (std::ranges::count(collection.ids, pair.substr(0, comma)) == 0 &&
           pair.find(',', comma + 1) != std::string::npos)
        comma = pair.find(',', comma + 1);
    return {collection.sampleNamed(pair.substr(0, comma)), collection.sampleNamed(pair.substr(comma + 1)), isMust};
}

void runCluster(const ClusterOptions& options) {
    ClusterSettings settings = settingsOf(options);
    const ProgressLine progress;
    const auto collection = std::make_shared<const Collection>(open(options, progress.job()));
    for (Text pair : options.mustLinks) settings.links.push_back(linkFrom(pair, true, *collection));
    for (Text pair : options.cannotLinks) settings.links.push_back(linkFrom(pair, false, *collection));
    std::optional<Collection> newPoints;
    if (!options.newPoints.empty()) newPoints = pointsToPlace(*collection, options.newPoints, progress.job());
    if (!options.folder.empty()) {
        for (const char* name : {"summary.json", "clusters.csv", "placed.csv"}) {
            requireNotOverwriting(collection->files, options.folder / name);
            if (newPoints) requireNotOverwriting(newPoints->files, options.folder / name);
        }
        makeFolder(options.folder);
    }

    const ClusterFindings findings = findClusters(collection, settings, progress.job());
    progress.wipe();
    printProblems(findings.warnings(), {});
    if (newPoints) {
        printProblems(newPoints->warnings, {});
        writeFile(options.folder / "placed.csv", partitionCsv(*newPoints, findings.placed(newPoints->objects.points)));
    }
    if (!options.folder.empty()) {
        writeFile(options.folder / "clusters.csv", partitionCsv(*collection, findings.partition()));
        writeFile(options.folder / "summary.json", clusterSummaryJson(findings));
    }
    print(options.printsJson ? clusterSummaryJson(findings) : clusterSummaryTable(findings));
}

std::string parameterHelp() {
    std::string help = "A parameter.";
    for (const ClusterMethod& method : clusterCatalogue())
        help += " For " + method.name + ": " + listInWords(namesOf(method.parameters), "or", method.parameters.size()) +
                ".";
    return help;
}

}  // namespace

void addClusterCommand(CLI::App& program) {
    const auto options = std::make_shared<ClusterOptions>();
    CLI::App& command = *program.add_subcommand(
        "cluster", "Find clusters in a table, a matrix of dissimilarities or a model's features");
    addFlag(command, "--method", "NAME", listInWords(namesOf(clusterCatalogue()), "or"),
            [options](Text name) { options->method = findClusterMethod(name).name; });
    command.add_option("--clusters", options->clusters, "How many to look for")->type_name("C");
    command.add_option("--set", options->assignments, parameterHelp())->type_name("NAME=VALUE");
    CLI::Option* matrix =
        addPath(command, "--dissimilarities", "FILE", options->matrix, "A square matrix, in place of --data");
    addFlag(command, "--example", "NAME", listInWords(namesOf(clusterExamples()), "or"), [options](Text name) {
        options->example = &findNamed(clusterExamples(), name, "example");
    })->excludes(matrix);
    command.add_flag(
        "--unknown{study}", options->unknownUnder,
        "Only the samples that the study calls unknown or rejects; --unknown=METHOD judges them by another method");
    command.add_option("--must-link", options->mustLinks, "Two samples of one cluster, for nn-evclus; may be repeated")
        ->type_name("ID,ID");
    command.add_option("--cannot-link", options->cannotLinks, "Two samples of different clusters")->type_name("ID,ID");
    CLI::Option* out = addPath(command, "--out", "DIR", options->folder, "Write summary.json and clusters.csv here");
    addPath(command, "--place", "TABLE", options->newPoints, "New rows, whose masses go to placed.csv")->needs(out);
    command.add_flag("--json", options->printsJson, "Print the summary as JSON");
    options->study.addWithoutMethod(command);
    command.callback([options] { runCluster(*options); });
}

}  // namespace beliefscope::app
