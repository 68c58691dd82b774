#pragma once

#include <algorithm>

#include "core/study/class_groups.h"
#include "core/study/labels.h"
#include "core/study/model_outputs.h"
#include "core/study/samples.h"

namespace beliefscope {

struct Runner;
struct SavedFit;

struct SkippedSample {
    std::string set;
    std::string id;
    std::string reason;
};

/// Everything that is known before a method is chosen: the samples, their labels, and each model's outputs. The three
/// share their arrays between copies, so a change to a study is made on a copy.
struct Study {
    std::string title;
    std::string about;
    std::uint64_t seed = 0;
    /// It is false while the network is still running, or if the run was stopped.
    bool isComplete = false;

    Samples samples;
    Labels labels;
    /// It is empty for a table that is shown as a scatter plot. The further members of an ensemble are listed without
    /// outputs, because they run only when a method asks for them.
    std::vector<ModelOutputs> models;
    /// The model that `model()` returns, and that an analysis of this study is about.
    std::size_t modelIndex = 0;
    /// The sets as methods and views see them. They differ from `samples.sets` only if the user chose the reference
    /// samples. Call `regroup` after changing either.
    std::vector<SampleSet> sets;

    /// The groups of the first model's classes. Use `classGroups`.
    std::shared_ptr<const ClassGroups> groups;

    /// The ε of the FGSM attack on the data, or 0.
    double attack = 0;
    /// The saved fit that supplied the reference set, if any.
    std::shared_ptr<const SavedFit> fit;
    /// What produced the outputs and can produce more. See core/run/runner.h.
    std::shared_ptr<const Runner> runner;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;

    void regroup();
    Study withModel(std::size_t index) const;

    std::size_t size() const { return samples.size(); }
    const std::string& id(std::size_t row) const { return samples.ids[row]; }
    const ImageSource& image(std::size_t row) const { return samples.images[row]; }
    std::string keyOf(std::size_t row) const { return samples.keyOf(row); }
    const Matrix<float>& points() const { return samples.columns->points; }
    const Attributes& attributes() const { return samples.columns->attributes; }
    const std::vector<Category>& categories() const { return samples.columns->categories; }

    bool hasOutputs() const { return !models.empty(); }
    bool hasLogits() const { return hasOutputs() && !model().classes.empty(); }
    /// Returns true for a backbone that has no head yet. Such a study has no beliefs.
    bool needsLabels() const { return hasOutputs() && model().isBackbone && !hasLogits(); }
    const ModelOutputs& model() const { return models[modelIndex]; }
    const SharedOutputs& outputs() const { return model().outputs; }
    /// Returns the saved fit, unless chosen reference samples have replaced it.
    const SavedFit* savedFit() const { return labels.reference ? nullptr : fit.get(); }

    /// Returns the classes that can be decided: the model's, or the labels' if there are no logits.
    const std::vector<std::string>& classes() const { return hasLogits() ? model().classes : labels.classes; }
    int classCount() const { return static_cast<int>(classes().size()); }
    /// It is null if the classes have no groups, which a complete study of many classes always has.
    const ClassGroups* classGroups() const {
        return groups && modelIndex == 0 && groups->classCount() == classCount() ? groups.get() : nullptr;
    }
    /// A sample of a class that the model does not know counts as out-of-domain.
    int label(std::size_t row) const;
    std::vector<int> labelsOf(std::span<const std::size_t> some) const;
    std::vector<int> allLabels() const { return labelsOf(rowRange(0, size())); }
    int topClass(std::size_t row) const;
    /// Returns the sample's label, or the model's top class if it has none.
    int classOf(std::size_t row) const { return label(row) >= 0 ? label(row) : topClass(row); }

    /// Returns the first set with this role, or null.
    const SampleSet* setWith(Role role) const;
    const SampleSet* reference() const { return setWith(Role::Reference); }
    /// Returns whether the whole reference set was drawn at random from the data, so that the two cannot differ.
    bool isReferenceDrawn() const {
        return labels.reference && std::ranges::includes(labels.random, *labels.reference);
    }
    const SampleSet& data() const { return *setWith(Role::Data); }
    std::size_t dataIndex() const { return &data() - sets.data(); }
    /// Returns the set that methods learn from: the reference set, or the data if there is none.
    const SampleSet& setToFitOn() const { return reference() != nullptr ? *reference() : data(); }
    const SampleSet& setOf(std::size_t row) const;
    /// Returns the rows of all the sets, the reference set's first. A replaced reference set is left out.
    Rows rows() const;
    /// Returns the rows of all the sets except the reference set.
    Rows examined() const;
    /// Returns the rows of the data, with those that were drawn from it at random to join the reference set.
    Rows wholeData() const;
    /// Returns the rows of `set` that are not labelled out-of-domain.
    Rows inDomainRows(const SampleSet& set) const;
    bool isTraining(std::size_t row) const { return std::ranges::binary_search(labels.training, row); }
    /// Returns these rows without the training samples.
    Rows untrained(Rows some) const;
    /// Returns the rows of `setToFitOn` that may calibrate a method: those that are in-domain and not training samples.
    Rows referenceRows() const { return untrained(inDomainRows(setToFitOn())); }
    /// Returns the training samples that methods are fitted on too, which are the first 200 of each class.
    Rows trainingRowsToFit() const;
    bool hasLabels(const SampleSet& set) const;
    /// Returns whether every sample of the set has an image.
    bool hasImages(const SampleSet& set) const;

    /// Finds a sample by its id, by "set/id", or by the end of its id after a slash. The data is searched first.
    /// Throws InputError if there is no such sample.
    std::size_t sampleNamed(const std::string& name) const;
    /// Finds the rows that have these keys. Keys that the study lacks are left out.
    std::multimap<std::string, std::size_t> rowsOf(const std::vector<std::string>& keys) const;
};

/// Returns the study with these samples as its reference set. With no keys, the set that was read comes back.
/// Out-of-domain samples are passed over. Throws InputError if no reference sample or no data would be left.
Study withReference(Study study, const std::vector<std::string>& keys);

/// Returns whether both are states of one study with the same outputs. Only their labels and sets may differ.
bool haveSameOutputs(const Study& one, const Study& other);

/// Returns whether two states of a study differ only in labels that no fit reads.
bool fitAlike(const Study& one, const Study& other);

/// Returns the data's rows in a random order, from which samples are drawn to measure a model. The order depends only
/// on the samples' keys and the seed, so a draw goes on where it stopped when its project is opened again.
Rows randomOrder(const Study& study);

struct Accuracy {
    std::size_t labelled = 0;
    std::size_t right = 0;

    void count(bool isRight) {
        ++labelled;
        right += isRight ? 1 : 0;
    }
    std::optional<double> share() const;
};

/// Returns the accuracy of the model's own top class.
Accuracy accuracyOn(const Study& study, const Rows& rows);
inline Accuracy accuracyOn(const Study& study, const SampleSet& set) {
    return accuracyOn(study, set.rows());
}

}  // namespace beliefscope
