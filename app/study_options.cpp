#include "app/study_options.h"

#include "app/flags.h"
#include "core/belief/rules.h"
#include "core/inference/torch/gpu.h"
#include "core/methods/catalogue.h"
#include "core/project/drafts.h"
#include "core/project/saved_fit.h"
#include "core/run/demos.h"

namespace beliefscope::app {
namespace fs = std::filesystem;
namespace {

using Text = const std::string&;

template <class Entry>
std::string alternatives(const std::vector<Entry>& catalogue) {
    return listInWords(namesOf(catalogue), "or", catalogue.size());
}

template <class Entry>
void listParameters(const std::vector<Entry>& catalogue, Text prefix, std::vector<std::string>& list) {
    for (const Entry& entry : catalogue) {
        for (const Parameter& parameter : entry.parameters)
            list.push_back(prefix + parameter.name + " (" + entry.name + ")");
    }
}

double parseShare(Text text) {
    const auto share = parseNumber<double>(text);
    if (share && *share >= 0 && *share <= 1) return *share;
    throw UsageError("the share must be from 0 to 1, such as 0.1, not \"" + text + "\"");
}

std::uint64_t parseSeed(Text text) {
    if (const auto seed = parseNumber<std::uint64_t>(text)) return *seed;
    throw UsageError("the seed must be a whole number from 0, not \"" + text + "\"");
}

int parseOutput(Text text) {
    if (const auto output = parseNumber<int>(text); output > 0) return *output;
    throw UsageError("the output must be a whole number from 1, not \"" + text + "\"");
}

}  // namespace

void addPreprocessingFlags(CLI::App& command, Preprocessing& steps) {
    command.option_defaults()->group("Preprocessing");
    addFlag(command, "--size", "N|HxW", "The model's input size", [&](Text text) { steps.size = parseSize(text); });
    addFlag(command, "--resize", "N", "The short side before the crop; by default --size",
            [&](Text text) { steps.resize = parseSide(text); });
    addChoice<Fit>(command, "--fit", steps.fit, "For images of another shape");
    addChoice<Interpolation>(command, "--interpolation", steps.interpolation,

                             "For resizing");
    addFlag(command, "--mean", "a,b,c", "Taken from pixels that run from 0 to 1",
            [&](Text text) { steps.mean = parseMean(text); });
    addFlag(command, "--std", "a,b,c", "What they are then divided by",
            [&](Text text) { steps.deviation = parseDeviation(text); });
}

CLI::Option* StudyOptions::add(CLI::App& command, Text name, Text typeName, Text help,
                               const std::function<Edit(Text)>& read) {
    return addFlag(command, name, typeName, help, [this, read](Text text) { edits_.push_back(read(text)); });
}

template <class Value>
CLI::Option* StudyOptions::addField(CLI::App& command, Text name, Text typeName, Text help, Value StudySpec::*field,
                                    std::function<Value(Text)> parse) {
    return add(command, name, typeName, help, [field, parse = std::move(parse)](Text text) {
        return [field, value = parse(text)](Project& project) { project.spec.*field = value; };
    });
}

void StudyOptions::addTo(CLI::App& command) {
    addWithoutMethod(command);
    addMethod(command);
    command.option_defaults()->group("Options");
}

void StudyOptions::addWithoutMethod(CLI::App& command) {
    command.option_defaults()->group("Study");
    addFlag(command, "--project", "FILE", "A saved project; other flags replace what it says",
            [this](Text text) { projectFile_ = pathFrom(text); });
    addFlag(command, "--demo", "NAME", alternatives(demoCatalogue()),
            [this](Text name) { demo_ = findDemo(name).name; });
    lossOption_ =
        addField<Loss>(command, "--loss", std::string(kSoftmaxLossNames), "What the four-class demo trains with",
                       &StudySpec::demoLoss, [](Text text) { return parseWord<Loss>(text, kSoftmaxLossNames); });
    const std::size_t before = command.get_options().size();
    addFiles(command);
    addTables(command);
    addPreprocessingFlags(command, preprocessing_);
    command.add_flag_callback(
        "--no-exif", [this] { edits_.emplace_back([](Project& project) { project.spec.followsExif = false; }); },
        "Leave photographs unturned, as torchvision does");
    const std::vector<CLI::Option*> options = command.get_options();
    fileOptions_.assign(options.begin() + static_cast<std::ptrdiff_t>(before), options.end());
    addSampling(command);
    addRunning(command);
    command.option_defaults()->group("Options");
}

void StudyOptions::addPositionalProject(CLI::App& command) {
    addFlag(command, "PROJECT", "FILE", "The same as --project", [this](Text text) {
        if (!text.ends_with(kProjectEnding))
            throw UsageError("\"" + text +
                             "\" is neither a command nor a .beliefscope project; data is named with --data");
        projectFile_ = text;
    })->excludes("--project");
}

void StudyOptions::addFiles(CLI::App& command) {
    const auto addFile = [&](Text name, Text typeName, fs::path StudySpec::*field, Text help) {
        addField<fs::path>(command, name, typeName, help, field, pathFrom);
    };
    addFile("--data", "PATH", &StudySpec::data,
            "The samples to examine: a folder of images, saved outputs, a table or an IDX file");
    command.add_option("--model", models_, "A TorchScript model; saved outputs need none. Repeat it for an ensemble")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->check([](Text text) { return text.empty() ? "the path is empty" : ""; });
    addFile("--reference", "PATH", &StudySpec::reference,
            "Ordinary samples that the model was not trained on, to fit on");
    command.add_option("--ood", outOfDomain_, "Samples of none of the classes; may be repeated")->type_name("PATH");
    addFile("--classes", "FILE", &StudySpec::classes, "Class names in the model's order: one a line, or JSON");
    addFile("--labels", "FILE", &StudySpec::labels, "The data's labels; a table's further columns become filters");
    addFile("--reference-labels", "FILE", &StudySpec::referenceLabels, "The same for the reference set");
    addField<NameOrder>(command, "--folder-order", std::string(kNames<NameOrder>),
                        "How folders are numbered where nothing names the classes", &StudySpec::nameOrder,
                        [](Text text) { return parseWord<NameOrder>(text); });
    addField<int>(command, "--model-output", "N", "Which output is the logits, where several could be",
                  &StudySpec::modelOutput, parseOutput);
}

void StudyOptions::addTables(CLI::App& command) {
    add(command, "--class-column", "NAME|N", "A table's classes: a header, a position from 1, last or none",
        [](Text text) { return [text](Project& project) { project.spec.table.classColumn = text; }; });
    add(command, "--table-kind", "logits|attributes", "What a table's numbers are, where that is unclear",
        [](Text text) {
            const TableKind kind = parseWord<TableKind>(text);
            return [kind](Project& project) { project.spec.table.kind = kind; };
        });
}

void StudyOptions::addMethod(CLI::App& command) {
    command.option_defaults()->group("Method");
    add(command, "--method", "NAME", alternatives(methodCatalogue()),
        [](Text text) { return [name = findMethod(text).name](Project& project) { project.settings.method = name; }; });
    add(command, "--rule", "NAME", alternatives(ruleCatalogue()),
        [](Text text) { return [name = findRule(text).name](Project& project) { project.settings.rule = name; }; });
    std::vector<std::string> parameters;
    listParameters(methodCatalogue(), "", parameters);
    listParameters(ruleCatalogue(), "rule.", parameters);
    command.add_option("--set", assignments_, "A parameter: " + listInWords(parameters, "or", parameters.size()))
        ->type_name("NAME=VALUE");
    command
        .add_option("--goal", goals_,
                    "errors=0.01 among accepted samples, or coverage=0.99; it takes a labelled reference set")
        ->type_name("NAME=SHARE");
    addPath(command, "--use-fit", "FILE", fitFile_,
            "A saved fit, in place of the reference set and the method's flags");
    command.add_flag_callback(
        "--evidence", [this] { edits_.emplace_back([](Project& project) { project.spec.givesEvidence = true; }); },
        "The outputs are amounts of evidence, for edl and slue");
    addField<double>(command, "--attack", "EPSILON", "Replace the data by its FGSM attack, as a share of white",
                     &StudySpec::attack, parseShare);
}

void StudyOptions::addSampling(CLI::App& command) {
    command.option_defaults()->group("Method");
    add(command, "--reject", "SHARE", "Reject this share of the data, the most uncertain first",
        [](Text text) { return [share = parseShare(text)](Project& project) { project.rejectShare = share; }; });
    addField<std::uint64_t>(command, "--seed", "N", "For splits, starts, and the four-class demo", &StudySpec::seed,
                            parseSeed);
}

void StudyOptions::addRunning(CLI::App& command) {
    command.option_defaults()->group("Running");
    addField<Device>(command, "--device", "auto|cpu|cuda[:N]", "Where the network runs", &StudySpec::device,
                     Device::parse);
    command.add_flag_callback(
        "--half", [this] { edits_.emplace_back([](Project& project) { project.spec.prefersHalf = true; }); },
        "Run the network on images in half precision: faster, and a little less exact");
    command.add_flag_callback(
        "--no-cache", [this] { edits_.emplace_back([](Project& project) { project.spec.usesCache = false; }); },
        "Run the network on every image, and store nothing");
    command.add_flag_callback(
        "--trust-model", [this] { edits_.emplace_back([](Project& project) { project.spec.trust = Trust::Given; }); },
        "Load a project's model though you have not opened it before");
}

void StudyOptions::assignSettings(Project& project) const {
    for (Text goal : goals_) project.settings.assignGoal(goal);
    for (Text assignment : assignments_) project.settings.assign(assignment);
}

void StudyOptions::requireCoherence(const Project& project) const {
    const StudySpec& spec = project.spec;
    if (spec.demo.empty() && spec.data.empty())
        throw UsageError("name a study with --data PATH, --project FILE or --demo NAME");
    for (const CLI::Option* option : fileOptions_) {
        if (!spec.demo.empty() && !option->empty())
            throw UsageError(option->get_name() + " cannot be used with a demo");
    }
    if (!lossOption_->empty() && (spec.demo.empty() || !findDemo(spec.demo).trains))
        throw UsageError("--loss is for a demo that trains its network, such as four-class");
    if (!spec.referenceLabels.empty() && spec.reference.empty())
        throw UsageError("--reference-labels needs --reference");
}

Project StudyOptions::over(Project project) const {
    const auto isGiven = [](const CLI::Option* option) { return !option->empty(); };
    if (!projectFile_.empty() || !demo_.empty() || std::ranges::any_of(fileOptions_, isGiven))
        throw UsageError("the playground and lessons bring their own data, so no study can be named with them");
    for (const Edit& edit : edits_) edit(project);
    assignSettings(project);
    return project;
}

Project StudyOptions::flagsAlone() const {
    Project project;
    for (const Edit& edit : edits_) edit(project);
    return project;
}

bool StudyOptions::namesStudy() const {
    return !projectFile_.empty() || !demo_.empty() || !models_.empty() || !flagsAlone().spec.data.empty();
}

Project StudyOptions::project() const {
    if (!projectFile_.empty() && !demo_.empty()) throw UsageError("--demo cannot be used with a project");
    Project project = projectFile_.empty()
                          ? Project{.spec = {.demo = demo_}, .settings = initialSettings({.demo = demo_})}
                          : readProject(projectFile_);
    const StudySpec saved = project.spec;
    if (!fitFile_.empty()) useSavedFit(project, fitFile_);
    if (std::ranges::any_of(goals_, [](Text goal) { return goal.starts_with("errors"); })) project.rejectShare = 0;
    const double shareBefore = project.rejectShare;
    for (const Edit& edit : edits_) edit(project);
    if (!models_.empty()) {
        project.spec.model = models_.front();
        project.spec.moreModels.assign(models_.begin() + 1, models_.end());
        project.spec.trust = Trust::Given;
    }
    if (project.spec.reference != saved.reference && !fitFile_.empty())
        throw UsageError("--use-fit takes the place of --reference");
    if (project.spec.reference != saved.reference) project.spec.fit.clear();
    if (!outOfDomain_.empty()) project.spec.outOfDomain = outOfDomain_;
    if (project.spec.reference != saved.reference) project.spec.referenceSamples.clear();
    // Data that has moved has most likely taken the other files along.
    if (!saved.data.empty() && project.spec.data != saved.data) relocate(project.spec, saved.data, project.spec.data);
    project.spec.preprocessing = preprocessing_.orElse(project.spec.preprocessing);
    if (project.spec.demo.empty() && project.spec.model.empty())
        project.spec.classifiesTable = !findMethod(project.settings.method).needs.logits;
    requireCoherence(project);
    assignSettings(project);
    if (project.rejectShare != shareBefore && !goals_.empty() && project.settings.errorGoal > 0)
        throw UsageError("--reject and --goal errors both set the threshold; give one of them");
    return project;
}

}  // namespace beliefscope::app
