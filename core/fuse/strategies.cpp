#include "core/fuse/strategies.h"

#include "core/analysis/method_run.h"
#include "core/fuse/joint_training.h"
#include "core/fuse/softmax_learner.h"
#include "core/learn/eigen.h"
#include "core/map/plane.h"

namespace beliefscope {
namespace {

using Sources = std::vector<std::vector<Portion>>;
constexpr std::size_t kMostTuningExamples = 5000;

/// Spreads each class's probability evenly over its fine classes.
std::vector<Portion> evenPortions(const std::vector<ClassSet>& images) {
    std::vector<Portion> portions;
    for (std::size_t k = 0; k < images.size(); ++k) {
        for (const int fine : images[k].classes())
            portions.push_back({k, {fine}, 1 / static_cast<double>(images[k].size())});
    }
    return portions;
}

class Contest {
public:
    Contest(const Fusion& fusion, const Job& job)
        : fusion_(fusion),
          panel_(*fusion.panel),
          classCount_(fusion.frame.classCount()),
          job_(job),
          data_(rowRange(0, fusion.size())) {
        examples_ = rowRange(panel_.dataCount(), panel_.size());
        std::erase_if(examples_, [&](std::size_t sample) { return fusion.truths[sample].empty(); });
        examples_ = subsample(kMostTuningExamples, examples_);
        truths_ = select(fusion.truths, examples_);
        for (const auto& images : fusion.frame.images) {
            refined_.push_back(portionsOf(images, classCount_));
            spread_.push_back(evenPortions(images));
        }
    }

    bool canLearn() const { return !examples_.empty(); }

    std::optional<double> alone(std::size_t member) const {
        return score({refined_[member]}, {fusion_.modelMasses[member].masses});
    }

    std::optional<double> ofSoftmaxes(bool spreads) const {
        std::vector<Matrix<double>> masses;
        for (const ModelOutputs& model : panel_.models())
            masses.push_back(softmaxMasses(model.outputs.logits.select(data_), 0));
        return score(spreads ? spread_ : refined_, masses);
    }

    std::optional<double> ofTunedSoftmaxes(bool spreads) const {
        std::vector<Trainee> trainees;
        for (std::size_t m = 0; m < panel_.models().size(); ++m) trainees.push_back({softmaxLearner(m, 0)});
        return tuned(spreads ? spread_ : refined_, trainees,
                     spreads ? "Fine-tuning through BF" : "Fine-tuning through PMF");
    }

    std::optional<double> ofTunedMasses() const {
        std::vector<Trainee> trainees;
        for (const ModelMasses& own : fusion_.modelMasses) {
            const std::size_t m = trainees.size();
            if (own.layer) {
                trainees.push_back({std::make_shared<PrototypeLearner>(*own.layer, featuresOf(m, examples_))});
            } else if (own.basis == ModelMasses::Basis::Softmax) {
                trainees.push_back({softmaxLearner(m, discountIn(fusion_.settings.parameters))});
            } else {
                trainees.push_back({.held = own.masses.select(examples_)});
            }
        }
        return tuned(refined_, trainees, "Fine-tuning through the mass fusion");
    }

    std::optional<double> ofJoinedFeatures(bool isEvidential) const {
        if (!canLearn()) return std::nullopt;
        const Matrix<float> features = joinedFeatures(examples_);
        std::shared_ptr<MassLearner> learner;
        if (isEvidential) {
            // To start, the samples of a coarse label are dealt out to its fine classes in turn.
            std::vector<int> classes;
            for (const ClassSet& truth : truths_) classes.push_back(truth.classes()[classes.size() % truth.size()]);
            learner = std::make_shared<PrototypeLearner>(
                startingPrototypes(features, classes, classCount_, 0, std::vector<double>(features.columns(), 1), 0,
                                   job_),
                features);
        } else {
            learner = std::make_shared<SoftmaxLearner>(
                LinearLayer{Matrix<float>(classCount_, features.columns()), std::vector<float>(classCount_)}, features,
                0);
        }
        const Sources direct{portionsOf(setsOfSize(classCount_, 1), classCount_)};
        const auto parameters = trainJointly({direct, classCount_}, {{learner}}, truths_, job_,
                                             isEvidential ? "Training EFC" : "Training PFC");
        return score(direct, {learner->massesAt(parameters.front(), joinedFeatures(data_))});
    }

private:
    Matrix<float> featuresOf(std::size_t member, const Rows& samples) const {
        return mappedValues(panel_.models()[member].outputs).select(samples);
    }

