// A softmax layer read as a combination of evidence (Denœux 2019).
#include <fmt/core.h>

#include "core/belief/weights_of_evidence.h"
#include "core/learn/eigen.h"
#include "core/methods/evidential.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostSets = 256;

/// Returns the focal sets to report: all sets up to the largest size that stays within `kMostSets`, followed by Ω.
std::vector<ClassSet> listedSets(int classCount) {
    std::vector<ClassSet> sets = setsOfSize(classCount, 1);
    double ofSize = classCount;
    for (int size = 2; size < classCount; ++size) {
        ofSize *= 1.0 * (classCount - size + 1) / size;
        if (static_cast<double>(sets.size()) + ofSize > kMostSets) break;
        std::ranges::move(setsOfSize(classCount, size), std::back_inserter(sets));
    }
    sets.push_back(ClassSet::all(classCount));
    return sets;
}

class SoftmaxEvidence : public FittedMethod {
public:
    explicit SoftmaxEvidence(const FitInput& input)
        : kind_(Beliefs::over(listedSets(input.outputs.classCount()), 0, input.outputs.classCount())),
          slopes_(asEigen(input.lastLayer.weights).cast<double>()),
          mean_(Eigen::RowVectorXd::Zero(slopes_.cols())) {
        for (const std::size_t row : input.rows)
            mean_ += asEigen(input.outputs.features.select(Rows{row})).cast<double>() / input.rows.size();
        slopes_.rowwise() -= slopes_.colwise().mean().eval();
        const Eigen::VectorXd bias = asEigen(input.lastLayer.bias).transpose().cast<double>();
        offsets_ = ((bias + slopes_ * mean_.transpose()).array() - bias.mean()) / slopes_.cols();

        const int largest = static_cast<int>(kind_.focalSet(0, kind_.focalCount() - 2).size());
        if (largest + 1 < kind_.classCount())
            warnings.push_back(
                fmt::format("With {} classes the sets are too many to list, so the mass of every set of more than {} "
                            "is shown on \"anything\". The conflict and the ignorance are exact.",
                            kind_.classCount(), largest));
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{kind_.blank(outputs.size())};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            auto [inFavour, against] = weightsOf(outputs, i);
            const CombinedWeights combined(std::move(inFavour), std::move(against));
            const auto masses = result.beliefs.editMasses(i);
            double rest = 1;
            for (std::size_t index = 0; index + 1 < masses.size(); ++index) {
                const double mass = combined.mass(kind_.focalSet(0, index));
                masses[index] = static_cast<float>(mass);
                rest -= mass;
            }
            masses.back() = static_cast<float>(std::max(0.0, rest));
            result.novelty.push_back(combined.logIgnorance());
            result.accord.push_back({combined.conflict(), std::exp(combined.logIgnorance())});
        }
        return result;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& names) const override {
        const auto [inFavour, against] = weightsOf(sample, 0);
        WorkedStep weighing{"Each feature speaks for or against a class",
                            "w = B·(f − μ) + offset;  w⁺ and w⁻ sum its two signs"};
        for (std::size_t k = 0; k < names.size(); ++k)
            weighing.lines.push_back(fmt::format("{}: {:.2f} for, {:.2f} against", names[k], inFavour[k], against[k]));
        return {weighing,
                {"Dempster's rule joins them", "1 − exp(−w⁺) on k;  1 − exp(−w⁻) on all but k",
                 linesOfMasses(assess(sample), names)}};
    }

    double cost() const override { return static_cast<double>(3 * slopes_.size() + 40 * kind_.focalCount()); }

private:
    std::pair<std::vector<double>, std::vector<double>> weightsOf(const Outputs& outputs, std::size_t row) const {
        const Eigen::RowVectorXd centred =
            asEigen(outputs.features).row(static_cast<Eigen::Index>(row)).cast<double>() - mean_;
        std::vector<double> inFavour(slopes_.rows());
        std::vector<double> against(slopes_.rows());
        for (Eigen::Index k = 0; k < slopes_.rows(); ++k) {
            const auto weights = slopes_.row(k).array() * centred.array() + offsets_[k];
            inFavour[k] = weights.max(0).sum();
            against[k] = -weights.min(0).sum();
        }
        return {std::move(inFavour), std::move(against)};
    }

    Beliefs kind_;
    RowMajor<double> slopes_;
    Eigen::RowVectorXd mean_;
    Eigen::VectorXd offsets_;
};

}  // namespace

Method softmaxEvidenceMethod() {
    return {.name = "woe",
            .title = "Weights of evidence",
            .description =
                "Reads the softmax layer as Dempster's rule at work: each feature is evidence for or against each "
                "class. It shows the conflict and the ignorance that the probabilities hide.",
            .formula = "m = ⊕ₖ {k}^w⁺ₖ ⊕ (not k)^w⁻ₖ;  pl(k)/Σ pl = softmax(o)ₖ",
            .needs = {.reference = true, .features = true, .lastLayer = true},
            .fit = [](const FitInput& input) { return std::make_unique<SoftmaxEvidence>(input); }};
}

}  // namespace beliefscope
