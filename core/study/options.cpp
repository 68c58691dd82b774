#include "core/study/options.h"

namespace beliefscope {
namespace {

using Text = const std::string&;

template <class Number>
Number wholeNumberFrom(Text text, Number least) {
    if (const auto number = parseNumber<Number>(text); number >= least) return *number;
    throw UsageError("it must be a whole number from " + std::to_string(least) + ", not \"" + text + '"');
}

/// Reads a flag's text into an option of each type.
struct OptionReader {
    Text text;
    Text flag;

    void operator()(fs::path* path) const { *path = pathFrom(text); }
    void operator()(std::vector<fs::path>* paths) const { paths->push_back(pathFrom(text)); }
    void operator()(std::string* word) const { *word = text; }
    void operator()(std::vector<std::string>* words) const { words->push_back(text); }
    void operator()(bool* isOn) const { *isOn = !flag.starts_with("--no-"); }
    void operator()(int* position) const { *position = wholeNumberFrom(text, 1); }
    void operator()(std::uint64_t* seed) const { *seed = wholeNumberFrom<std::uint64_t>(text, 0); }
    void operator()(double* share) const { *share = parseShare(text); }
    void operator()(Device* device) const { *device = Device::parse(text); }
    void operator()(Loss* loss) const { *loss = parseWord<Loss>(text, kSoftmaxLossNames); }
    void operator()(NameOrder* order) const { *order = parseWord<NameOrder>(text); }
    void operator()(std::optional<TableKind>* kind) const { *kind = parseWord<TableKind>(text); }
};

}  // namespace

std::vector<StudyOption> optionsOf(StudySpec& spec) {
    return {
        {"model", &spec.model, "--model", "FILE", "Model",
         "An ONNX or TorchScript model, your own or imported. Saved outputs need none"},
        {"data", &spec.data, "--data", "PATH", "Data",
         "The samples to examine: a folder of images, saved outputs (.npz or .npy), a table or an IDX file"},
        {"reference", &spec.reference, "--reference", "PATH", "Reference set",
         "Ordinary samples that the model was not trained on. The method learns from them what ordinary looks like"},
        {"classes", &spec.classes, "--classes", "FILE", "Class names",
         "Class names in the model's order, one a line or as JSON. By default they come from the model or the folders"},
        {"labels", &spec.labels, "--labels", "FILE", "Labels",
         "The data's labels, as a table of file names and labels or as a list. Further columns become filters"},
        {"reference_labels", &spec.referenceLabels, "--reference-labels", "FILE", "Its labels",
         "The reference set's labels, in the same form as the data's"},
        {"groups", &spec.groups, "--groups", "FILE", "Class groups",
         "A table of each class and its group, for maps of many classes. By default they come from WordNet, the "
         "folders or the model"},
        {"fit",
         &spec.fit,
         "--use-fit",
         "FILE",
         {},
         "A saved fit, in place of the reference set and the method's flags"},
        {"more_models", &spec.moreModels},
        {"ood", &spec.outOfDomain, "--ood", "PATH", "Out-of-domain",
         "Samples of none of the model's classes, to measure how well they are found. There may be several sets"},
        {"added", &spec.added},
        {"reference_samples", &spec.referenceSamples},
        {"training_samples", &spec.trainingSamples},
        {"backbone",
         &spec.isBackbone,
         "--as-backbone",
         {},
         "Use only its features, and learn my classes",
         "Use only the model's features, and learn the classes from the labels"},
        {"folder_labels",
         &spec.takesLabelsFromFolders,
         "--no-folder-labels",
         {},
         "Subfolders name the classes",
         "Subfolders name their images' classes by default. Without that, the images have no labels"},
        {"loss", &spec.demoLoss, "--loss", std::string(kSoftmaxLossNames), {}, "What the four-class demo trains with"},
        {"folder_order",
         &spec.nameOrder,
         "--folder-order",
         std::string(kNames<NameOrder>),
         {},
         "How folders are numbered if nothing names the classes"},
        {"model_output",
         &spec.modelOutput,
         "--model-output",
         "N",
         {},
         "Which of the model's outputs is the logits, if several could be"},
        {"class_column",
         &spec.table.classColumn,
         "--class-column",
         "NAME|N",
         {},
         "A table's column of classes: a header, a position from 1, last or none"},
        {"table_kind",
         &spec.table.kind,
         "--table-kind",
         std::string(kNames<TableKind>),
         {},
         "What a table's numbers are, if that is unclear"},
        {"classify_table", &spec.classifiesTable},
        {"exif",
         &spec.followsExif,
         "--no-exif",
         {},
         "Turn photographs upright by their EXIF data",
         "Photographs are turned upright by default. Without that, the network gets what torchvision gave it"},
        {"evidence",
         &spec.givesEvidence,
         "--evidence",
         {},
         {},
         "The outputs are amounts of evidence, for edl and slue"},
        {"attack", &spec.attack, "--attack", "EPSILON", {}, "Replace the data by its FGSM attack, as a share of white"},
        {"seed", &spec.seed, "--seed", "N", {}, "The seed of random splits and starts, and of the four-class demo"},
        {"half",
         &spec.prefersHalf,
         "--half",
         {},
         "Half precision",
         "Run images in half precision. It is a little less exact, and faster on a GPU or a CPU with bfloat16"},
        {"device", &spec.device, "--device", "auto|cpu|cuda[:N]", "Run on", "Where the network runs", false},
        {"cache", &spec.usesCache, "--no-cache", {}, {}, "Run the network on every image, and store nothing", false},
    };
}

StudyOption optionOf(StudySpec& spec, std::string_view key) {
    const std::vector<StudyOption> options = optionsOf(spec);
    return options.at(std::ranges::find(options, key, &StudyOption::key) - options.begin());
}

void StudyOption::assign(const std::string& text) const {
    std::visit(OptionReader{text, flag}, value);
}

void StudyOption::copyFrom(const StudyOption& other) const {
    std::visit([&](auto* own) { *own = *std::get<decltype(own)>(other.value); }, value);
}

std::vector<fs::path*> pathsOf(StudySpec& spec) {
    std::vector<fs::path*> paths;
    for (const StudyOption& option : optionsOf(spec)) {
        if (const auto* one = std::get_if<fs::path*>(&option.value)) paths.push_back(*one);
        if (const auto* several = std::get_if<std::vector<fs::path>*>(&option.value)) {
            for (fs::path& path : **several) paths.push_back(&path);
        }
    }
    std::erase_if(paths, [](const fs::path* path) { return path->empty(); });
    return paths;
}

void requireNoSource(const fs::path& file, StudySpec spec) {
    if (isFolder(file)) throw InputError(file, "this is a folder; name a file to write");
    for (const fs::path* source : pathsOf(spec)) {
        if (isSameFile(*source, file))
            throw InputError(file, "this file is read as input, so it is not replaced; choose another name");
    }
}

fs::path pathFrom(const std::string& text) {
    if (text.empty()) throw UsageError("the path is empty");
    return text;
}

double parseShare(const std::string& text) {
    const auto share = parseNumber<double>(text);
    if (share && *share >= 0 && *share <= 1) return *share;
    throw UsageError("the share must be from 0 to 1, such as 0.1, not \"" + text + "\"");
}

}  // namespace beliefscope
