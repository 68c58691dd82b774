#include "ui/map/thumbnail_painting.h"

#include <QHash>
#include <array>
#include <cmath>

#include "ui/state/pictures.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kLeastThumbnail = 36;
constexpr int kLargestThumbnail = 108;
constexpr std::size_t kMostMovedAside = 1000;

std::size_t rankOf(std::size_t row) {
    return qHash(row);
}

}  // namespace

ThumbnailPlaces placeThumbnails(const MapFrame& frame, const MapLayout& layout, const Rows& shown, LabelSpace& space) {
    // Only the first in rank of each small square can get a thumbnail. The squares move with the map.
    constexpr double kSquare = 8;
    const QPointF origin = frame.pixelOf(Point{});
    const QPointF corner =
        frame.area.topLeft() +
        QPointF(std::fmod(origin.x() - frame.area.left(), kSquare), std::fmod(origin.y() - frame.area.top(), kSquare)) -
        QPointF(kSquare, kSquare);
    const auto columns = static_cast<std::size_t>(frame.area.width() / kSquare) + 3;
    Rows firsts(columns * (static_cast<std::size_t>(frame.area.height() / kSquare) + 3), SIZE_MAX);
    const Bounds view = frame.boundsOf(frame.area);
    for (const std::size_t row : shown) {
        if (!layout.has(row) || !view.contains(pointOf(layout.positions, row))) continue;
        const QPointF square = (frame.pixelOf(layout, row) - corner) / kSquare;
        std::size_t& first =
            firsts[static_cast<std::size_t>(square.y()) * columns + static_cast<std::size_t>(square.x())];
        if (first == SIZE_MAX || rankOf(row) < rankOf(first)) first = row;
    }
    std::erase(firsts, SIZE_MAX);
    std::ranges::sort(firsts, {}, rankOf);
    const double room =
        std::sqrt(frame.area.width() * frame.area.height() / (1.0 + static_cast<double>(firsts.size())));
    const int side = scaled(std::clamp(static_cast<int>(0.66 * room / 12) * 12, kLeastThumbnail, kLargestThumbnail));
    // Thumbnails that fit on their points come first. Others then move aside, but still cover their points.
    constexpr std::array<QPointF, 9> kShifts{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    ThumbnailPlaces places;
    for (const QPointF shift : kShifts) {
        std::erase_if(firsts, [&](std::size_t row) {
            QRectF area(0, 0, side, side);
            area.moveCenter((frame.pixelOf(layout, row) + shift * (side / 2.0 - 4)).toPoint());
            if (!space.claim(area.adjusted(-1, -1, 1, 1))) return false;
            places.emplace_back(row, area);
            return true;
        });
        firsts.resize(std::min(firsts.size(), kMostMovedAside));
    }
    return places;
}

void paintThumbnail(QPainter& painter, const QRectF& area, std::size_t row, std::span<const int> markers,
                    Pictures& pictures) {
    QRectF part(area.topLeft(), QSizeF(area.width() / static_cast<double>(markers.size()), area.height()));
    for (const int marker : markers) {
        painter.fillRect(part, markerColour(marker));
        part.translate(part.width(), 0);
    }
    const double frame = area.width() > 50 ? 3 : 2;
    pictures.paint(painter, area.adjusted(frame, frame, -frame, -frame), row, Qt::KeepAspectRatioByExpanding);
}

}  // namespace beliefscope::ui
