#pragma once

#include <filesystem>

#include "core/data/preprocessing.h"
#include "core/network/mlp.h"

namespace beliefscope {

/// What to open: a demo, or the user's files. Each path is a folder of images, one image, or an .npz of outputs.
struct StudySpec {
    std::string demo;
    Loss demoLoss = Loss::CrossEntropy;

    std::filesystem::path model;
    std::filesystem::path data;
    std::filesystem::path reference;
    std::vector<std::filesystem::path> outOfDomain;
    std::filesystem::path classes;
    Preprocessing preprocessing;

    std::string device = "auto";
    std::uint64_t seed = 0;
};

}  // namespace beliefscope
