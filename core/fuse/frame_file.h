#pragma once

#include "core/fuse/frame.h"

namespace beliefscope {

/// A table with the columns class, fine and perhaps model, and a row for each fine class of a class. Throws InputError.
Refinements readFrameFile(const std::filesystem::path& file);
std::string frameCsv(const Refinements& refinements);

}  // namespace beliefscope
