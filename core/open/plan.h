#pragma once

#include "core/base/job.h"
#include "core/io/models/class_names.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

/// A set as it was found, before the network has run. Lists that it lacks are empty.
struct SetSource {
    std::string name;
    Role role = Role::Data;
    std::filesystem::path path;

    std::vector<std::string> ids;
    /// The ids are only row numbers, so no other file can name a sample.
    bool isNumbered = false;
    std::vector<ImageSource> images;
    /// Where these are absent, the network must run on the attributes or the images.
    std::optional<Outputs> outputs;
    std::optional<Attributes> attributes;

    std::vector<int> labels;
    /// Labels still to be matched to classes: a name, or the folders above an image, such as "train/cat".
    std::vector<std::string> labelNames;
    /// Where they came from a file, in which a number past the last class is a mistake rather than a stranger.
    std::filesystem::path labelsFile;
    std::vector<std::string> subfolders;
    std::vector<std::string> classes;
    std::vector<Category> categories;

    void numberSamples(std::size_t count);
};

/// All that a study is made from.
struct StudyPlan {
    std::string title;
    std::string about;
    /// In the order of Study::sets.
    std::vector<SetSource> sets;
    std::filesystem::path model;
    Preprocessing preprocessing;
    std::string preprocessingOrigin;
    ClassNames classes;
    std::filesystem::path classesFile;
    /// The user named that file, so it may not be passed over.
    bool areClassesGiven = false;
    std::optional<EvidencePrior> prior;
    std::vector<Attributes::Column> columns;  ///< those that the model's card names
    std::shared_ptr<const SavedFit> savedFit;
    std::vector<std::string> warnings;
    std::shared_ptr<const PrototypeLayer> prototypes;

    const SetSource& data() const { return sets.at(sets.front().role == Role::Reference ? 1 : 0); }
};

/// Lists the folders, and reads the tables, saved outputs, labels and class names. It decodes no image file.
StudyPlan planFromFiles(const StudySpec& spec, const Job& job);

/// Returns a study that has the plan's title, classes and sets, but no rows yet.
Study emptyStudyOf(const StudyPlan& plan, std::uint64_t seed);

/// Returns "train/cat" for "train/cat/1.png".
std::string foldersOf(const std::string& id);

}  // namespace beliefscope
