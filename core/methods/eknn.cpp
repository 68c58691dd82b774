// The evidential k-nearest neighbours of Denœux (1995), with the fit of Zouhal and Denœux (1998).
#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/belief/class_weights.h"
#include "core/learn/descent.h"
#include "core/learn/eigen.h"
#include "core/learn/neighbour_search.h"
#include "core/methods/evidential.h"

namespace beliefscope {
namespace {

constexpr double kStrength = 0.95;
constexpr std::size_t kMostNeighbours = 20000;
/// The leave-one-out fit uses at most this many of the known samples.
constexpr std::size_t kMostLeftOut = 2000;
constexpr std::size_t kMostTried = 15;

const Parameter kNeighbours{.name = "k",
                            .title = "Neighbours k",
                            .help =
                                "How many neighbours give evidence. At 0 it is the number up to 15 that makes the "
                                "fewest errors on the reference set.",
                            .initial = 5,
                            .maximum = 100,
                            .step = 1,
                            .decimals = 0,
                            .minimumLabel = "the best"};

using Neighbourhood = std::vector<Near>;

class EvidentialNeighbours : public FittedMethod {
public:
    explicit EvidentialNeighbours(const FitInput& input)
        : examples_(examplesOf(input, kMostNeighbours)),
          search_(std::move(examples_.features), examples_.scales),
          classCount_(input.classCount()) {
        const auto wanted = static_cast<std::size_t>(valueOf(kNeighbours, input.parameters));
        const LeftOut leftOut = leaveOut(wanted > 0 ? wanted : kMostTried, input.job);
        Fit best = fit(leftOut, std::max<std::size_t>(wanted, 1), input.job);
        for (std::size_t count = 2; wanted == 0 && count <= kMostTried; ++count) {
            if (Fit other = fit(leftOut, count, input.job); other.errors < best.errors) best = std::move(other);
        }
        fit_ = std::move(best);
        if (wanted == 0) fittedValues.push_back({"neighbours", static_cast<double>(fit_.count)});
        fittedValues.push_back({"leave-one-out error", fit_.errors});
        fittedValues.push_back({"cost", fit_.cost});
        for (int k = 0; k < classCount_ && classCount_ <= 3; ++k)
            fittedValues.push_back({fmt::format("γ{}", k + 1), fit_.sharpness[k]});
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result = blankOverClassesAndAll(outputs.size(), classCount_);
        const Matrix<Near> all = search_.nearestTo(outputs.features, fit_.count);
        for (std::size_t i = 0; i < all.rows(); ++i) {
            const std::vector<double> weights = weightsOf(all.row(i), fit_.sharpness);
            setFromWeights(result, i, weights, -asEigen(weights).sum());
        }
        return result;
    }

    std::vector<EvidenceSource> evidenceSources(const Outputs& sample) const override {
        const Neighbourhood nearest = search_.nearestTo(sample.features, fit_.count).values();
        auto all = collect<EvidenceSource>(nearest, [&](const Near& near) -> EvidenceSource {
            return {classOf(near), supportOf(near, fit_.sharpness), std::sqrt(near.square), examples_.rows[near.index]};
        });
        std::ranges::stable_sort(all, std::greater(), &EvidenceSource::support);
        return all;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& names) const override {
        return workedStepsOfEvidence(*this, sample, names,
                                     {"Each neighbour supports its class", "s = 0.95 exp(−γ d²)"});
    }

    double cost() const override { return search_.cost(); }

private:
    struct LeftOut {
        std::vector<int> classes;
        std::vector<Neighbourhood> neighbours;
    };
    struct Fit {
        std::size_t count = 0;
        std::vector<double> sharpness;  ///< γ, by class
        double cost = 0;
        double errors = 0;
    };

    int classOf(const Near& near) const { return examples_.classes[near.index]; }
    double supportOf(const Near& near, const std::vector<double>& sharpness) const {
        return kStrength * std::exp(-sharpness[classOf(near)] * near.square);
    }

    std::vector<double> weightsOf(std::span<const Near> nearest, const std::vector<double>& sharpness) const {
        std::vector<double> weights(classCount_);
        for (const Near& near : nearest) weights[classOf(near)] -= std::log1p(-supportOf(near, sharpness));
        return weights;
    }

