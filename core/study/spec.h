#pragma once

#include <filesystem>
#include <map>

#include "core/base/enum_names.h"
#include "core/inference/device.h"
#include "core/inference/loss.h"
#include "core/io/images/preprocessing.h"
#include "core/io/tables/table_options.h"

namespace beliefscope {

/// How folders or labels are numbered where nothing names the classes. torchvision's ImageFolder takes text order.
enum class NameOrder { Text, Numeric };
template <>
inline constexpr std::string_view kNames<NameOrder> = "text|numeric";

/// Whether a model that this user has not opened before may be loaded.
enum class Trust {
    Given,
    Ask,       ///< opening throws a Question
    Withheld,  ///< saved outputs open without the model
};

/// What to open: a demo, or the user's files. docs/inputs.md lists what each path may be.
struct StudySpec {
    std::string demo;
    Loss demoLoss = Loss::CrossEntropy;

    std::filesystem::path model;
    /// The rest of an ensemble.
    std::vector<std::filesystem::path> moreModels;
    std::filesystem::path data;
    std::filesystem::path reference;
    std::vector<std::filesystem::path> outOfDomain;
    std::filesystem::path classes;
    std::filesystem::path labels;
    std::filesystem::path referenceLabels;
    /// A saved fit, which stands in for the reference set.
    std::filesystem::path fit;
    TableOptions table = TableOptions();  // spelled out, or GCC 12 warns of it in every aggregate initialiser

    Preprocessing preprocessing;
    bool followsExif = true;
    /// See ClassifierOptions::output.
    int modelOutput = 0;
    /// The user says that the outputs are evidence. A model's own card can say so too.
    bool givesEvidence = false;
    /// Above 0, the data's images are replaced by their FGSM attacks of this ε.
    double attack = 0;

    NameOrder nameOrder = NameOrder::Text;
    /// The user's corrections: from a folder or a label to a class index, kUnlabelled or kOutOfDomain.
    std::map<std::string, int> labelCorrections;
    /// Keys of the samples that replace the reference set.
    std::vector<std::string> referenceSamples;
    /// Single images that were dropped or pasted in.
    std::vector<std::filesystem::path> added;

    Device device;
    std::uint64_t seed = 0;
    bool usesCache = true;
    Trust trust = Trust::Given;
    /// A table of attributes with no model opens for the methods that learn from it, rather than as a scatter.
    bool classifiesTable = false;
    /// See ClassifierOptions::prefersHalf.
    bool prefersHalf = false;

    bool operator==(const StudySpec&) const = default;
};

/// Every path in it that is given.
std::vector<std::filesystem::path*> pathsOf(StudySpec& spec);

/// Throws InputError where writing `file` would replace one that the spec reads.
void requireNoSource(const std::filesystem::path& file, StudySpec spec);

/// The same for any two specs of the same data, whatever their models.
std::string identityOfData(const StudySpec& spec);

}  // namespace beliefscope
