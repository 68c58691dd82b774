#include "app/study_options.h"

#include "app/commands.h"
#include "app/flags.h"
#include "core/methods/catalogue.h"
#include "core/project/drafts.h"
#include "core/project/saved_fit.h"
#include "core/run/demos.h"

namespace beliefscope::app {
namespace {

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
    addFlag(command, "--white", "N", "The value that counts as 1 in images of more than 8 bits, such as 4095",
            [&](Text text) { steps.white = parseWhite(text); });
}

void StudyOptions::addOptions(CLI::App& command, std::initializer_list<const char*> keys) {
    for (const char* key : keys) options_[key] = addStudyFlag(command, flags_, key);
}

bool StudyOptions::isGiven(const std::string& key) const {
    return options_.contains(key) && !options_.at(key)->empty();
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
            [this](Text name) { flags_.demo = findDemo(name).name; });
    command.add_flag("--corrected", usesCorrections_,
                     "Use the project's corrected labels and its classes, as the window does");
    command.add_flag("--unsaved", usesDraft_, "Also use the tags and labels that the window has not saved yet");
    addOptions(command, {"loss"});
    addFiles(command);
    command.option_defaults()->group("Method");
    addFlag(command, "--reject", "SHARE", "Reject this share of the data, the most uncertain first",
            [this](Text text) { rejectShare_ = parseShare(text); });
    addOptions(command, {"seed"});
    command.option_defaults()->group("Running");
    addOptions(command, {"device", "half", "cache"});
    command.add_flag("--trust-model", trustsModel_, "Load a project's model though you have not opened it before");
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
    const auto before = std::ssize(command.get_options());
    addOptions(command, {"data"});
    const StudyOption model = optionOf(flags_, "model");
    command.add_option(model.flag, models_, model.help + ". Repeat it for an ensemble")
        ->type_name(model.typeName)
        ->allow_extra_args(false)
        ->check([](Text text) { return text.empty() ? "the path is empty" : ""; });
    addOptions(command, {"reference", "ood", "classes", "labels", "reference_labels", "groups", "folder_order",
                         "model_output", "class_column", "table_kind", "backbone", "folder_labels"});
    addPreprocessingFlags(command, flags_.preprocessing);
    addOptions(command, {"exif"});
    const std::vector<CLI::Option*> options = command.get_options();
    fileOptions_.assign(options.begin() + before, options.end());
}

void StudyOptions::addMethod(CLI::App& command) {
    command.option_defaults()->group("Method");
    addFlag(command, "--method", "NAME", alternatives(methodCatalogue()),
            [this](Text name) { method_ = findMethod(name).name; });
    addFlag(command, "--rule", "NAME", alternatives(ruleCatalogue()),
            [this](Text name) { rule_ = findRule(name).name; });
    std::vector<std::string> parameters;
    listParameters(methodCatalogue(), "", parameters);
    listParameters(ruleCatalogue(), "rule.", parameters);
    command.add_option("--set", assignments_, "A parameter: " + listInWords(parameters, "or", parameters.size()))
        ->type_name("NAME=VALUE");
    command
        .add_option("--goal", goals_,
                    "errors=0.01 among accepted samples, coverage=0.99, or escapes=0.05 of the defects; it takes a "
                    "labelled reference set")
        ->type_name("NAME=SHARE");
    command.add_flag("--by-class", isByClass_, "Keep α and the goals of errors and coverage within each class");
    command.add_option("--pass", passClasses_, "A class that may ship; all others are defects. Repeat it for several")
        ->type_name("CLASS")
        ->allow_extra_args(false);
    command.add_flag("--count-repeats", countsRepeats_,
                     "Count each repeat shot in the reference set as a sample of its own");
    addOptions(command, {"fit", "evidence", "attack"});
}

void StudyOptions::layOver(Project& project) const {
    StudySpec given = flags_;
    for (const StudyOption& option : optionsOf(given)) {
        if (isGiven(option.key)) optionOf(project.spec, option.key).copyFrom(option);
    }
    if (!models_.empty()) {
        project.spec.model = models_.front();
        project.spec.moreModels.assign(models_.begin() + 1, models_.end());
    }
    if (trustsModel_ || !models_.empty()) project.spec.trust = Trust::Given;
    project.spec.preprocessing = flags_.preprocessing.orElse(project.spec.preprocessing);
    project.settings.method = method_.value_or(project.settings.method);
    project.settings.rule = rule_.value_or(project.settings.rule);
    project.rejectShare = rejectShare_.value_or(project.rejectShare);
}

void StudyOptions::assignSettings(Project& project) const {
    if (isByClass_) project.settings.isByClass = true;
    if (countsRepeats_) project.settings.groupsRepeats = false;
    if (!passClasses_.empty()) {
        project.settings.passClasses = passClasses_;
        project.settings.passThreshold.reset();
    }
    for (Text goal : goals_) project.settings.assignGoal(goal);
    if (project.settings.escapeGoal > 0 && project.settings.passClasses.empty())
        throw UsageError("--goal escapes needs --pass, to name the classes that may ship");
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
    if (isGiven("loss") && (spec.demo.empty() || !findDemo(spec.demo).trains))
        throw UsageError("--loss is for a demo that trains its network, such as four-class");
    if (!spec.referenceLabels.empty() && spec.reference.empty())
        throw UsageError("--reference-labels needs --reference");
}

Project StudyOptions::over(Project project) const {
    if (!projectFile_.empty() || !flags_.demo.empty() || !std::ranges::all_of(fileOptions_, &CLI::Option::empty))
        throw UsageError("the playground and lessons bring their own data, so no study can be named with them");
    layOver(project);
    project.spec.fit.clear();
    assignSettings(project);
    return project;
}

bool StudyOptions::namesStudy() const {
    return !projectFile_.empty() || !flags_.demo.empty() || !models_.empty() || !flags_.data.empty();
}

Project StudyOptions::project() const {
    if (!projectFile_.empty() && !flags_.demo.empty()) throw UsageError("--demo cannot be used with a project");
    Project project = projectFile_.empty()
                          ? Project{.spec = {.demo = flags_.demo}, .settings = initialSettings({.demo = flags_.demo})}
                          : readProject(projectFile_);
    StudySpec saved = project.spec;
    if (isGiven("fit")) useSavedFit(project, flags_.fit);
    if (std::ranges::any_of(goals_, [](Text goal) { return goal.starts_with("errors"); })) project.rejectShare = 0;
    const double shareBefore = project.rejectShare;
    layOver(project);
    if (project.spec.reference != saved.reference && isGiven("fit"))
        throw UsageError("--use-fit takes the place of --reference");
    // What the flags name is kept, even if the project names it too.
    if (isGiven("fit")) saved.fit.clear();
    if (!models_.empty()) saved.moreModels.clear();
    printProblems(dropOutdated(project.spec, saved), {});
    // Data that has moved has most likely taken the other files along.
    if (!saved.data.empty() && project.spec.data != saved.data) relocate(project.spec, saved.data, project.spec.data);
    if (project.spec.demo.empty() && project.spec.model.empty())
        project.spec.classifiesTable = !findMethod(project.settings.method).needs.logits;
    if (usesDraft_) applyChanges(project.marks, unsavedChanges(project));
    project.showsGivenLabels = !usesCorrections_;
    requireCoherence(project);
    assignSettings(project);
    if (project.rejectShare != shareBefore && !goals_.empty() && project.settings.errorGoal > 0)
        throw UsageError("--reject and --goal errors both set the threshold; give one of them");
    return project;
}

}  // namespace beliefscope::app
