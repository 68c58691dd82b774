#pragma once

#include <map>

#include "core/inference/device.h"
#include "core/inference/loss.h"
#include "core/io/images/preprocessing.h"
#include "core/io/tables/table_options.h"

namespace beliefscope {

/// How folders or labels are numbered if nothing names the classes. torchvision's ImageFolder takes text order.
enum class NameOrder { Text, Numeric };
template <>
inline constexpr std::string_view kNames<NameOrder> = "text|numeric";

/// Whether a model that this user has not opened before may be loaded.
enum class Trust {
    Given,
    Ask,       ///< opening throws a Question
    Withheld,  ///< saved outputs open without the model
};

/// What to open: a demo, or the user's files. core/study/options.cpp names and describes the members.
struct StudySpec {
    std::string demo;
    Loss demoLoss = Loss::CrossEntropy;

    fs::path model;
    /// The rest of an ensemble.
    std::vector<fs::path> moreModels;
    fs::path data;
    fs::path reference;
    std::vector<fs::path> outOfDomain;
    fs::path classes;
    fs::path labels;
    fs::path referenceLabels;
    /// A table of each class's groups.
    fs::path groups;
    /// A saved fit, which stands in for the reference set.
    fs::path fit;
    TableOptions table = TableOptions();  // without the initialiser, GCC 12 warns in every aggregate initialiser

    Preprocessing preprocessing;
    bool followsExif = true;
    /// See ClassifierOptions::output.
    int modelOutput = 0;
    /// True if the user marked the outputs as evidence. A model's own card can say so too.
    bool givesEvidence = false;
    /// If it is above 0, the data's images are replaced by their FGSM attacks of this ε.
    double attack = 0;

    NameOrder nameOrder = NameOrder::Text;
    /// The user's mapping from folder or label names to a class index, kUnlabelled or kOutOfDomain.
    std::map<std::string, int> labelCorrections;
    /// Keys of the samples that replace the reference set.
    std::vector<std::string> referenceSamples;
    /// Keys of the samples that the model was trained on.
    std::vector<std::string> trainingSamples;
    /// Single images that were dropped or pasted in.
    std::vector<fs::path> added;

    Device device;
    std::uint64_t seed = 0;
    bool usesCache = true;
    Trust trust = Trust::Given;
    /// If true, a table with no model opens for the methods that learn from it, rather than as a scatter plot.
    bool classifiesTable = false;
    /// See ClassifierOptions::prefersHalf.
    bool prefersHalf = false;
    /// If true, only the model's features are used, and the classes are learned from the labels.
    bool isBackbone = false;
    /// If false, the folders that images lie in say nothing about their classes.
    bool takesLabelsFromFolders = true;

    bool operator==(const StudySpec&) const = default;
};

/// Returns a text that is the same for any two specs of the same data, whatever their models.
std::string identityOfData(const StudySpec& spec);

/// Call it after changing `spec`'s files from those of `before`. It drops what was made for the old files, and returns
/// a warning for each loss. A file that was only moved or copied invalidates nothing.
std::vector<std::string> dropOutdated(StudySpec& spec, const StudySpec& before);

/// Resets the answers that the user gave about the file of one option, such as "data", when another file is entered.
void forgetAnswersAbout(std::string_view key, StudySpec& spec);

}  // namespace beliefscope
