#include "app/study_options.h"

#include "app/flags.h"
#include "core/belief/rules.h"
#include "core/methods/catalogue.h"
#include "core/network/device.h"
#include "core/study/demos.h"

namespace beliefscope::app {
namespace {

using Text = const std::string&;

template <class Entry>
std::string alternatives(const std::vector<Entry>& catalogue) {
    return listInWords(namesOf(catalogue), "or", catalogue.size());
}

std::filesystem::path pathFrom(Text text) {
    if (text.empty()) throw UsageError("the path is empty");
    return text;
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

}  // namespace

void StudyOptions::addTo(CLI::App& command) {
    command.option_defaults()->group("Study");
    addFlag(command, "--demo", "NAME", alternatives(demoCatalogue()),
            [this](Text name) { spec_.demo = findDemo(name).name; });
    lossOption_ =
        addChoice<Loss>(command, "--loss", spec_.demoLoss,
                        {{"cross-entropy", Loss::CrossEntropy}, {"contrastive-center", Loss::ContrastiveCenter}},
                        "What the four-class demo trains with");
    const std::size_t before = command.get_options().size();
    addFiles(command);
    addPreprocessing(command);
    const std::vector<CLI::Option*> options = command.get_options();
    fileOptions_.assign(options.begin() + static_cast<std::ptrdiff_t>(before), options.end());
    addMethod(command);
    command.option_defaults()->group("Options");
}

void StudyOptions::addFiles(CLI::App& command) {
    const auto addPath = [&](Text name, Text typeName, std::filesystem::path& target, Text help) {
        addFlag(command, name, typeName, help, [&target](Text text) { target = pathFrom(text); });
    };
    addPath("--data", "PATH", spec_.data, "The samples to examine: a folder of images, or an .npz of saved outputs");
    addPath("--model", "FILE", spec_.model, "A TorchScript model; saved outputs need none");
    addPath("--reference", "PATH", spec_.reference, "Ordinary samples that the model was not trained on, to fit on");
    command.add_option("--ood", spec_.outOfDomain, "Samples of none of the classes; may be repeated")
        ->type_name("PATH");
    addPath("--classes", "FILE", spec_.classes, "Class names, one a line, in the model's order");
}

void StudyOptions::addPreprocessing(CLI::App& command) {
    command.option_defaults()->group("Preprocessing");
    Preprocessing& steps = spec_.preprocessing;
    addFlag(command, "--size", "N|HxW", "The model's input size", [&](Text text) { steps.size = parseSize(text); });
    addFlag(command, "--resize", "N", "The short side before the crop; by default --size",
            [&](Text text) { steps.resize = parseSide(text); });
    addChoice<Fit>(command, "--fit", steps.fit, {{"crop", Fit::Crop}, {"squash", Fit::Squash}},
                   "For images of another shape");
    addChoice<Interpolation>(command, "--interpolation", steps.interpolation,
                             {{"bilinear", Interpolation::Bilinear}, {"bicubic", Interpolation::Bicubic}},
                             "For resizing");
    addFlag(command, "--mean", "a,b,c", "Taken from pixels that run from 0 to 1",
            [&](Text text) { steps.mean = parseMean(text); });
    addFlag(command, "--std", "a,b,c", "What they are then divided by",
            [&](Text text) { steps.deviation = parseDeviation(text); });
}

void StudyOptions::addMethod(CLI::App& command) {
    command.option_defaults()->group("Method");
    addFlag(command, "--method", "NAME", alternatives(methodCatalogue()),
            [this](Text name) { method_ = findMethod(name).name; });
    addFlag(command, "--rule", "NAME", alternatives(ruleCatalogue()),
            [this](Text name) { rule_ = findRule(name).name; });
    std::vector<std::string> parameters;
    for (const Method& method : methodCatalogue()) {
        for (const Parameter& parameter : method.parameters)
            parameters.push_back(parameter.name + " (" + method.name + ")");
    }
    command.add_option("--set", assignments_, "A parameter: " + listInWords(parameters, "or", parameters.size()))
        ->type_name("NAME=VALUE");
    addFlag(command, "--reject", "SHARE", "Reject this share of the data, the most doubtful first",
            [this](Text text) { rejectShare_ = parseShare(text); });
    addFlag(command, "--device", "auto|cpu|cuda[:N]", "Where the network runs", [this](Text name) {
        checkDeviceName(name);
        spec_.device = name;
    });
    addFlag(command, "--seed", "N", "For splits, and the four-class demo",
            [this](Text text) { spec_.seed = parseSeed(text); });
}

StudySpec StudyOptions::spec() const {
    if (spec_.demo.empty() && spec_.data.empty()) throw UsageError("name a study with --data PATH or --demo NAME");
    for (const CLI::Option* option : fileOptions_) {
        if (!spec_.demo.empty() && !option->empty())
            throw UsageError(option->get_name() + " cannot be used with --demo");
    }
    if (!lossOption_->empty() && (spec_.demo.empty() || !findDemo(spec_.demo).trains)) {
        throw UsageError("--loss is for a demo that trains its network, such as four-class");
    }
    return spec_;
}

Settings StudyOptions::settings() const {
    Settings settings = initialSettings(spec_);
    if (!method_.empty()) settings.method = method_;
    if (!rule_.empty()) settings.rule = rule_;
    for (const std::string& assignment : assignments_) settings.assign(assignment);
    return settings;
}

}  // namespace beliefscope::app