    LeftOut leaveOut(std::size_t count, const Job& job) const {
        const Rows chosen = subsample(kMostLeftOut, rowRange(0, search_.known().rows()));
        LeftOut leftOut{select(examples_.classes, chosen), std::vector<Neighbourhood>(chosen.size())};
        parallelFor(
            chosen.size(), 128, job, "Finding the reference set's neighbours", [&](std::size_t begin, std::size_t end) {
                const Matrix<Near> found =
                    search_.nearestTo(search_.known().select(std::span(chosen).subspan(begin, end - begin)), count + 1);
                for (std::size_t i = begin; i < end; ++i) {
                    std::ranges::copy_if(found.row(i - begin), std::back_inserter(leftOut.neighbours[i]),
                                         [&](const Near& near) { return near.index != chosen[i]; });
                }
            });
        return leftOut;
    }

    /// Returns the mean squared distance to the k-th neighbour. Measuring in this unit makes the fit independent of the
    /// data's scale.
    static double unitOf(const LeftOut& leftOut, std::size_t count) {
        double sum = 0;
        for (const Neighbourhood& nearest : leftOut.neighbours)
            sum += nearest.empty() ? 0 : nearest[std::min(count, nearest.size()) - 1].square;
        return sum > 0 ? sum / static_cast<double>(leftOut.classes.size()) : 1;
    }

    /// Returns the leave-one-out cost and error rate, and adds to the cost's gradient. `roots` holds √(γ · unit) for
    /// each class.
    Fit judge(const LeftOut& leftOut, std::size_t count, std::span<const double> roots,
              std::span<double> gradient) const {
        const double unit = unitOf(leftOut, count);
        const double share = 1.0 / static_cast<double>(leftOut.classes.size());
        Fit result{count};
        for (const double root : roots) result.sharpness.push_back(root * root / unit);
        std::vector<double> masses(classCount_ + 1);
        std::vector<double> slopes(classCount_ + 1);
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < leftOut.classes.size(); ++i) {
            const auto nearest = std::span(leftOut.neighbours[i]).first(std::min(count, leftOut.neighbours[i].size()));
            massesFromWeights(weightsOf(nearest, result.sharpness), masses);
            result.cost += pignisticError(masses, leftOut.classes[i], share, slopes);
            wrong += std::max_element(masses.begin(), masses.end() - 1) - masses.begin() != leftOut.classes[i] ? 1 : 0;
            backpropagateToWeights(masses, slopes);
            for (const Near& near : nearest) {
                const double support = supportOf(near, result.sharpness);
                const int k = classOf(near);
                gradient[k] -= slopes[k] * support / (1 - support) * 2 * roots[k] * near.square / unit;
            }
        }
        result.errors = share * static_cast<double>(wrong);
        return result;
    }

    Fit fit(const LeftOut& leftOut, std::size_t count, const Job& job) const {
        Descent descent(std::vector<double>(classCount_, 1));
        descent.run([&](auto roots, auto gradient) { return judge(leftOut, count, roots, gradient).cost; },
                    classCount_ > 100 ? 40 : 300, 1e-6, job, "Fitting the neighbours' reach");
        std::vector<double> unused(classCount_);
        return judge(leftOut, count, descent.best(), unused);
    }

    Examples examples_;  ///< without their features, which the search has taken
    NeighbourSearch search_;
    int classCount_;
    Fit fit_;
};

}  // namespace

Method eknnMethod() {
    return {.name = "eknn",
            .title = "Evidential neighbours",
            .description =
                "EkNN. Each of the nearest reference samples is evidence for its own class, the weaker the farther it "
                "is. What none of them supports stays on \"anything\".",
            .formula = "mⱼ({q}) = 0.95 exp(−γ_q dⱼ²), the rest on Ω; joined by Dempster's rule",
            .needs = {.reference = true, .features = true, .logits = false},
            .parameters = {kNeighbours, scaleParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<EvidentialNeighbours>(input); }};
}

}  // namespace beliefscope
