#pragma once

#include "core/where/image_places.h"
#include "core/where/mask_score.h"

namespace beliefscope {

inline constexpr Size kSavedPlaceGrid{56, 56};
inline constexpr std::size_t kMostImagesToMap = 50'000;

/// The two maps of each image of the data, on one grid over the whole image. They are NaN where the network did not
/// see the image, and `strange` is NaN everywhere without reference images or feature maps.
struct StudyPlaces {
    Rows rows;
    Matrix<float> support;
    Matrix<float> strange;
    bool isByOcclusion = false;
    /// These count the images that have a mask, and that did not train the model.
    MaskScore ofSupport;
    MaskScore ofStrange;
};

/// Returns a sentence that says why the data's images cannot be mapped, if they cannot.
std::optional<std::string> whyNoStudyPlaces(const Study& study);

/// The support is found by occlusion if `prefersOcclusion` is set, or if the model has no feature map. Throws
/// InputError if the images cannot be mapped.
StudyPlaces mapAllPlaces(const Analysis& analysis, PlaceMapper& mapper, bool prefersOcclusion = false,
                         const Job& job = {});

/// Returns a sentence on how well the maps found the masks. It is empty if there were none.
std::string describeMaskScores(const StudyPlaces& places);

}  // namespace beliefscope
