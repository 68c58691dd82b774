#pragma once

#include "core/fuse/frame.h"

namespace beliefscope {

/// Reads a table with the columns class, fine and optionally model. It has a row for each fine class of each class.
/// Throws InputError.
Refinements readFrameFile(const fs::path& file);
std::string frameCsv(const Refinements& refinements);

}  // namespace beliefscope
