#pragma once

#include <optional>

#include "core/io/images/image_folder.h"
#include "core/io/images/image_source.h"

namespace beliefscope {

/// Takes the segmentation masks out of a listing of `folder`, and returns how many there were. A mask is named like
/// one: `a.png` beside `a.jpg`, `a_mask.png` beside `a.png`, or any image under `masks` or `ground_truth`. It must
/// also look like one, so that a class named "masks" or a copy in another format stays a sample.
std::size_t removeMasks(const fs::path& folder, FolderListing& listing);

/// Returns the mask that lies beside an image's file, by the same names: one channel, which is 255 on the marked
/// pixels and 0 elsewhere. It returns nothing if there is none, or if it marks nothing.
std::optional<Image> maskOf(const ImageSource& image);

struct PixelPlace {
    int x = 0;
    int y = 0;
};
/// Returns the closed outlines of a mask's marked pixels.
std::vector<std::vector<PixelPlace>> outlinesOf(const Image& mask);

}  // namespace beliefscope
