#pragma once

#include "core/base/job.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

/// A set as it was found, before the network has run. Lists that it lacks are empty.
struct SetSource {
    std::string name;
    Role role = Role::Data;
    std::filesystem::path path;

    std::vector<std::string> ids;
    std::vector<ImageSource> images;
    /// Where these are absent, the network must run on the images.
    std::optional<Outputs> outputs;

    std::vector<int> labels;
    /// Labels still to be matched to classes: a name, or the folders above an image, such as "train/cat".
    std::vector<std::string> labelNames;
    std::vector<std::string> subfolders;
    std::vector<std::string> classes;
};

/// All that a study is made from.
struct StudyPlan {
    std::string title;
    std::string about;
    /// In the order of Study::sets.
    std::vector<SetSource> sets;
    std::filesystem::path model;
    Preprocessing preprocessing;
    std::vector<std::string> classes;
    std::filesystem::path classesFile;
    std::vector<std::string> warnings;
};

/// Lists the folders and reads the saved outputs and class names. It decodes no image.
StudyPlan planFromFiles(const StudySpec& spec, const Job& job);

/// "train/cat" for "train/cat/1.png"
std::string foldersOf(const std::string& id);

}  // namespace beliefscope
