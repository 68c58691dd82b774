#include "core/where/study_places.h"

#include <fmt/format.h>

#include <limits>

#include "core/analysis/probe.h"
#include "core/io/images/masks.h"

namespace beliefscope {
namespace {

constexpr std::size_t kImagesAtOnce = 8;

PlaceGrid appendTo(Matrix<float>& all, const PlaceGrid& map) {
    PlaceGrid saved = map.empty() ? PlaceGrid() : map.resampled(kWholeImage, kSavedPlaceGrid);
    const std::size_t cells = static_cast<std::size_t>(kSavedPlaceGrid.height) * kSavedPlaceGrid.width;
    all.appendRow(map.empty() ? std::vector(cells, std::numeric_limits<float>::quiet_NaN()) : saved.values.values());
    return saved;
}

}  // namespace

std::optional<std::string> whyNoStudyPlaces(const Study& study) {
    const Rows rows = study.wholeData();
    if (rows.size() > kMostImagesToMap)
        return fmt::format("The data has {} images, and at most {} can be mapped at once.", rows.size(),
                           kMostImagesToMap);
    for (const std::size_t row : rows) {
        if (auto why = whyNoProbe(study, row)) return "The places of " + study.id(row) + " cannot be mapped. " + *why;
    }
    return std::nullopt;
}

StudyPlaces mapAllPlaces(const Analysis& analysis, PlaceMapper& mapper, bool prefersOcclusion, const Job& job) {
    const Study& study = *analysis.study;
    if (const auto why = whyNoStudyPlaces(study)) throw InputError(*why);
    const bool canMap = mapper.canMap(study);
    StudyPlaces all{.rows = study.wholeData(), .isByOcclusion = prefersOcclusion || !canMap};
    std::vector<ImagePlaces> some(kImagesAtOnce);
    for (std::size_t index = 0; index < all.rows.size(); ++index) {
        if (canMap && index % kImagesAtOnce == 0) {
            const Rows next = select(all.rows, rowRange(index, std::min(all.rows.size(), index + kImagesAtOnce)));
            some = mapper.placesOf(analysis, next, {.wantsStrange = true}, job);
        }
        job.report({"Mapping the places in each image", index, all.rows.size()});
        const std::size_t row = all.rows[index];
        const ImagePlaces& places = some[index % kImagesAtOnce];
        const ClassSet target = usualTarget(analysis, row);
        const PlaceGrid support =
            appendTo(all.support, all.isByOcclusion ? supportByOcclusion(analysis, row, target, {job.stop})
                                                    : supportFor(places.logits, target));
        const PlaceGrid strange = appendTo(all.strange, places.strange.grid);
        if (const auto mask = study.isTraining(row) ? std::nullopt : maskOf(study.image(row))) {
            all.ofSupport.add(support, *mask);
            all.ofStrange.add(strange, *mask);
        }
    }
    return all;
}

std::string describeMaskScores(const StudyPlaces& places) {
    const Count& support = places.ofSupport.hits();
    if (support.trials == 0) return {};
    std::string text = fmt::format("Of {} images with a mask, the peak of the support hits it in {:.0f}%",
                                   support.trials, 100 * support.share());
    if (const Count& strange = places.ofStrange.hits(); strange.trials > 0)
        text += fmt::format(", and the strangest place in {:.0f}%", 100 * strange.share());
    return text + '.';
}

}  // namespace beliefscope
