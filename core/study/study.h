#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/rows.h"
#include "core/inference/device.h"
#include "core/io/images/image_source.h"
#include "core/io/tables/table_content.h"
#include "core/learn/perceptron.h"
#include "core/learn/prototype_layer.h"
#include "core/map/grid.h"

namespace beliefscope {

class Accelerator;
class ImageRunner;
class Classifier;
class PassStore;
struct SavedFit;

enum class Role {
    Reference,    ///< what methods are fitted on
    Data,         ///< what is being examined
    OutOfDomain,  ///< of none of the model's classes
    Added,        ///< dropped in for a verdict, and part of no metric
};

/// A run of consecutive rows of a study.
struct SampleSet {
    std::string name;
    Role role = Role::Data;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Where it was read from, while its images are as they are there.
    std::filesystem::path path;

    std::size_t size() const { return end - begin; }
    Rows rows() const { return rowRange(begin, end); }
};

/// A network of 2-D points, which a map runs on every point of its input.
struct PointModel {
    Perceptron network;
    std::pair<std::string, std::string> axisNames{"input x₁", "input x₂"};
};

/// One model, and its outputs for all the samples of a study.
struct ModelRun {
    std::string name;  ///< empty for saved outputs
    Device device = kCpu;
    std::string preprocessing;
    Outputs outputs;
    std::optional<LinearLayer> lastLayer;
    std::optional<PointModel> onPoints;
    /// For images that come later; null for saved outputs and tables.
    std::shared_ptr<const ImageRunner> runner;
    /// For a table of attributes.
    std::shared_ptr<const Classifier> forRows;
    /// For a model whose outputs are evidence.
    std::optional<EvidencePrior> prior;
    std::string fingerprint;
    /// How many samples came from the cache.
    std::size_t cached = 0;
    /// For a model whose last layer is a DS layer.
    std::shared_ptr<const PrototypeLayer> prototypes;
    /// There is no model: the features are a table's attributes, and the logits say nothing.
    bool isTable = false;
};

struct SkippedSample {
    std::string set;
    std::string id;
    std::string reason;
};

/// Samples and outputs: all that is known before a method is chosen. The sets share one numbering of rows, and rows
/// are only ever appended while a study opens, so a row number stays valid from one partial study to the next.
struct Study {
    std::string title;
    std::string about;
    std::uint64_t seed = 0;
    /// False while the network is still running, and where it was stopped.
    bool isComplete = false;

    std::vector<std::string> classes;
    /// The reference set if there is one, the data, the out-of-domain sets, then any added images.
    std::vector<SampleSet> sets;
    /// None for a table of attributes that has no model yet. Views read the first. The others are the rest of an
    /// ensemble, and run only as passes, so they hold no outputs.
    std::vector<ModelRun> models;

    std::vector<std::string> ids;
    std::vector<int> labels;
    std::vector<ImageSource> images;
    /// N×2 where the samples are points rather than images.
    Matrix<float> points;
    /// Of a table. Where there is a model, only the values are kept, as it takes them.
    Attributes attributes;
    /// The further columns of tables and label files.
    std::vector<Category> categories;
    /// Where the reference set was selected from the others: the keys that its samples had there.
    std::vector<std::string> referenceKeys;

    /// The ε of the FGSM attack on the data, if any.
    double attack = 0;
    /// Where the reference set came from one.
    std::shared_ptr<const SavedFit> savedFit;
    /// Shared by the study's later states, whose rows begin with these. Null where there is no network to run.
    std::shared_ptr<PassStore> passes;
    /// Null without a GPU.
    std::shared_ptr<const Accelerator> accelerator;

    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;

    std::size_t size() const { return ids.size(); }
    int classCount() const { return static_cast<int>(classes.size()); }
    bool hasOutputs() const { return !models.empty(); }
    const ModelRun& model() const { return models.front(); }
    const Outputs& outputs() const { return model().outputs; }
    int topClass(std::size_t row) const;
    /// Its label or, where it has none, the model's top class.
    int classOf(std::size_t row) const { return labels[row] >= 0 ? labels[row] : topClass(row); }

    std::size_t dataIndex() const { return reference() != nullptr ? 1 : 0; }
    const SampleSet& data() const { return sets.at(dataIndex()); }
    bool hasSet(Role role) const;
    /// Null where there is none.
    const SampleSet* reference() const;
    const SampleSet& setOf(std::size_t row) const;
    /// The rows of `set` that are not labelled out-of-domain.
    Rows inDomainRows(const SampleSet& set) const;
    bool hasLabels(const SampleSet& set) const;

    /// By id, by "set/id", or by the end of an id after a slash. The data is searched first.
    std::optional<std::size_t> findSample(std::string_view id) const;
    /// Throws InputError where there is none.
    std::size_t sampleNamed(const std::string& id) const;

    /// Such as "data:cat/1.png". It stays the same when files are added, removed, or moved all together.
    std::string keyOf(std::size_t row) const;
    /// For those of the keys that the study has.
    std::multimap<std::string, std::size_t> rowsOf(const std::vector<std::string>& keys) const;
};

struct Accuracy {
    std::size_t labelled = 0;
    std::size_t right = 0;

    void count(bool isRight) {
        ++labelled;
        right += isRight ? 1 : 0;
    }
    std::optional<double> share() const;
};

/// Of the model's own top class.
Accuracy accuracyOn(const Study& study, const Rows& rows);
inline Accuracy accuracyOn(const Study& study, const SampleSet& set) {
    return accuracyOn(study, set.rows());
}

}  // namespace beliefscope
