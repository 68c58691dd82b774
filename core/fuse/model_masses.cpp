#include "core/fuse/model_masses.h"

#include <fmt/core.h>

#include <set>

#include "core/analysis/method_run.h"
#include "core/base/statistics.h"
#include "core/methods/catalogue.h"
#include "core/methods/prototype_learner.h"

namespace beliefscope {
namespace {

constexpr int kLeastExamples = 3;
constexpr std::size_t kMostExamples = 5000;

/// Fits prototypes to a member's features. Returns null unless each of its classes has a few examples in the reference
/// set.
std::shared_ptr<const PrototypeLayer> fitPrototypes(const Panel& panel, std::size_t member,
                                                    const std::vector<ClassSet>& images,
                                                    const std::vector<ClassSet>& truths, const Job& job) {
    const ModelOutputs& own = panel.models()[member];
    Rows rows;
    std::vector<int> classes;
    std::vector<int> counts(images.size());
    for (const std::size_t sample : subsample(kMostExamples, rowRange(panel.dataCount(), panel.size()))) {
        const auto holds = [&](const ClassSet& image) { return image.includes(truths[sample]); };
        if (truths[sample].empty() || std::ranges::count_if(images, holds) != 1) continue;
        rows.push_back(sample);
        classes.push_back(static_cast<int>(std::ranges::find_if(images, holds) - images.begin()));
        ++counts[classes.back()];
    }
    if (!own.outputs.hasFeatures() || std::ranges::min(counts) < kLeastExamples) return nullptr;
    const Matrix<float> features = own.outputs.features.select(rows);
    PrototypeLearner learner(startingPrototypes(features, classes, own.outputs.classCount(), 0,
                                                std::vector<double>(features.columns(), 1), 0, job),
                             features);
    Descent descent(learner.start());
    descent.run(learner.errorOn(classes),
                affordableSteps(learner.work() * static_cast<double>(panel.models().size()), 60), 1e-4, job,
                "Fitting prototypes for " + own.name);
    return std::make_shared<const PrototypeLayer>(learner.layerAt(descent.best()));
}

}  // namespace

std::vector<ClassSet> truthsIn(const Panel& panel, const Frame& frame, std::vector<std::string>& warnings) {
    std::vector<std::optional<ClassSet>> truths(panel.size());
    std::set<std::string> unmatched;
    for (std::size_t m = 0; m < panel.models().size(); ++m) {
        const std::vector<std::string>& classes = panel.models()[m].classes;
        std::map<std::string, std::optional<ClassSet>> meanings{{"", std::nullopt}};
        for (std::size_t k = 0; k < classes.size(); ++k) meanings[classes[k]] = frame.images[m][k];
        for (std::size_t sample = 0; sample < panel.size(); ++sample) {
            const std::string& label = panel.labelNames[m][sample];
            if (!meanings.contains(label) && !(meanings[label] = frame.setNamed(label)))
                unmatched.insert('"' + label + '"');
            const std::optional<ClassSet>& meaning = meanings[label];
            std::optional<ClassSet>& truth = truths[sample];
            if (meaning) truth = truth ? truth->intersection(*meaning) : *meaning;
        }
    }
    if (!unmatched.empty())
        warnings.push_back(fmt::format("No class is named {}, so those samples count as unlabelled.",
                                       listInWords({unmatched.begin(), unmatched.end()}, "or")));
    if (const auto torn = std::ranges::count(truths, std::optional(ClassSet())); torn > 0)
        warnings.push_back(fmt::format(
            "The models' files give {} samples labels that exclude each other, so they count as unlabelled.", torn));
    return collect<ClassSet>(truths, [&](const auto& truth) { return truth.value_or(ClassSet()); });
}

ModelMasses modelMassesOf(const Panel& panel, std::size_t member, const Frame& frame,
                          const std::vector<ClassSet>& truths, const ParameterValues& parameters, const Job& job) {
    using Basis = ModelMasses::Basis;
    const Study study = panel.study.withModel(member);
    const ModelOutputs& model = study.model();
    const Rows rows = rowRange(0, study.size());
    if (!forcesSoftmax(parameters)) {
        if (model.prior) {
            const MethodRun run = runMethod(study, findMethod("edl"), {}, job);
            return {Basis::Opinions, run.assessment.beliefs.masses().as<double>()};
        }
        const bool hasOwn = !whyCannotRun(findMethod("ds"), study);
        if (const auto layer =
                hasOwn ? model.prototypes : fitPrototypes(panel, member, frame.images[member], truths, job))
            return {hasOwn ? Basis::OwnLayer : Basis::Prototypes, massesOf(*layer, model.outputs.features.select(rows)),
                    layer};
    }
    return {Basis::Softmax, softmaxMasses(model.outputs.logits.select(rows), discountIn(parameters))};
}

Matrix<double> softmaxMasses(const Matrix<float>& logits, double discount) {
    Matrix<double> masses(logits.rows(), logits.columns() + 1);
    for (std::size_t row = 0; row < logits.rows(); ++row) {
        std::ranges::transform(softmax(logits.row(row)), masses.row(row).begin(),
                               [&](double p) { return (1 - discount) * p; });
        masses.row(row).back() = discount;
    }
    return masses;
}

}  // namespace beliefscope
