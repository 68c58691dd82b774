#include "core/where/overlay.h"

#include <fmt/format.h>

#include "core/analysis/probe.h"
#include "core/base/statistics.h"
#include "core/io/images/masks.h"
#include "core/run/runner.h"
#include "core/where/mask_score.h"

namespace beliefscope {
namespace {

constexpr std::size_t kScoresOfThumbnail = 100'000;
/// Smaller effects and log-odds are drawn faintly, and not stretched to full colour.
constexpr double kLeastFullEffect = 0.1;
constexpr double kLeastFullLogOdds = 3;
constexpr float kLeastEffectToTell = 0.005F;

/// Returns whether the network's results for one analysis hold for the other.
bool runsAlike(const Analysis& one, const Analysis& other) {
    return one.study->model().head == other.study->model().head &&
           one.study->labels.reference == other.study->labels.reference &&
           one.study->isComplete == other.study->isComplete && one.settings.passClasses == other.settings.passClasses &&
           one.run->passes == other.run->passes;
}

class OverlayMaker {
public:
    OverlayMaker(Overlay& overlay, PlaceMapper& mapper, std::size_t row, const Job& job)
        : overlay_(overlay),
          analysis_(*overlay.analysis),
          study_(*analysis_.study),
          mapper_(mapper),
          row_(row),
          job_(job) {}

    void make() {
        if (const auto why = whyNoProbe(study_, row_)) throw InputError(*why);
        const OverlayKind wanted = overlay_.request.kind;
        if (wanted == OverlayKind::Occlusion || (wanted == OverlayKind::Support && !mapper_.canMap(study_)))
            return addOcclusion();
        if (!mapper_.canMap(study_))
            throw InputError(
                "This model does not pool its features from a map of the image, so it has only the occlusion overlay.");
        runPlaces();
        if (wanted == OverlayKind::Verdicts) addVerdicts();
        if (wanted == OverlayKind::Support) addSupport();
        if (wanted == OverlayKind::Strange) addStrange();
    }

private:
    void runPlaces() {
        const OverlayRequest& request = overlay_.request;
        // A scan is too slow to repeat for another overlay, so it finds everything at once.
        const bool wantsVerdicts = request.scale > 0 || request.kind == OverlayKind::Verdicts;
        const PlaceRequest wanted{
            request.scale > 0 || request.kind == OverlayKind::Strange || (wantsVerdicts && analysis_.pass),
            wantsVerdicts, request.scale};
        const auto& known = overlay_.places;
        const bool isSuspect = wanted.scale == 0 && analysis_.pass && !analysis_.passes(row_);
        if (known && known->scale == wanted.scale && known->isSuspect == isSuspect &&
            (wanted.scale > 0 ||
             ((!wanted.wantsStrange || known->strange.bank) && (!wanted.wantsNovelty || known->novelty.bank))))
            return;
        overlay_.places =
            std::make_shared<const ImagePlaces>(mapper_.placesOf(analysis_, {row_}, wanted, job_).front());
    }

    void setHeat(const PlaceGrid& values, double low, double high) {
        constexpr double kCells = 112 * 112;
        const double factor =
            overlay_.request.isSmall ? 2 : std::max(2.0, std::sqrt(kCells / static_cast<double>(values.values.rows())));
        PlaceGrid& heat = overlay_.heat = values.resampled(
            values.area, {static_cast<int>(factor * values.size.height), static_cast<int>(factor * values.size.width)});
        overlay_.peak = heat.peak();
        const double least = overlay_.kind == OverlayKind::Occlusion ? -1 : 0;
        for (float& value : std::span(heat.values.data(), heat.values.rows()))
            value = static_cast<float>(std::clamp((value - low) / (high - low), least, 1.0));
        if (const auto mask = overlay_.request.isSmall ? std::nullopt : maskOf(study_.image(row_)))
            overlay_.reading +=
                isHit(*overlay_.peak, *mask) ? " The ringed peak hits the mask." : " The ringed peak misses the mask.";
    }

    void addVerdicts() {
        overlay_.kind = OverlayKind::Verdicts;
        overlay_.beliefs = overlay_.request.isSmall
                               ? std::make_shared<const PlaceBeliefs>(analysis_, *overlay_.places, kScoresOfThumbnail)
                               : std::make_shared<const PlaceBeliefs>(analysis_, *overlay_.places);
        overlay_.reading = guaranteeOfPlaces(analysis_, *overlay_.places);
    }

