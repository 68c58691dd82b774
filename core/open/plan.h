#pragma once

#include "core/base/job.h"
#include "core/inference/classifier.h"
#include "core/io/models/class_names.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

/// A set as it was read, before the network has run. The lists that it lacks are empty.
struct SetSource {
    std::string name;
    Role role = Role::Data;
    fs::path path;
    /// The array that was read, if the file holds the images of several sets.
    std::string part;

    std::vector<std::string> ids;
    /// True if the ids are only row numbers, so that no other file can name a sample.
    bool isNumbered = false;
    std::vector<ImageSource> images;
    /// Without saved outputs, the network must run on the attributes or the images.
    std::optional<Outputs> outputs;
    std::optional<Attributes> attributes;

    std::vector<int> labels;
    /// The labels that are still to be matched to classes. Each is a name, or an image's folders such as "train/cat".
    std::vector<std::string> labelNames;
    /// The file that the labels came from, if any. In a file, a number past the last class is an error.
    fs::path labelsFile;
    std::vector<std::string> subfolders;
    /// The folders train, val, test and the like, if the set is the root of a data set that has them.
    std::vector<std::string> splits;
    std::vector<std::string> classes;
    std::vector<Category> categories;

    void numberSamples(std::size_t count);
};

/// Everything that has been read for a study before the network runs.
struct StudyPlan {
    std::string title;
    std::string about;
    /// They are in the order of Samples::sets.
    std::vector<SetSource> sets;
    fs::path model;
    Preprocessing preprocessing;
    std::string preprocessingOrigin;
    ClassNames classes;
    fs::path classesFile;
    /// True if the user named the class file, which then may not be ignored.
    bool areClassesGiven = false;
    std::optional<EvidencePrior> prior;
    std::vector<Attributes::Column> columns;  ///< the table columns that the model's card names
    std::shared_ptr<const SavedFit> savedFit;
    std::vector<std::string> warnings;
    std::shared_ptr<const PrototypeLayer> prototypes;
    /// Any use but Classifier means that the sets have features and no logits.
    ModelUse use = ModelUse::Classifier;

    bool isBackbone() const { return use != ModelUse::Classifier; }
    const SetSource& data() const { return sets.at(sets.front().role == Role::Reference ? 1 : 0); }
};

/// Lists the folders, and reads the tables, saved outputs, labels and class names. It decodes no image file.
StudyPlan planFromFiles(const StudySpec& spec, const Job& job);

/// Returns the class names that the class file or the model's files give, if any.
ClassNames classNamesOf(const StudySpec& spec);

/// Returns a study that has the plan's title, classes and sets, but no rows yet.
Study emptyStudyOf(const StudyPlan& plan, std::uint64_t seed);

/// Returns "train/cat" for "train/cat/1.png".
std::string foldersOf(const std::string& id);

}  // namespace beliefscope
