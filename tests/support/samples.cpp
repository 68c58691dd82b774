#include "tests/support/samples.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/io/arrays/npz.h"
#include "core/map/plane.h"
#include "core/methods/catalogue.h"
#include "core/run/assembly.h"
#include "core/run/open_study.h"

namespace beliefscope::test {

std::vector<double> oracle(const std::string& name) {
    return NpzReader(fixture("arrays/oracles.npz")).read(name).value().numbers<double>();
}

SavedOutputs oracleSamples() {
    return readSavedOutputs(fixture("arrays/oracles.npz"));
}

SavedOutputs drawClouds(const Clouds& clouds) {
    std::mt19937_64 random(clouds.seed);
    std::normal_distribution<float> normal;
    std::discrete_distribution<int> anyClass(clouds.shares.begin(), clouds.shares.end());
    SavedOutputs saved;
    for (std::size_t i = 0; i < clouds.samples; ++i) {
        const int label = clouds.shares.empty() ? static_cast<int>(i % clouds.classes) : anyClass(random);
        std::vector<float> values(std::max<std::size_t>(clouds.features, clouds.classes));
        for (float& value : values) value = normal(random) * (label + 1 == clouds.classes ? clouds.lastDeviation : 1);
        values[label] += clouds.separation;
        saved.outputs.features.appendRow(std::span(values).first(clouds.features));
        for (float& value : values) value *= 2;
        saved.outputs.logits.appendRow(std::span(values).first(clouds.classes));
        saved.labels.push_back(label);
    }
    return saved;
}

std::unique_ptr<FittedMethod> fitMethod(const std::string& name, const SavedOutputs& reference,
                                        const ParameterValues& parameters, std::uint64_t seed) {
    std::vector<std::string> names(reference.outputs.classCount());
    for (std::size_t k = 0; k < names.size(); ++k) names[k] = fmt::format("class {}", k);
    const Method& method = findMethod(name);
    const Rows rows = rowRange(0, reference.outputs.size());
    return method.fit({reference.outputs,
                       reference.labels,
                       rows,
                       names,
                       parameters,
                       seed,
                       {},
                       {},
                       method.needs.lastLayer ? recoverLastLayer(reference.outputs, rows) : LinearLayer()});
}

Outputs outputsOf(const std::vector<std::vector<float>>& logits) {
    return {matrixOf(logits), Matrix<float>(logits.size(), 0)};
}

void writeImage(const fs::path& file, Size size, const std::function<Rgb(int y, int x)>& colourAt) {
    std::string content = fmt::format("P6 {} {} 255\n", size.width, size.height);
    for (int i = 0; i < size.height * size.width; ++i) {
        const Rgb colour = colourAt(i / size.width, i % size.width);
        content.append(colour.begin(), colour.end());
    }
    fs::create_directories(file.parent_path());
    writeFile(file, content);
}

void writePlainImage(const fs::path& file, Rgb colour, Size size) {
    writeImage(file, size, [&](int /*y*/, int /*x*/) { return colour; });
}

void writeSpottedImage(const fs::path& file, Rgb spot, Size size, Rgb ground) {
    writeImage(file, size,
               [&](int y, int x) { return 4 * y / size.height == 1 && 4 * x / size.width == 3 ? spot : ground; });
}

void writeColourFolders(const fs::path& folder, int each, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const std::array names{"red", "green", "blue"};
    for (std::size_t channel = 0; channel < names.size(); ++channel) {
        for (int i = 0; i < each; ++i) {
            Rgb colour;
            for (std::uint8_t& level : colour) level = 1 + random() % 80;
            colour[channel] += 170;
            writePlainImage(folder / names[channel] / fmt::format("{}.ppm", i), colour);
        }
    }
}

StudySpec colourSpec(const TemporaryFolder& folder, int each) {
    writeColourFolders(folder / "data", each);
    writeFile(folder / "classes.txt", "red\ngreen\nblue\ngrey\n");
    return {.model = fixture("models/traced.pt"),
            .data = folder / "data",
            .classes = folder / "classes.txt",
            .preprocessing = {.size = Size{8, 8}, .mean = {0}, .deviation = {1}}};
}

StudySpec spottedSpec(const TemporaryFolder& folder) {
    StudySpec spec = colourSpec(folder, 0);
    spec.model = fixture("models/names-its-device.pt");
    spec.reference = folder / "reference";
    writeColourFolders(spec.reference, 40);
    writeSpottedImage(folder / "data/red/blue-spot.ppm", {40, 40, 210});
    writeSpottedImage(folder / "data/red/blue-spot_mask.ppm", {255, 255, 255}, {8, 8}, {0, 0, 0});
    writePlainImage(folder / "data/red/plain.ppm", {210, 40, 40});
    writeSpottedImage(folder / "data/red/yellow-spot.ppm", {250, 250, 0});
    return spec;
}

StudySpec cloudSpec(const TemporaryFolder& folder, int classes) {
    StudySpec spec{
        .data = folder / "data.npz", .reference = folder / "reference.npz", .outOfDomain = {folder / "noise.npz"}};
    writeSavedOutputs(spec.data, drawClouds({.classes = classes, .seed = 1}));
    writeSavedOutputs(spec.reference, drawClouds({.classes = classes, .seed = 2}));
    writeSavedOutputs(spec.outOfDomain[0],
                      drawClouds({.samples = 100, .classes = classes, .separation = 0, .seed = 3}));
    return spec;
}

std::vector<double> coveragesOverSplits(const Study& study, std::size_t referenceSize, const Settings& settings) {
    Rows labelled = rowRange(0, study.size());
    std::erase_if(labelled, [&](std::size_t row) { return study.label(row) < 0; });
    std::vector<double> coverages;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Rows rows = shuffled(labelled, seed);
        Study split = study;
        split.seed = seed;
        split.samples = {.ids = select(study.samples.ids, rows),
                         .sets = {{"reference", Role::Reference, 0, referenceSize},
                                  {"data", Role::Data, referenceSize, rows.size()}}};
        split.labels.given = study.labelsOf(rows);
        split.models.front().outputs = study.outputs().select(rows);
        split.regroup();
        coverages.push_back(analyse(std::make_shared<const Study>(split), settings).evaluation.scores.coverage.value());
    }
    return coverages;
}

Analysis analyseSpec(const StudySpec& spec, const Settings& settings) {
    return analyse(std::make_shared<const Study>(openStudy(spec)), settings);
}

Analysis analyseSets(const SavedOutputs& reference, const SavedOutputs& data, const Settings& settings,
                     std::uint64_t seed) {
    StudyPlan plan;
    for (const auto& [role, saved] : {std::pair(Role::Reference, &reference), {Role::Data, &data}}) {
        if (saved->outputs.size() == 0) continue;
        plan.sets.push_back({.name = role == Role::Data ? "data" : "reference",
                             .role = role,
                             .outputs = saved->outputs,
                             .labels = saved->labels});
        plan.sets.back().numberSamples(saved->outputs.size());
    }
    return analyse(std::make_shared<const Study>(assembleStudy(std::move(plan), {.seed = seed}, {})), settings);
}

double noiseOf(const std::vector<double>& values) {
    return 3.5 * standardDeviation(values) / std::sqrt(values.size());
}

std::string joined(const std::vector<std::string>& lines) {
    return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace beliefscope::test
