#pragma once

#include "core/io/images/image_folder.h"

namespace beliefscope {

/// Takes the segmentation masks out of a listing of `folder`, and returns how many there were. A mask is named like
/// one: `a.png` beside `a.jpg`, `a_mask.png` beside `a.png`, or any image under `masks` or `ground_truth`. It must
/// also look like one, so that a class named "masks" or a copy in another format stays a sample.
std::size_t removeMasks(const fs::path& folder, FolderListing& listing);

}  // namespace beliefscope