    void addSupport() {
        overlay_.kind = OverlayKind::Support;
        const auto& chosen = overlay_.request.target;
        const ClassSet target = chosen.value_or(usualTarget(analysis_, row_));
        if (target.size() % study_.classes().size() == 0)
            throw InputError("Every place supports \"anything\" alike. Choose a smaller set.");
        const PlaceGrid support = supportFor(overlay_.places->logits, target);
        std::vector<double> sorted(support.values.values().begin(), support.values.values().end());
        std::ranges::sort(sorted);
        const std::string name = !chosen && analysis_.pass ? "a defect" : nameOfSet(study_, target.classes());
        overlay_.reading = sorted.back() > 0 ? fmt::format("Orange marks the strongest support for {}.", name)
                                             : fmt::format("No place favours {} over the other classes.", name);
        if (!chosen && analysis_.pass && sorted.back() > 0) overlay_.reading += " Good images have some too.";
        const double low =
            std::max(quantileOfSorted(sorted, 0.5), std::min(0.0, std::max(sorted.back(), 0.0) - kLeastFullLogOdds));
        setHeat(support, low, std::max(sorted.back(), low + kLeastFullLogOdds));
    }

    void addStrange() {
        const auto& [distances, bank] = overlay_.places->strange;
        if (!bank) throw InputError("This takes the reference set's images, and the study has only their outputs.");
        overlay_.kind = OverlayKind::Strange;
        const double most = std::ranges::max(distances.values.values());
        const char* others = analysis_.pass ? "good" : study_.reference() != nullptr ? "reference" : "other";
        overlay_.reading = fmt::format("Pink marks what is unlike the {} images.", others);
        if (const NoveltyRanks& peaks = bank->peaks(); peaks.size() > 0)
            overlay_.reading +=
                fmt::format(" {} of {} ordinary {} have a place as strange.", peaks.countAsStrange(most), peaks.size(),
                            overlay_.request.scale > 0 ? "crops" : "images");
        const auto [low, usualPeak] = bank->usualDistances();
        setHeat(distances, low, std::max({most, low + 1.5 * (usualPeak - low), low + 1e-3}));
    }

    void addOcclusion() {
        const ImageRunner& runner = *imageRunnerOf(study_);
        const ImageSource& image = study_.image(row_);
        if (!overlay_.occlusions)
            overlay_.occlusions = std::make_shared<const Outputs>(runOcclusions(analysis_, runner.viewOf(image), job_));
        // A risk rule may choose a set that has no mass, and so nothing to explain.
        const SetRow usual = std::ranges::max(explainSample(analysis_, row_).sets, {}, [](const SetRow& bar) {
            return std::pair(bar.isChosen && bar.mass > 0, bar.mass);
        });
        const ClassSet target = overlay_.request.target.value_or(ClassSet(usual.classes));
        Matrix<float> effects =
            occlusionEffects(judgeAs(analysis_, row_, *overlay_.occlusions, job_).beliefs, target.classes());
        const auto [least, most] = std::ranges::minmax(effects.values());
        const std::string name = nameOfSet(study_, target.classes());
        overlay_.kind = OverlayKind::Occlusion;
        if (std::max(most, -least) < kLeastEffectToTell) {
            overlay_.reading = fmt::format("No one part of the image changes the mass of \"{}\".", name);
            return;
        }
        // With pass classes, orange always points to a defect.
        const bool isGood = analysis_.pass && !target.empty() &&
                            std::ranges::all_of(target.classes(), [&](int k) { return analysis_.pass->isGood(k); });
        for (float& effect : std::span(effects.data(), effects.values().size())) effect *= isGood ? -1 : 1;
        overlay_.reading =
            fmt::format("{} speaks for \"{}\" and {} against it: covering a part changes its mass by up to {:.2f}.",
                        isGood ? "Blue" : "Orange", name, isGood ? "orange" : "blue", std::max(most, -least));
        setHeat(occlusionGrid(effects, runner.seenArea(image, image.load().size)), 0,
                std::max<double>({kLeastFullEffect, most, -least}));
    }

    Overlay& overlay_;
    const Analysis& analysis_;
    const Study& study_;
    PlaceMapper& mapper_;
    std::size_t row_;
    const Job& job_;
};

}  // namespace

Overlay makeOverlay(std::shared_ptr<const Analysis> analysis, PlaceMapper& mapper, std::size_t row,
                    const OverlayRequest& request, const Overlay* previous, const Job& job) {
    Overlay overlay{std::move(analysis), request};
    if (previous != nullptr && runsAlike(*previous->analysis, *overlay.analysis)) {
        overlay.places = previous->places;
        overlay.occlusions = previous->occlusions;
    }
    try {
        OverlayMaker(overlay, mapper, row, job).make();
    } catch (const InputError& error) {
        return {overlay.analysis, request,        OverlayKind::None, nullptr, {}, {},
                error.what(),     overlay.places, overlay.occlusions};
    }
    return overlay;
}

}  // namespace beliefscope
