#pragma once

#include <memory>

#include "core/patches/place_grid.h"
#include "core/run/image_runner.h"

namespace beliefscope {

/// What one pass of the network says about each place in an image, or in a crop of it.
struct PlacesInView {
    /// The features of each place, in the space that the last layer reads. Their mean is the features of the whole.
    PlaceGrid features;
    /// Finer descriptions for comparing places: a CNN's two earlier stages, or a transformer's tokens, at unit length.
    PlaceGrid patches;
};

/// A part of an image, in pixels.
struct Crop {
    int top = 0;
    int left = 0;
    Size size;
};

/// Runs images through a network and keeps its feature maps. Any thread may use it.
class PlaceReader {
public:
    /// Runs a few trial images, to see whether the network has such maps and how they lie on the image.
    explicit PlaceReader(std::shared_ptr<const ImageRunner> runner);

    bool hasPlaces() const { return hasPlaces_; }
    Size inputSize() const { return runner_->preprocessing().size.value(); }
    /// Reads whole images, as the study's preprocessing shows them to the network.
    std::vector<PlacesInView> read(const std::vector<ImageSource>& images) const;
    /// Reads crops of one RGB image. Each is resized to the network's input.
    std::vector<PlacesInView> read(const Image& image, std::span<const Crop> crops) const;

    /// Reads inputs that are ready for the network. Each shows one of the areas.
    std::vector<PlacesInView> run(const Matrix<float>& inputs, const std::vector<Bounds>& areas) const;

private:
    int channels() const { return static_cast<int>(runner_->network().inputShape.front()); }

    std::shared_ptr<const ImageRunner> runner_;
    bool hasPlaces_ = false;
    double lean_ = 0;
};

}  // namespace beliefscope