    /// Puts all the models' features side by side, with each model's scaled to the same spread.
    Matrix<float> joinedFeatures(const Rows& samples) const {
        std::size_t width = 0;
        for (const ModelOutputs& member : panel_.models()) width += mappedValues(member.outputs).columns();
        Matrix<float> joined(samples.size(), width);
        Eigen::Index column = 0;
        for (std::size_t m = 0; m < panel_.models().size(); ++m) {
            const Matrix<float> known = featuresOf(m, examples_);
            const float square =
                (asEigen(known).rowwise() - asEigen(known).colwise().mean().eval()).rowwise().squaredNorm().mean();
            const Matrix<float> own = featuresOf(m, samples);
            asEigen(joined).middleCols(column, asEigen(own).cols()) =
                asEigen(own) / (square > 0 ? std::sqrt(square) : 1);
            column += asEigen(own).cols();
        }
        return joined;
    }

    std::shared_ptr<MassLearner> softmaxLearner(std::size_t member, double discount) const {
        return std::make_shared<SoftmaxLearner>(lastLayerOf(panel_.study.withModel(member)),
                                                featuresOf(member, examples_), discount);
    }

    std::optional<double> tuned(const Sources& sources, const std::vector<Trainee>& trainees,
                                const std::string& stage) const {
        const auto parameters = trainJointly({sources, classCount_}, trainees, truths_, job_, stage);
        std::vector<Matrix<double>> masses;
        for (std::size_t m = 0; m < trainees.size(); ++m)
            masses.push_back(trainees[m].learner ? trainees[m].learner->massesAt(parameters[m], featuresOf(m, data_))
                                                 : fusion_.modelMasses[m].masses);
        return score(sources, masses);
    }

    std::optional<double> score(const Sources& sources, const std::vector<Matrix<double>>& masses) const {
        const bool hasZeros = std::ranges::any_of(
            panel_.models(), [](const ModelOutputs& member) { return member.outputs.fromProbabilities; });
        const auto pointers = collect<const Matrix<double>*>(masses, [&](const Matrix<double>& some) { return &some; });
        return accuracyOf(combineAll({sources, classCount_}, classCount_, pointers, data_.size(),
                                     hasZeros ? kLeastAgreement : 0, job_)
                              .decided,
                          fusion_.truths)
            .share();
    }

    const Fusion& fusion_;
    const Panel& panel_;
    int classCount_;
    const Job& job_;
    Rows data_;
    /// The labelled samples of the reference set, and their truths.
    Rows examples_;
    std::vector<ClassSet> truths_;
    Sources refined_;
    Sources spread_;
};

}  // namespace

std::vector<StrategyScore> compareStrategies(const Fusion& fusion, bool fineTunes, const Job& job) {
    if (fusion.accuracy().labelled == 0)
        throw InputError("the strategies are compared by their accuracy, and no sample of the data has a label");
    const Contest contest(fusion, job);
    if (fineTunes && !contest.canLearn()) throw InputError("fine-tuning takes a labelled reference set to learn from");
    const std::optional<double> none;
    std::vector<StrategyScore> scores{
        {"mfe", "Mass fusion (MFE)",
         "Each model's masses are moved to the common frame, and combined by Dempster's rule.",
         fusion.accuracy().share(), fineTunes ? contest.ofTunedMasses() : none},
        {"pmf", "Probabilities as masses (PMF)",
         "The same with each model's softmax, which leaves no mass on “anything”.", contest.ofSoftmaxes(false),
         fineTunes ? contest.ofTunedSoftmaxes(false) : none},
        {"bf", "Bayesian fusion (BF)",
         "Each softmax is spread evenly over its fine classes, and the results are multiplied.",
         contest.ofSoftmaxes(true), fineTunes ? contest.ofTunedSoftmaxes(true) : none},
        {"pfc", "Joined features, softmax (PFC)",
         "A new softmax layer learns from all models' features, on the reference set.",
         contest.ofJoinedFeatures(false)},
        {"efc", "Joined features, DS layer (EFC)",
         "A new DS layer learns from all models' features, on the reference set.", contest.ofJoinedFeatures(true)}};
    for (std::size_t m = 0; m < fusion.panel->models().size(); ++m) {
        const std::string& name = fusion.panel->models()[m].name;
        scores.push_back({name, name + " alone", "This model's masses on the common frame, with no other's.",
                          contest.alone(m), none, true});
    }
    return scores;
}

}  // namespace beliefscope
