#pragma once

#include "core/where/place_beliefs.h"

namespace beliefscope {

enum class OverlayKind {
    None,
    Verdicts,   ///< each place's decided set
    Support,    ///< each place's log-odds of a set
    Strange,    ///< each place's distance from the reference set's patches
    Occlusion,  ///< the mass that a set loses when each part is covered
};
template <>
inline constexpr std::string_view kNames<OverlayKind> = "none|verdicts|support|strange|occlusion";

struct OverlayRequest {
    OverlayKind kind = OverlayKind::None;
    /// The set to explain. By default it is `usualTarget` for the support, and the decided set for occlusion.
    std::optional<ClassSet> target;
    /// The scale of a scan, or 0.
    int scale = 0;
    /// A thumbnail needs only a coarse grid, and no mask.
    bool isSmall = false;

    bool operator==(const OverlayRequest&) const = default;
};

/// What is drawn over one image.
struct Overlay {
    std::shared_ptr<const Analysis> analysis;
    OverlayRequest request;
    /// The kind that it is. A model with no feature map has occlusion in place of its support.
    OverlayKind kind = OverlayKind::None;
    /// It is set for verdicts.
    std::shared_ptr<const PlaceBeliefs> beliefs;
    /// For any other kind, these run from 0, which is not drawn, to 1. Occlusion may fall to −1.
    PlaceGrid heat;
    std::optional<Point> peak;
    /// A few sentences that say what it shows, or why it shows nothing.
    std::string reading;

    /// What the network gave, so that another overlay of the same image need not run it again.
    std::shared_ptr<const ImagePlaces> places;
    std::shared_ptr<const Outputs> occlusions;
};

/// `previous` is null, or an earlier overlay of the same row. A failure is told in the result's `reading`.
Overlay makeOverlay(std::shared_ptr<const Analysis> analysis, PlaceMapper& mapper, std::size_t row,
                    const OverlayRequest& request, const Overlay* previous = nullptr, const Job& job = {});

}  // namespace beliefscope
