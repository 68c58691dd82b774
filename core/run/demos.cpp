#include "core/run/demos.h"

#include <cmath>
#include <random>

#include "core/base/folders.h"
#include "core/base/named.h"
#include "core/inference/torch/mlp.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/io/arrays/npz.h"
#include "core/learn/four_class.h"

namespace beliefscope {
namespace {

SetSource pointSet(std::string name, Role role, const LabelledPoints& drawn, const Classifier& network) {
    SetSource set{.name = std::move(name), .role = role, .outputs = network.run(drawn.points), .labels = drawn.labels};
    set.numberSamples(drawn.labels.size());
    return set;
}

Study openFourClass(const StudySpec& spec, const Job& job, const PartialStudyHandler& /*onPartial*/) {
    if (!spec.fit.empty())
        throw InputError(spec.fit, "this demo trains a network of its own, so it takes no saved fit");
    const std::uint64_t seed = kFourClassSeed + spec.seed;
    const LabelledPoints training = drawFourClass(2 * seed);
    const LabelledPoints test = drawFourClass(2 * seed + 1);
    const MlpOptions options{.loss = spec.demoLoss, .seed = seed};
    MlpTrainer trainer(2, 4, options);
    trainer.train(training.points, training.labels, options.steps, job);
    const auto network =
        loadTorchScript(trainer.torchScript(), "the four-class network", {.inputShapes = {{2}}, .device = spec.device});

    StudyPlan plan{
        .title = "Four classes",
        .about = "Points from four overlapping clouds. The network is trained on one draw, and scored on a second.",
        .sets = {pointSet("training draw", Role::Reference, training, *network),
                 pointSet("second draw", Role::Data, test, *network)},
        .classes = {{"class 1", "class 2", "class 3", "class 4"}}};
    Study study = assembleStudy(std::move(plan), spec, job);
    Columns columns{training.points};
    for (std::size_t row = 0; row < test.points.rows(); ++row) columns.points.appendRow(test.points.row(row));
    study.samples.columns = std::make_shared<const Columns>(std::move(columns));
    ModelOutputs& model = study.models.front();
    model.name = "A small network";
    model.engine = network->engine;
    model.device = network->device();
    model.lastLayer = shared(network->lastLayer);
    model.onPoints = {trainer.network()};
    return study;
}

/// Draws parts whose two measurements are Gaussian. One in fifty is cracked, and lies a little apart from the good
/// ones. The logits are the exact log-probabilities, so no model could do better.
SetSource partSet(std::string name, Role role, std::mt19937_64& random, Matrix<float>& points) {
    constexpr std::size_t kParts = 6000;
    constexpr std::size_t kOneCrackedIn = 50;
    constexpr float kGap = 2.8F;
    std::normal_distribution<float> noise;
    SetSource set{.name = std::move(name), .role = role};
    Outputs& outputs = set.outputs.emplace();
    for (std::size_t part = 0; part < kParts; ++part) {
        const int label = set.labels.emplace_back(part % kOneCrackedIn == 0 ? 1 : 0);
        const std::array point{noise(random) + kGap * static_cast<float>(label), noise(random)};
        points.appendRow(point);
        outputs.features.appendRow(point);
        outputs.logits.appendRow(std::array{std::log(kOneCrackedIn - 1.0F), kGap * (point[0] - kGap / 2)});
    }
    set.numberSamples(kParts);
    return set;
}

Study openRareDefect(const StudySpec& spec, const Job& job, const PartialStudyHandler& /*onPartial*/) {
    if (!spec.fit.empty())
        throw InputError(spec.fit, "this demo has a reference set of its own, so it takes no saved fit");
    std::mt19937_64 random(spec.seed);
    Columns columns;
    StudyPlan plan{.title = "A rare defect",
                   .about =
                       "Simulated parts with two measurements each. One in fifty is cracked, and many cracks look like "
                       "good parts.",
                   .sets = {partSet("last month", Role::Reference, random, columns.points),
                            partSet("this month", Role::Data, random, columns.points)},
                   .classes = {{"good", "cracked"}}};
    Study study = assembleStudy(std::move(plan), spec, job);
    study.samples.columns = std::make_shared<const Columns>(std::move(columns));
    return study;
}

/// Reads one of the archives that resources/demos/fashion/make_demo.py writes.
SetSource imageSet(const fs::path& folder, const std::string& name, Role role) {
    SetSource set{.name = name, .role = role, .path = folder / (name + ".npz")};
    const NpzReader archive(set.path);
    const NpyArray images = archive.read("images").value();
    const Size size{static_cast<int>(images.shape().at(1)), static_cast<int>(images.shape().at(2))};
    const Matrix<std::uint8_t> pixels(images.shape()[0], static_cast<std::size_t>(size.height) * size.width,
                                      images.numbers<std::uint8_t>());
    set.ids = archive.read("ids").value().texts();
    set.classes = archive.read("classes").value().texts();
    for (std::size_t i = 0; i < pixels.rows(); ++i) {
        const auto row = pixels.row(i);
        set.images.push_back({.pixels = std::make_shared<Image>(Image{size, 1, {row.begin(), row.end()}})});
        set.labelNames.push_back(foldersOf(set.ids.at(i)));
    }
    return set;
}

Study openFashion(const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    return assembleStudy(planOfFashion(), spec, job, onPartial);
}

/// Adds up to `count` images of one class to a set, without their labels. Their ids no longer give the class away.
void addUnlabelled(SetSource& set, const SetSource& from, const std::string& className, std::size_t count) {
    for (std::size_t i = 0; i < from.ids.size() && count > 0; ++i) {
        if (from.labelNames[i] != className) continue;
        set.ids.push_back(from.ids[i].substr(className.size() + 1));
        set.images.push_back(from.images[i]);
        --count;
    }
}

SetSource shuffledSet(const SetSource& set) {
    const Rows order = shuffled(rowRange(0, set.ids.size()), 0);
    return {.name = set.name, .ids = select(set.ids, order), .images = select(set.images, order)};
}

Study openUnlabelledFashion(const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    StudyPlan plan = planOfFashion();
    SetSource images{.name = "images"};
    plan.classes = {{"trousers", "dress", "sneaker", "boot"}};
    for (const std::string& name : plan.classes.names) addUnlabelled(images, plan.data(), name, 150);
    plan.title = "Unlabelled fashion";
    plan.about =
        "Four kinds of clothing, with no labels. A small network gives their features, and you give the classes.";
    plan.sets = {shuffledSet(images)};
    plan.use = ModelUse::Backbone;
    return assembleStudy(std::move(plan), spec, job, onPartial);
}

Study openFashionBatch(const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    StudyPlan plan = planOfFashion();
    SetSource batch{.name = "batch"};
    for (const std::string& name : plan.data().classes) addUnlabelled(batch, plan.data(), name, 80);
    addUnlabelled(batch, plan.sets[2], plan.sets[2].labelNames.front(), 150);
    plan.title = "A new batch";
    plan.about = "Unlabelled clothes for a network that knows eight kinds. Something else is hidden among them.";
    plan.sets = {plan.sets.front(), shuffledSet(batch)};
    return assembleStudy(std::move(plan), spec, job, onPartial);
}

}  // namespace

StudyPlan planOfFashion() {
    const fs::path folder = shareFolder() / "demos/fashion";
    return {.title = "Fashion",
            .about = "A small network that knows eight kinds of clothing. It has never seen a bag or a sandal.",
            .sets = {imageSet(folder, "reference", Role::Reference), imageSet(folder, "test", Role::Data),
                     imageSet(folder, "bags", Role::OutOfDomain), imageSet(folder, "sandals", Role::OutOfDomain)},
            .model = folder / "model.pt",
            .preprocessing = {.size = Size{28, 28}, .mean = {0.286F}, .deviation = {0.353F}}};
}

const std::vector<Demo>& demoCatalogue() {
    static const std::vector<Demo> demos{
        {.name = "fashion",
         .title = "Fashion images",
         .description = "A small network sorts clothes. See which ones it cannot tell apart, and what it makes of bags "
                        "and sandals, which it never saw.",
         .method = "calibrated",
         .open = openFashion},
        {.name = "four-class",
         .title = "Four classes in a plane",
         .description = "A network learns four clouds of points. Explore the regions where it is sure, torn between "
                        "classes, or lost.",
         .method = "pcbs",
         .trains = true,
         .open = openFourClass},
        {.name = "rare-defect",
         .title = "A rare defect",
         .description = "Simulated parts, of which one in fifty is cracked.",
         .method = "calibrated",
         .isForLesson = true,
         .open = openRareDefect},
        {.name = "fashion-unlabelled",
         .title = "Unlabelled fashion",
         .description = "Four kinds of clothing to label, with no model for them yet.",
         .method = "calibrated",
         .isForLesson = true,
         .open = openUnlabelledFashion},
        {.name = "fashion-batch",
         .title = "A new batch of fashion",
         .description = "A batch of clothes with a new class hidden in it.",
         .method = "calibrated",
         .isForLesson = true,
         .open = openFashionBatch},
    };
    return demos;
}

const Demo& findDemo(std::string_view name) {
    return findNamed(demoCatalogue(), name, "demo");
}

Settings initialSettings(const StudySpec& spec) {
    return spec.demo.empty() ? Settings() : Settings{.method = findDemo(spec.demo).method};
}

}  // namespace beliefscope
