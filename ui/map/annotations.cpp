#include "ui/map/annotations.h"

#include "ui/map/label_space.h"
#include "ui/map/map_colours.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::ptrdiff_t kMostClassNames = 24;

struct LevelLabel {
    QPointF centre;
    QString text;
    QColor colour;
};

/// Without the points that lie within two pixels of the one before, which cost much to stroke and change nothing.
QPolygonF inPixels(const MapFrame& frame, const Polyline& points) {
    QPolygonF line;
    for (const Point& point : points) {
        const QPointF pixel = frame.pixelOf(point);
        if (line.isEmpty() || &point == &points.back() || (pixel - line.back()).manhattanLength() > 2.5) line << pixel;
    }
    return line;
}

void labelLine(const QPolygonF& line, const LevelLabel& label, LabelSpace& space, std::vector<LevelLabel>& labels) {
    const QSizeF extent = line.boundingRect().size();
    if (std::max(extent.width(), extent.height()) < 45) return;
    const QRectF room = tagArea({}, label.text, fontOfSize(10)).adjusted(-6, -5, 6, 5);
    constexpr qsizetype kTries = 24;
    for (qsizetype i = 0; i < kTries; ++i) {
        const QPointF centre = line[(kTries / 2 + 7 * i) % kTries * line.size() / kTries];
        if (!space.claim(room.translated(centre))) continue;
        labels.push_back({centre, label.text, label.colour});
        return;
    }
}

QColor inkOf(const Contour& contour, const MapColours& colours) {
    if (!contour.classIndex) return theme().text;
    const QColor colour = colours.colourOf(*contour.classIndex);
    return theme().isDark ? colour.lighter(125) : colour.darker(135);
}

}  // namespace

void paintContours(QPainter& painter, const MapFrame& frame, const MapLayout& layout, const Field& field) {
    const MapColours colours(layout);
    LabelSpace space(frame.area);
    std::vector<LevelLabel> labels;
    for (const Contour& contour : field.contours) {
        const QColor ink = inkOf(contour, colours);
        painter.setPen(QPen(ink, 1));
        for (const Polyline& points : contour.lines) {
            const QPolygonF line = inPixels(frame, points);
            painter.drawPolyline(line);
            labelLine(line, {{}, QString::number(contour.level), ink}, space, labels);
        }
    }
    for (const LevelLabel& label : labels)
        paintTag(painter, label.centre, label.text, fontOfSize(10, QFont::DemiBold), label.colour, theme().panel);
}

std::vector<RegionName> classNamesOn(const MapLayout& layout) {
    std::vector<RegionName> names;
    for (int k = 0; k < std::ssize(layout.classCentres); ++k) {
        if (const auto& middle = layout.classCentres[k])
            names.push_back({text(layout.study->classes()[k]), k, *middle});
    }
    return std::ssize(names) > kMostClassNames ? std::vector<RegionName>() : names;
}

std::vector<RegionName> placeNames(const MapFrame& frame, std::vector<RegionName> names, LabelSpace& space) {
    const QFont font = fontOfSize(12, QFont::DemiBold);
    const QRectF inside = QRectF(frame.area).adjusted(1, 1, -1, -1);
    for (RegionName& label : names) {
        const QPointF middle = frame.pixelOf(label.middle);
        label.name = QFontMetrics(font).elidedText(label.name, Qt::ElideRight, scaled(150));
        for (const int shift : {0, 21, -21, 42, -42, 54, -54, 66, -66}) {
            QRectF area = tagArea(middle + QPointF(0, scaled(shift)), label.name, font).adjusted(-1.5, -1.5, 1.5, 1.5);
            area.moveLeft(std::max(inside.left(), std::min(area.left(), inside.right() - area.width())));
            if (!inside.contains(middle) || !space.claim(area)) continue;
            label.area = area;
            break;
        }
    }
    std::erase_if(names, [](const RegionName& label) { return label.area.isNull(); });
    return names;
}

void paintNames(QPainter& painter, const std::vector<RegionName>& names) {
    for (const RegionName& label : names) {
        fillRounded(painter, label.area, theme().classColour(label.marker), 5);
        paintTag(painter, label.area.center(), label.name, fontOfSize(12, QFont::DemiBold), theme().text,
                 theme().panel);
    }
}

void paintCorners(QPainter& painter, const MapFrame& frame, const MapLayout& layout) {
    painter.setPen(QPen(theme().text, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(inPixels(frame, layout.corners));
    for (const Point corner : layout.corners) {
        if (QRectF(frame.area).contains(frame.pixelOf(corner))) paintRing(painter, frame, frame.pixelOf(corner), 4);
    }
}

void paintRing(QPainter& painter, const MapFrame& frame, QPointF place, double radius) {
    const QRectF area = QRectF(frame.area).adjusted(radius, radius, -radius, -radius);
    const QPointF atEdge(std::max(area.left(), std::min(place.x(), area.right())),
                         std::max(area.top(), std::min(place.y(), area.bottom())));
    const QPointF centre = QRectF(frame.area).contains(place) ? place : atEdge;
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen :
         {QPen(theme().panel, 5), QPen(theme().text, 2, centre == place ? Qt::SolidLine : Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawEllipse(centre, radius, radius);
    }
}

}  // namespace beliefscope::ui
