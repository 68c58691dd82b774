#pragma once

#include <algorithm>

#include "core/base/job.h"
#include "core/base/named_arrays.h"
#include "core/base/parameters.h"
#include "core/base/rows.h"
#include "core/belief/beliefs.h"
#include "core/inference/passes.h"
#include "core/learn/perceptron.h"
#include "core/methods/repeats.h"

namespace beliefscope {

class Accelerator;

/// How far the pieces of evidence for one sample agreed, and how much they left open.
struct Accord {
    double conflict = 0;   ///< the mass that Dempster's rule set aside
    double ignorance = 0;  ///< m(Ω)
};

/// A neighbour or a prototype, and the evidence that it gives for one sample.
struct EvidenceSource {
    int classIndex = 0;
    double support = 0;
    double distance = 0;
    /// A neighbour's row, or a prototype's number.
    std::size_t index = 0;
};

/// A method's results for some samples.
struct Assessment {
    /// A score method shows the model's softmax here, as masses on the single classes.
    Beliefs beliefs;
    /// The out-of-domain score, which is larger for more unusual samples. It is empty if the method has none.
    std::vector<double> novelty;
    /// It is empty unless the method combines evidence.
    std::vector<Accord> accord;

    const std::vector<double>& noveltyOr(const std::vector<double>& uncertainty) const {
        return novelty.empty() ? uncertainty : novelty;
    }
};

/// A number that a fit found, such as the temperature.
struct FittedValue {
    std::string name;
    double value = 0;
};

/// One step of a method's calculation for one sample: a formula, and lines with the numbers filled in.
struct WorkedStep {
    std::string title;
    std::string formula;
    std::vector<std::string> lines;
};

/// A method that has been fitted to its reference set. Many threads may use it at once.
class FittedMethod {
public:
    virtual ~FittedMethod() = default;
    /// Assesses up to a few hundred samples. `assessInto` divides larger tables among threads.
    virtual Assessment assess(const Outputs& outputs) const = 0;

    /// Assesses rows of the table that the method was fitted on. It may judge its own reference samples as if each had
    /// been left out of the fit.
    virtual Assessment assessOwn(const SharedOutputs& outputs, std::span<const std::size_t> rows) const {
        return assess(outputs.select(rows));
    }

    /// Returns the steps from one sample's outputs to its possibilities or its score, for a learner to follow.
    virtual std::vector<WorkedStep> working(const Outputs& /*sample*/,
                                            const std::vector<std::string>& /*classNames*/) const {
        return {};
    }
    /// Returns the heights of the K×K fitted curves at one sample's logits. It is empty unless the method fits a curve
    /// to each logit of each class.
    virtual Matrix<float> memberships(std::span<const float> /*logits*/) const { return {}; }

    /// Returns the neighbours or prototypes that gave evidence for one sample, the strongest first.
    virtual std::vector<EvidenceSource> evidenceSources(const Outputs& /*sample*/) const { return {}; }
    virtual const PrototypeLayer* prototypes() const { return nullptr; }

    /// Returns the numbers from which resources/export redoes the calculation. It is empty for a method that it lacks.
    virtual NamedArrays arrays() const { return {}; }

    /// Returns roughly the multiplications for one sample, if they are many more than the number of classes.
    virtual double cost() const { return 0; }

    std::vector<std::string> warnings;
    std::vector<FittedValue> fittedValues;
    /// The reference samples that a new sample's novelty is ranked among, if the method does that.
    Rows calibrationRows;
    /// The share of ordinary samples that get any mass on ∅, if the method promises one.
    std::optional<double> falseAlarmRate;
};

/// What a method is fitted on: the `rows` of `outputs` and `labels`. None of them is out-of-domain.
struct FitInput {
    SharedOutputs outputs;
    const std::vector<int>& labels;
    Rows rows;
    const std::vector<std::string>& classNames;
    ParameterValues parameters;
    std::uint64_t seed = 0;
    Job job;
    /// The other half of the reference set, if a threshold is to be chosen on it. A method may rank its own scores
    /// among these rows, but must not read their labels.
    Rows heldOut;
    /// It is filled only if the method needs it.
    LinearLayer lastLayer;
    EvidencePrior prior;
    /// The model's own DS layer, if it has one.
    std::shared_ptr<const PrototypeLayer> prototypes;
    /// It is null without a GPU.
    std::shared_ptr<const Accelerator> accelerator;
    /// The repeats among `rows`, for a method that splits them.
    Repeats repeats;
    /// Whether a promise must hold within each class.
    bool isByClass = false;
    /// Whether this is one of the fits of a cross-fit, whose scores are ranked together.
    bool isFold = false;
    /// The sorted rows that the model was trained on. Some may be among `rows`, but they must calibrate nothing.
    Rows training;
    /// The number of classes at the end that were learned later than the others, from few samples.
    int addedClasses = 0;

    int classCount() const { return static_cast<int>(classNames.size()); }
    bool isTraining(std::size_t row) const { return std::ranges::binary_search(training, row); }
    /// Returns the labels of these rows. The predicted class stands in for a missing label.
    std::vector<int> classesOf(std::span<const std::size_t> some) const;
};

struct Needs {
    bool trueLogits = false;  ///< logarithms of probabilities are not enough
    bool reference = false;
    bool labels = false;  ///< on the reference set
    bool features = false;
    bool lastLayer = false;
    bool evidence = false;    ///< a model whose outputs are amounts of evidence
    bool logits = true;       ///< one that needs none runs on a table of attributes too
    bool prototypes = false;  ///< a model whose last layer is a DS layer
};

enum class MethodKind {
    Belief,  ///< a rule decides a set from its masses
    Score,   ///< it decides the top class, and its novelty is its uncertainty
};

/// An entry of the catalogue. The window, the command line and the comparison are all built from these.
struct Method {
    std::string name;
    std::string title;
    std::string description;
    std::string formula;
    MethodKind kind = MethodKind::Belief;
    /// True if its beliefs estimate the chance of being right, so that ECE is meaningful.
    bool givesConfidence = true;
    Needs needs;
    std::vector<Parameter> parameters;
    /// It is set for a method that runs each sample through a network again. The results reach it as `Outputs::passes`.
    std::function<Passes(const ParameterValues&)> passes;
    std::function<std::unique_ptr<FittedMethod>(const FitInput&)> fit;
};

/// Returns a table of `samples` blank rows, of the kind that `method` makes from `outputs`.
Assessment blankAssessment(const FittedMethod& method, const SharedOutputs& outputs, std::size_t samples);

/// Assesses `rows` of the table that the method was fitted on, into the same rows of `result`. It uses all cores, and
/// reports its progress as `stage`.
void assessInto(Assessment& result, const FittedMethod& method, const SharedOutputs& outputs, const Rows& rows,
                const Job& job, const std::string& stage = {});

/// Assesses all the rows of any other table, on all cores.
Assessment assessAll(const FittedMethod& method, const SharedOutputs& outputs, const Job& job = {});

/// The further passes that the method needs under these parameters; none for most methods.
Passes passesFor(const Method& method, const ParameterValues& parameters, std::uint64_t seed);

}  // namespace beliefscope
