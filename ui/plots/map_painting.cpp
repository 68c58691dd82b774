#include "ui/plots/map_painting.h"

#include <QPaintEngine>

#include "ui/plots/marker_stamp.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr double kStripeWidth = 7;
constexpr double kLowestLevelOfAll = 0.55;
constexpr int kMostClassNames = 24;

std::vector<QRgb> stripesOf(const ClassSet& set, int classCount) {
    if (set.empty()) return {theme().panel.rgb()};
    if (std::ssize(set.classes()) == classCount)
        return {theme().tint(theme().anything, theme().isDark ? 0.45 : 0.55).rgb()};
    std::vector<QRgb> colours;
    for (const int k : set.classes())
        colours.push_back(theme().tint(theme().classColour(k), theme().isDark ? 0.58 : 0.34).rgb());
    return colours;
}

/// Stripes keep their width on screen at any zoom, so the picture is made pixel by pixel.
template <class StripesAt>
void paintStriped(QPainter& painter, const QRectF& area, StripesAt stripesAt) {
    const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
    const double ratio = isRaster ? painter.device()->devicePixelRatioF() : 2;
    QImage image((area.size() * ratio).toSize(), QImage::Format_RGB32);
    const int stripe = qRound(kStripeWidth * ratio);
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const std::vector<QRgb>& colours = stripesAt(area.topLeft() + QPointF(x + 0.5, y + 0.5) / ratio);
            line[x] = colours[(x + y) / stripe % colours.size()];
            // A seam shows the stripes even to someone who cannot tell their colours apart.
            if (colours.size() > 1 && (x + y) % stripe < ratio) line[x] = theme().panel.rgb();
        }
    }
    painter.drawImage(area, image);
}

/// Keeps labels from covering each other.
class LabelSpace {
public:
    explicit LabelSpace(const QRectF& area) : area_(area) {}

    bool claim(const QRectF& label) {
        const auto overlaps = [&](const QRectF& other) { return other.intersects(label); };
        if (!area_.contains(label) || std::any_of(taken_.begin(), taken_.end(), overlaps)) return false;
        taken_.push_back(label);
        return true;
    }

private:
    QRectF area_;
    std::vector<QRectF> taken_;
};

struct LevelLabel {
    QPointF centre;
    QString text;
    QColor colour;
};

void labelLine(const QPolygonF& line, const LevelLabel& label, LabelSpace& space, std::vector<LevelLabel>& labels) {
    const QSizeF extent = line.boundingRect().size();
    if (std::max(extent.width(), extent.height()) < 45) return;
    constexpr qsizetype kTries = 24;
    for (qsizetype i = 0; i < kTries; ++i) {
        const QPointF centre = line[(kTries / 2 + 7 * i) % kTries * line.size() / kTries];
        if (!space.claim(tagArea(centre, label.text, fontOfSize(10)).adjusted(-6, -5, 6, 5))) continue;
        labels.push_back({centre, label.text, label.colour});
        return;
    }
}

}  // namespace

Point MapFrame::pointAt(QPointF pixel) const {
    return {(pixel.x() - toPixels.dx()) / toPixels.m11(), (pixel.y() - toPixels.dy()) / toPixels.m22()};
}

void paintRegionSwatch(QPainter& painter, const QRectF& area, const ClassSet& set, int classCount) {
    const std::vector<QRgb> colours = stripesOf(set, classCount);
    paintStriped(painter, area, [&](QPointF) -> const std::vector<QRgb>& { return colours; });
    painter.setPen(theme().grip);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
}

void paintRegions(QPainter& painter, const MapFrame& frame, const Field& field) {
    std::vector<std::vector<QRgb>> stripes;
    for (const ClassSet& set : field.regions) stripes.push_back(stripesOf(set, field.beliefs.classCount()));
    const std::vector<QRgb> outside{theme().window.rgb()};
    paintStriped(painter, frame.area, [&](QPointF pixel) -> const std::vector<QRgb>& {
        const auto cell = field.grid.cellAt(frame.pointAt(pixel));
        return cell ? stripes[field.regionOfCell[*cell]] : outside;
    });
}

void paintContours(QPainter& painter, const MapFrame& frame, const Field& field, std::optional<int> onlyClass) {
    LabelSpace space(frame.area);
    std::vector<LevelLabel> labels;
    for (const Contour& contour : field.contours) {
        if (onlyClass ? contour.classIndex != *onlyClass : contour.level < kLowestLevelOfAll) continue;
        const QColor colour = theme().classColour(contour.classIndex);
        const QColor ink = theme().isDark ? colour.lighter(115) : colour.darker(125);
        painter.setPen(QPen(ink, contour.level > 0.7 ? 1.8 : 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const Polyline& points : contour.lines) {
            QPolygonF line;
            for (const Point point : points) line << frame.pixelOf(point);
            painter.drawPolyline(line);
            labelLine(line, {{}, QString::number(contour.level), ink}, space, labels);
        }
    }
    for (const LevelLabel& label : labels) {
        paintTag(painter, label.centre, label.text, fontOfSize(10, QFont::DemiBold), label.colour, theme().panel);
    }
}

int markerLabel(const Study& study, std::size_t row) {
    return study.labels[row] == kUnlabelled ? study.topClass(row) : study.labels[row];
}

void paintSamples(QPainter& painter, const MapFrame& frame, const StudyMap& map, const Rows& shown,
                  const RejectPoint& reject) {
    const Study& study = *map.analysis->study;
    std::vector<bool> isShown(study.size());
    for (const std::size_t row : shown) {
        if (row < study.size()) isShown[row] = true;  // the map may lag behind a study that is filling
    }
    MarkerStamp markers(painter, shown.size() > 5000 ? 2.2 : 3);
    const auto stamp = [&](std::size_t row, int label) {
        const QPointF pixel = frame.pixelOf(map, row);
        if (!QRectF(frame.area).contains(pixel)) return;
        markers.stamp(pixel, label, reject.rejects(map.analysis->decisions.uncertainty()[row]));
    };
    for (const std::size_t row : study.data().rows()) {
        if (!isShown[row]) stamp(row, kUnlabelled);
    }
    // Shuffled, or the last class would cover the others.
    for (const std::size_t row : shuffled(rowRange(0, study.size()), 0)) {
        if (isShown[row]) stamp(row, markerLabel(study, row));
    }
}

void paintClassNames(QPainter& painter, const MapFrame& frame, const StudyMap& map) {
    const Study& study = *map.analysis->study;
    if (study.classCount() > kMostClassNames) return;
    const QFont font = fontOfSize(12, QFont::DemiBold);
    LabelSpace space(frame.area);
    for (int k = 0; k < study.classCount(); ++k) {
        if (!map.classCentres[k]) continue;
        const QString name = QFontMetrics(font).elidedText(text(study.classes[k]), Qt::ElideRight, 130);
        for (const double shift : {0, 21, -21, 42, -42}) {
            const QPointF centre = frame.pixelOf(*map.classCentres[k]) + QPointF(0, shift);
            const QRectF area = tagArea(centre, name, font).adjusted(-1.5, -1.5, 1.5, 1.5);
            if (!space.claim(area)) continue;
            fillRounded(painter, area, theme().classColour(k), 5);
            paintTag(painter, centre, name, font, theme().text, theme().panel);
            break;
        }
    }
}

}  // namespace beliefscope::ui
