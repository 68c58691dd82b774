#include "core/where/image_places.h"

#include "core/analysis/probe.h"
#include "core/base/statistics.h"
#include "core/patches/crops.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

constexpr std::size_t kCropsAtOnce = 8;
constexpr std::size_t kMostBanks = 4;

/// Judges views with the study's last layer and with the banks that `blank` names.
class ViewJudge {
public:
    ViewJudge(const Analysis& analysis, ImagePlaces blank)
        : study_(*analysis.study),
          last_{.last = lastLayerOf(study_), .prototypes = study_.model().prototypes},
          blank_(std::move(blank)) {
        if (!analysis.pass || !blank_.strange.bank) return;
        for (const PlaceGrid& features : blank_.strange.bank->ordinaryFeatures()) {
            const PlaceGrid logits{features.area, features.size, logitsOf(features.values)};
            const Size finer{2 * features.size.height, 2 * features.size.width};
            const PlaceGrid support = supportFor(logits.resampled(logits.area, finer), usualTarget(analysis, 0));
            blank_.peaksOfGood.push_back(std::ranges::max(support.values.values()));
        }
        std::ranges::sort(blank_.peaksOfGood);
    }

    ImagePlaces judge(const PlacesInView& view, std::size_t row) const {
        ImagePlaces places = blank_;
        const PlaceGrid& features = view.features;
        places.logits = {features.area, features.size, logitsOf(features.values), features.lean};
        if (places.strange.bank) places.strange.grid = places.strange.bank->distancesOf(view.patches, row);
        if (places.novelty.bank)
            places.novelty.grid = places.novelty.bank == places.strange.bank
                                      ? places.strange.grid
                                      : places.novelty.bank->distancesOf(view.patches, row);
        return places;
    }

    ImagePlaces scan(const PlaceReader& reader, std::size_t row, const Job& job) const {
        const Image image = study_.image(row).load();
        const std::vector<Crop> crops = cropsOver(image.size, reader.inputSize(), blank_.scale);
        Mosaic logits;
        Mosaic strange;
        Mosaic novelty;
        for (std::size_t first = 0; first < crops.size(); first += kCropsAtOnce) {
            job.report({"Scanning the image", first, crops.size()});
            const auto some = std::span(crops).subspan(first, std::min(kCropsAtOnce, crops.size() - first));
            for (const PlacesInView& view : reader.read(image, some)) {
                const ImagePlaces crop = judge(view, row);
                logits.add(crop.logits);
                if (crop.strange.bank) strange.add(crop.strange.grid);
                if (crop.novelty.bank) novelty.add(crop.novelty.grid);
            }
        }
        ImagePlaces places = blank_;
        places.logits = std::move(logits).joined();
        places.strange.grid = std::move(strange).joined();
        places.novelty.grid = std::move(novelty).joined();
        return places;
    }

private:
    Matrix<float> logitsOf(const Matrix<float>& features) const {
        if (features.columns() != study_.outputs().features.columns())
            throw InputError("the study's outputs do not have the model's features, so its places cannot be judged");
        return last_.run(features).logits;
    }

    const Study& study_;
    Perceptron last_;
    ImagePlaces blank_;
};

}  // namespace

const PlaceReader& PlaceMapper::readerFor(const Study& study) {
    const std::scoped_lock lock(mutex_);
    return reader_ ? *reader_ : reader_.emplace(study.runner->models[study.modelIndex].forImages);
}

std::shared_ptr<const PatchBank> PlaceMapper::bankFor(const Analysis& analysis, bool onlyPassing, int scale,
                                                      const Job& job) {
    const BankPlan plan = planBank(analysis, onlyPassing, scale);
    if (plan.known.empty()) return nullptr;
    {
        const std::scoped_lock lock(mutex_);
        const auto found =
            std::ranges::find_if(banks_, [&](const auto& bank) { return plan.isServedBy(bank->plan()); });
        if (found != banks_.end()) return *found;
    }
    auto bank = std::make_shared<const PatchBank>(readerFor(*analysis.study), *analysis.study, plan, job);
    const std::scoped_lock lock(mutex_);
    if (banks_.size() == kMostBanks) banks_.erase(banks_.begin());
    banks_.push_back(bank);
    return bank;
}

std::vector<ImagePlaces> PlaceMapper::placesOf(const Analysis& analysis, const Rows& rows, const PlaceRequest& request,
                                               const Job& job) {
    const Study& study = *analysis.study;
    ImagePlaces blank{.scale = request.scale};
    if (request.wantsStrange) blank.strange.bank = bankFor(analysis, analysis.pass != nullptr, request.scale, job);
    if (request.wantsNovelty) blank.novelty.bank = bankFor(analysis, false, request.scale, job);
    const ViewJudge judge(analysis, blank);
    const PlaceReader& reader = readerFor(study);
    if (request.scale > 0)
        return collect<ImagePlaces>(rows, [&](std::size_t row) { return judge.scan(reader, row, job); });
    const std::vector<PlacesInView> views = reader.read(select(study.samples.images, rows));
    return collect<ImagePlaces>(rowRange(0, rows.size()), [&](std::size_t i) {
        ImagePlaces places = judge.judge(views.at(i), rows[i]);
        places.isSuspect = analysis.pass && !analysis.passes(rows[i]);
        return places;
    });
}

ClassSet usualTarget(const Analysis& analysis, std::size_t row) {
    if (!analysis.pass) return {analysis.topClass(row)};
    std::vector<int> defects = ClassSet::all(analysis.study->classCount()).toVector();
    std::erase_if(defects, [&](int k) { return analysis.pass->isGood(k); });
    return ClassSet(defects);
}

double logOddsOf(std::span<const float> logits, const ClassSet& classes) {
    std::vector<float> inside;
    std::vector<float> outside;
    for (int k = 0; k < std::ssize(logits); ++k) (classes.contains(k) ? inside : outside).push_back(logits[k]);
    return logSumExp(inside) - logSumExp(outside);
}

PlaceGrid supportFor(const PlaceGrid& logits, const ClassSet& classes) {
    PlaceGrid support{logits.area, logits.size, {logits.values.rows(), 1}, logits.lean};
    for (std::size_t cell = 0; cell < logits.values.rows(); ++cell)
        support.values(cell, 0) = static_cast<float>(logOddsOf(logits.values.row(cell), classes));
    return support;
}

PlaceGrid supportByOcclusion(const Analysis& analysis, std::size_t row, const ClassSet& classes, const Job& job) {
    const ImageRunner& runner = *imageRunnerOf(*analysis.study);
    const ImageSource& image = analysis.study->image(row);
    const Matrix<float> logits = runOcclusions(analysis, runner.viewOf(image), job).logits;
    const auto logOdds = collect<double>(rowRange(0, logits.rows()),
                                         [&](std::size_t run) { return logOddsOf(logits.row(run), classes); });
    return occlusionGrid(occlusionEffects(logOdds), runner.seenArea(image, image.load().size));
}

}  // namespace beliefscope
