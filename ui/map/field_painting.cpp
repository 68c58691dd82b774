#include "ui/map/field_painting.h"

#include <map>

#include "ui/map/striped_canvas.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

/// Of a colour's strength, where there are no samples.
constexpr float kFaintest = 0.2F;

QRgb faded(QRgb colour, QRgb ground, float coverage) {
    const auto weight = static_cast<int>(256 * (kFaintest + (1 - kFaintest) * coverage));
    const auto mix = [&](int over, int under) { return under + (over - under) * weight / 256; };
    return qRgb(mix(qRed(colour), qRed(ground)), mix(qGreen(colour), qGreen(ground)),
                mix(qBlue(colour), qBlue(ground)));
}

/// Each pixel takes the cell that it lies in: classes are never blended.
void paintRegions(QPainter& painter, const MapFrame& frame, const Field& field, const MapColours& colours) {
    StripedCanvas canvas(painter, frame.pixelsOf(field.grid.bounds).intersected(frame.area).toRect());
    const auto placeAt = [&](int x, int y) { return field.grid.placeOf(frame.pointAt(canvas.pixelAt(x, y))); };
    const auto nearest = [&](double place) {
        return static_cast<std::size_t>(std::clamp(place + 0.5, 0.0, field.grid.side - 0.5));
    };
    std::vector<std::size_t> columns(canvas.width());
    for (int x = 0; x < canvas.width(); ++x) columns[x] = nearest(placeAt(x, 0).x);
    // Among many classes there are thousands of regions, but few that look different.
    std::map<std::vector<QRgb>, std::vector<QRgb>> looks;
    const auto diagonals = collect<const QRgb*>(field.regions, [&](const ClassSet& set) {
        const auto [look, isNew] = looks.try_emplace(colours.stripesOf(set));
        if (isNew) look->second = canvas.diagonals(look->first);
        return look->second.data();
    });

    const QRgb ground = theme().panel.rgb();
    for (int y = 0; y < canvas.height() && canvas.width() > 0; ++y) {
        const std::size_t first = nearest(placeAt(0, y).y) * field.grid.side;
        const int* regions = &field.regionOfCell[first];
        const std::span<QRgb> line = canvas.line(y);
        for (std::size_t x = 0; x < line.size(); ++x) line[x] = diagonals[regions[columns[x]]][x + y];
        canvas.dot(y, [&](int x) { return field.regions[regions[columns[x]]].empty(); });
        for (std::size_t x = 0; x < line.size() && !field.coverage.empty(); ++x)
            line[x] = faded(line[x], ground, field.coverage[first + columns[x]]);
    }
    canvas.drawOn(painter);
}

void paintValues(QPainter& painter, const MapFrame& frame, const StudyMap& map, const Field& field) {
    const MapColours colours(*map.layout);
    std::array<QRgb, 256> scale{};
    for (std::size_t i = 0; i < scale.size(); ++i)
        scale[i] = colours.shadeOf(map.layer, static_cast<double>(i) / 255).rgb();
    const int side = field.grid.side;
    QImage image(side, side, QImage::Format_RGB32);
    for (int row = 0; row < side; ++row) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(side - 1 - row));
        for (int column = 0, cell = row * side; column < side; ++column, ++cell) {
            const double share = (field.values[cell] - map.low) / (map.high - map.low);
            line[column] = scale[share > 0 ? static_cast<std::size_t>(255 * std::min(share, 1.0)) : 0];
            if (!field.coverage.empty()) line[column] = faded(line[column], scale.front(), field.coverage[cell]);
        }
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(frame.pixelsOf(field.grid.bounds), image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

}  // namespace

void paintRegionSwatch(QPainter& painter, const QRectF& area, const ClassSet& set, const MapColours& colours) {
    StripedCanvas canvas(painter, area);
    const std::vector<QRgb> diagonals = canvas.diagonals(colours.stripesOf(set));
    for (int y = 0; y < canvas.height(); ++y) {
        std::copy_n(diagonals.begin() + y, canvas.width(), canvas.line(y).begin());
        canvas.dot(y, [&](int) { return set.empty(); });
    }
    canvas.drawOn(painter);
    painter.setPen(theme().grip);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
}

void paintField(QPainter& painter, const MapFrame& frame, const StudyMap& map, const Field& field,
                const MapColours& colours) {
    if (field.values.empty()) return paintRegions(painter, frame, field, colours);
    paintValues(painter, frame, map, field);
}

}  // namespace beliefscope::ui
