#pragma once

#include "ui/map/label_space.h"
#include "ui/map/sample_painting.h"

namespace beliefscope::ui {

class Pictures;

using ThumbnailPlaces = std::vector<std::pair<std::size_t, QRectF>>;

/// Returns the places of as many of the shown samples' thumbnails as fit into `space`. Each sample has a fixed rank, so
/// the same ones stay as the view moves, and more fill in as it zooms. They grow once there is room for all.
ThumbnailPlaces placeThumbnails(const MapFrame& frame, const MapLayout& layout, const Rows& shown, LabelSpace& space);

/// Paints a sample's thumbnail, framed in the colours of its markers.
void paintThumbnail(QPainter& painter, const QRectF& area, std::size_t row, std::span<const int> markers,
                    Pictures& pictures);

}  // namespace beliefscope::ui
