#include "core/patches/place_reader.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

/// Returns a plain input, and then light and dark squares of three sizes at its centre.
Matrix<float> trialInputs(int channels, Size size) {
    Matrix<float> inputs(7, static_cast<std::size_t>(channels) * size.height * size.width);
    for (std::size_t trial = 1; trial < inputs.rows(); ++trial) {
        const double reach = (1 << (trial - 1) / 2) / 28.0;
        for (std::size_t i = 0; i < inputs.columns(); ++i) {
            const auto [y, x] = std::div(static_cast<int>(i) % (size.height * size.width), size.width);
            if (std::abs((x + 0.5) / size.width - 0.5) < reach && std::abs((y + 0.5) / size.height - 0.5) < reach)
                inputs(trial, i) = trial % 2 == 0 ? 1.5F : -1.5F;
        }
    }
    return inputs;
}

/// Returns how far down and to the right of the centre the last map answers to those squares, in cells.
double leanOf(const std::vector<PlaceFeatures>& trials) {
    if (trials.front().areTokens) return 0;
    const CellFeatures& plain = trials.front().last;
    double sum = 0;
    for (const PlaceFeatures& trial : std::span(trials).subspan(1)) {
        const Eigen::VectorXf changes = (asEigen(trial.last.cells) - asEigen(plain.cells)).rowwise().squaredNorm();
        for (int cell = 0; cell < changes.size(); ++cell) {
            const auto [y, x] = std::div(cell, plain.grid.width);
            sum += changes[cell] / changes.sum() * (x + y + 1 - (plain.grid.width + plain.grid.height) / 2.0) / 2;
        }
    }
    return std::isfinite(sum) ? std::clamp(sum / static_cast<double>(trials.size() - 1), -0.5, 0.5) : 0;
}

float spreadOf(const auto& values) {
    return std::sqrt((values.array() - values.mean()).square().mean());
}

/// Moves and scales the cells so that their mean is the image's features. That changes nothing after plain average
/// pooling, and allows for a class token or for a normalisation after the pooling.
Matrix<float> featuresOfCells(const PlaceFeatures& places) {
    const auto cells = asEigen(places.last.cells);
    const auto whole = asEigen(places.features);
    const Eigen::RowVectorXf mean = cells.colwise().mean();
    const float spread = places.areTokens ? spreadOf(cells) : spreadOf(mean);
    const RowMajor<float> deviations = (cells.rowwise() - mean) * (spread > 0 ? spreadOf(whole) / spread : 1);
    Matrix<float> features(cells.rows(), whole.size());
    asEigen(features) = deviations.replicate(1, whole.size() / cells.cols()).rowwise() + whole;
    return features;
}

void normaliseRows(Eigen::Ref<RowMajor<float>> values) {
    for (Eigen::Index row = 0; row < values.rows(); ++row) values.row(row).normalize();
}

PlaceGrid patchesOf(const PlaceFeatures& places, const Bounds& area) {
    const CellFeatures& finest = places.earlier.empty() ? places.last : places.earlier.front();
    PlaceGrid patches{area, finest.grid, finest.cells};
    normaliseRows(asEigen(patches.values));
    if (places.earlier.size() < 2) return patches;
    Matrix<float> coarse =
        PlaceGrid{area, places.earlier[1].grid, places.earlier[1].cells}.resampled(area, finest.grid).values;
    normaliseRows(asEigen(coarse));
    Matrix<float> both(coarse.rows(), finest.cells.columns() + coarse.columns());
    // The finer stage counts for more, since defects are often small. The squares of the weights sum to 1.
    asEigen(both) << std::sqrt(0.735F) * asEigen(patches.values), std::sqrt(0.265F) * asEigen(coarse);
    return {area, finest.grid, std::move(both)};
}

}  // namespace

PlaceReader::PlaceReader(std::shared_ptr<const ImageRunner> runner) : runner_(std::move(runner)) {
    const std::vector<PlaceFeatures> trials = runner_->network().runPlaces(trialInputs(channels(), inputSize()));
    hasPlaces_ = !trials.empty();
    if (hasPlaces_) lean_ = leanOf(trials);
}

std::vector<PlacesInView> PlaceReader::read(const std::vector<ImageSource>& images) const {
    Matrix<float> inputs(images.size(), static_cast<std::size_t>(channels()) * inputSize().height * inputSize().width);
    std::vector<Bounds> areas(images.size());
    parallelFor(images.size(), 1, {}, [&](std::size_t index, std::size_t /*end*/) {
        const ImageSource& source = images[index];
        const Image image = source.load();
        const Preprocessing& steps = runner_->preprocessing();
        areas[index] = runner_->seenArea(source, image.size);
        inputs.setRow(index,
                      normalised(source.view ? runner_->viewOf(source) : networkView(image, steps, channels()), steps));
    });
    return run(inputs, areas);
}

std::vector<PlacesInView> PlaceReader::read(const Image& image, std::span<const Crop> crops) const {
    Preprocessing steps = runner_->preprocessing();
    steps.fit = Fit::Squash;
    steps.resize.reset();
    Matrix<float> inputs;
    std::vector<Bounds> areas;
    const auto placeOf = [&](double y, double x) { return Point{x / image.size.width, y / image.size.height}; };
    for (const auto& [top, left, size] : crops) {
        inputs.appendRow(preprocess(cropped(image, top, left, size), steps, channels()));
        areas.push_back({placeOf(top, left), placeOf(top + size.height, left + size.width)});
    }
    return run(inputs, areas);
}

std::vector<PlacesInView> PlaceReader::run(const Matrix<float>& inputs, const std::vector<Bounds>& areas) const {
    const std::vector<PlaceFeatures> found = runner_->network().runPlaces(inputs);
    std::vector<PlacesInView> views(found.size());
    parallelFor(found.size(), 1, {}, [&](std::size_t index, std::size_t /*end*/) {
        const PlaceFeatures& places = found[index];
        if (!asEigen(places.last.cells).allFinite()) throw InputError("the model's feature maps are NaN or infinite");
        views[index] = {{areas[index], places.last.grid, featuresOfCells(places), lean_},
                        patchesOf(places, areas[index])};
    });
    return views;
}

}  // namespace beliefscope
