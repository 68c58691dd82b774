#pragma once

#include <array>

#include "core/analysis/analysis.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/study/spec.h"
#include "tests/support/testing.h"

namespace beliefscope::test {

/// An array of tests/fixtures/arrays/oracles.npz, flattened. Its first 60 samples are for fitting, and 30 for testing.
std::vector<double> oracle(const std::string& name);
SavedOutputs oracleSamples();

struct Clouds {
    std::size_t samples = 400;
    int classes = 4;
    std::size_t features = 16;
    /// How far each class's mean is from the origin, in standard deviations. At 0 the samples are like no class.
    float separation = 3;
    std::uint64_t seed = 0;
    /// The classes' relative frequencies. Without them, the classes are taken in turn.
    std::vector<double> shares;
    /// The last class's standard deviation. That of the others is 1.
    float lastDeviation = 1;
};

/// Gaussian classes. The logits are twice the first features.
SavedOutputs drawClouds(const Clouds& clouds);

/// Fits on all of `reference`.
std::unique_ptr<FittedMethod> fitMethod(const std::string& name, const SavedOutputs& reference = {},
                                        const ParameterValues& parameters = {}, std::uint64_t seed = 0);
Outputs outputsOf(const std::vector<std::vector<float>>& logits);

using Rgb = std::array<std::uint8_t, 3>;
void writeImage(const fs::path& file, Size size, const std::function<Rgb(int y, int x)>& colourAt);
void writePlainImage(const fs::path& file, Rgb colour, Size size = {8, 8});
/// A red image with a spot over the second quarter of its height and the last quarter of its width.
void writeSpottedImage(const fs::path& file, Rgb spot, Size size = {8, 8}, Rgb ground = {210, 40, 40});

/// Folders red, green and blue with `each` noisy images, for the model tests/fixtures/models/traced.pt.
void writeColourFolders(const fs::path& folder, int each, std::uint64_t seed = 0);
/// That model on the folder "data", with the classes red, green, blue and grey.
StudySpec colourSpec(const TemporaryFolder& folder, int each = 4);
/// The same colours in a model that has a feature map, which is the image itself. The reference set has 120 plain
/// images. The data is red/blue-spot.ppm with its mask, red/plain.ppm and red/yellow-spot.ppm.
StudySpec spottedSpec(const TemporaryFolder& folder);
/// Saved outputs: data, a reference set and one out-of-domain set.
StudySpec cloudSpec(const TemporaryFolder& folder, int classes = 4);

Analysis analyseSpec(const StudySpec& spec, const Settings& settings = {});

/// Analyses outputs that are in no file. The classes are named "0", "1" and so on. The reference set may be empty.
Analysis analyseSets(const SavedOutputs& reference, const SavedOutputs& data, const Settings& settings = {},
                     std::uint64_t seed = 0);

/// A promise that holds with 95% confidence fails more often than this in 200 draws with a chance of 0.6%.
inline constexpr int kDraws = 200;
inline constexpr int kMostFailures = 18;

/// Returns 3.5 standard errors of the mean.
double noiseOf(const std::vector<double>& values);
/// For each of 200 random splits of the study's labelled samples into a reference set and data.
std::vector<double> coveragesOverSplits(const Study& study, std::size_t referenceSize, const Settings& settings);
/// Copies all the rows, so that they can be compared.
inline Matrix<float> allOf(const SharedMatrix& matrix) {
    return matrix.select(rowRange(0, matrix.rows()));
}
inline std::vector<std::string> idsOf(const Study& study) {
    return select(study.samples.ids, study.rows());
}

std::string joined(const std::vector<std::string>& lines);

}  // namespace beliefscope::test
