#include "core/fuse/fusion.h"

#include <fmt/core.h>

#include "core/analysis/explanation.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostMasses = 500'000'000;

}  // namespace

Verdicts combineAll(const Conjunction& conjunction, int classCount, const std::vector<const Matrix<double>*>& masses,
                    std::size_t count, double leastAgreement, const Job& job) {
    std::vector<ClassSet> sets = conjunction.sets();
    sets.emplace_back();
    if (sets.size() * count > kMostMasses)
        throw InputError(fmt::format("{} samples with {} fused sets each are too many", count, sets.size()));
    Verdicts verdicts{Beliefs::over(sets, count, classCount), std::vector<double>(count, 1),
                      std::vector<int>(count, kNoDecision)};
    parallelFor(count, 256, job, [&](std::size_t begin, std::size_t end) {
        Conjunction::Masses rows(masses.size());
        Conjunction::Trace trace;
        for (std::size_t sample = begin; sample < end; ++sample) {
            for (std::size_t m = 0; m < masses.size(); ++m) rows[m] = masses[m]->row(sample);
            conjunction.combine(rows, trace);
            const double agreement = std::accumulate(trace.back().begin(), trace.back().end(), 0.0);
            const std::span<float> fused = verdicts.beliefs.editMasses(sample);
            if (agreement <= leastAgreement) {
                fused.back() = 1;
                continue;
            }
            std::ranges::transform(trace.back(), fused.begin(),
                                   [&](double mass) { return static_cast<float>(mass / agreement); });
            verdicts.conflict[sample] = std::max(0.0, 1 - agreement);
            verdicts.decided[sample] = verdicts.beliefs.bestClass(sample, verdicts.beliefs.support(sample));
        }
    });
    return verdicts;
}

std::vector<Portion> portionsOf(const std::vector<ClassSet>& images, int classCount) {
    std::vector<Portion> portions;
    portions.reserve(images.size() + 1);
    for (const ClassSet& image : images) portions.push_back({portions.size(), image});
    portions.push_back({images.size(), ClassSet::all(classCount)});
    return portions;
}

Accuracy accuracyOf(const std::vector<int>& decided, const std::vector<ClassSet>& truths) {
    Accuracy accuracy;
    for (std::size_t sample = 0; sample < decided.size(); ++sample) {
        if (!truths[sample].empty()) accuracy.count(truths[sample].contains(decided[sample]));
    }
    return accuracy;
}

double Fusion::meanConflict() const {
    return mean(verdicts.conflict);
}

Beliefs Fusion::beliefsOf(std::size_t member, std::size_t sample) const {
    Beliefs beliefs = Beliefs::overClassesAndAll(1, panel->models()[member].outputs.classCount());
    std::ranges::copy(modelMasses[member].masses.row(sample), beliefs.editMasses(0).begin());
    return beliefs;
}

std::string Fusion::nameOf(const ClassSet& fine) const {
    for (std::size_t m = 0; m < frame.images.size() && fine.size() > 1 && std::ssize(fine) < frame.classCount(); ++m) {
        const auto found = std::ranges::find(frame.images[m], fine);
        if (found == frame.images[m].end()) continue;
        const std::string& name = panel->models()[m].classes[found - frame.images[m].begin()];
        return frame.setNamed(name) == fine ? "any " + name : "none of " + panel->models()[m].name;
    }
    return nameOfSet(frame.classes, fine.classes());
}

Fusion fuse(std::shared_ptr<const Panel> panel, const FusionSettings& settings, const Job& job) {
    Fusion fusion{.panel = std::move(panel), .settings = settings};
    const Panel& members = *fusion.panel;
    fusion.frame = buildFrame(members.modelClasses(), settings.refinements);
    const Frame& frame = fusion.frame;
    fusion.warnings = frame.warnings;
    fusion.warnings.insert(fusion.warnings.end(), members.study.warnings.begin(), members.study.warnings.end());
    fusion.truths = truthsIn(members, frame, fusion.warnings);
    std::vector<std::vector<Portion>> portions;
    std::vector<const Matrix<double>*> masses;
    fusion.modelMasses.reserve(members.models().size());
    for (std::size_t m = 0; m < members.models().size(); ++m) {
        masses.push_back(
            &fusion.modelMasses.emplace_back(modelMassesOf(members, m, frame, fusion.truths, settings.parameters, job))
                 .masses);
        portions.push_back(portionsOf(frame.images[m], frame.classCount()));
    }
    job.report({"Fusing"});
    fusion.verdicts =
        combineAll({portions, frame.classCount()}, frame.classCount(), masses, fusion.size(), kLeastAgreement, job);

    const std::size_t total = fusion.totalConflicts();
    const std::string remedy = "map their classes onto common fine classes, or give the softmax a discount";
    if (total == fusion.size())
        throw InputError("the models are in total conflict on every sample, so Dempster's rule is undefined; " +
                         remedy);
    if (total > 0)
        fusion.warnings.insert(
            fusion.warnings.begin(),
            fmt::format(
                "The models are in total conflict on {} of the samples, which get no decision. To decide them, {}.",
                total, remedy));
    fusion.byConflict = rowRange(0, fusion.size());
    std::ranges::stable_sort(fusion.byConflict, std::greater(),
                             [&](std::size_t sample) { return fusion.verdicts.conflict[sample]; });
    return fusion;
}

std::string describeBasis(ModelMasses::Basis basis) {
    static const std::vector<std::string> words{"its own DS layer", "its evidence",
                                                "prototypes fitted on the reference set", "its softmax, discounted"};
    return words[static_cast<std::size_t>(basis)];
}

}  // namespace beliefscope
