#pragma once

#include <optional>

#include "core/io/images/image_source.h"

namespace beliefscope {

/// Images that are stored as an array in an .npz file, as MedMNIST and Keras store them.
struct ImageArray {
    /// The array's name in the file.
    std::string name;
    std::vector<ImageSource> images;
    /// Each image's class, as a name or a number. It is empty if the file has none.
    std::vector<std::string> labels;
    std::vector<std::string> classes;
};

/// Reads the file's test images, or with `isReference` its validation images. It returns nothing if the file holds a
/// model's outputs, or no images. Throws InputError if they cannot be used.
std::optional<ImageArray> readImageArray(const fs::path& file, bool isReference);

}  // namespace beliefscope
