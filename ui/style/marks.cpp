#include "ui/style/marks.h"

#include <QApplication>
#include <cmath>
#include <numbers>

#include "core/base/outputs.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostColoursInBar = 12;

QPainterPath polygon(int corners, double radius, double turn) {
    QPolygonF points;
    for (int i = 0; i <= corners; ++i) {
        const double angle = 2 * std::numbers::pi * (turn + 1.0 * i / corners);
        points << QPointF(radius * std::sin(angle), -radius * std::cos(angle));
    }
    QPainterPath path;
    path.addPolygon(points);
    return path;
}

QPainterPath cross(double radius) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    path.addRect(-1.2 * radius, -0.26 * radius, 2.4 * radius, 0.52 * radius);
    path.addRect(-0.26 * radius, -1.2 * radius, 0.52 * radius, 2.4 * radius);
    return QTransform().rotate(45).map(path.simplified());
}

}  // namespace

QPainterPath markerShape(int label, double radius) {
    if (label == kOutOfDomain) return cross(radius);
    // Five shapes against twelve colours: sixty classes pass before a marker repeats.
    switch (label % 5) {
        case 1: return polygon(4, 1.25 * radius, 0.125);
        case 2: return polygon(3, 1.4 * radius, 0);
        case 3: return polygon(4, 1.3 * radius, 0);
        case 4: return polygon(3, 1.4 * radius, 0.5);
        default: return polygon(20, radius, 0);
    }
}

void paintMarker(QPainter& painter, QPointF centre, int label, double radius) {
    painter.setPen(label >= 0 ? QPen(theme().panel, 0.6) : QPen(Qt::NoPen));
    painter.setBrush(label >= 0 ? theme().classColour(label) : theme().unknown);
    painter.drawPath(markerShape(label, radius).translated(centre));
}

QColor markerColour(int label) {
    if (label >= 0) return theme().classColour(label);
    return label == kOutOfDomain ? theme().unknown : theme().anything;
}

void paintMarkers(QPainter& painter, QPointF centre, std::span<const int> labels, double radius) {
    if (labels.size() == 1) return paintMarker(painter, centre, labels.front(), radius);
    const QRectF disc = QRectF(centre, centre).adjusted(-radius - 1, -radius - 1, radius + 1, radius + 1);
    const int wedge = 360 * 16 / static_cast<int>(labels.size());
    painter.setPen(Qt::NoPen);
    for (int i = 0; i < std::ssize(labels); ++i) {
        painter.setBrush(markerColour(labels[i]));
        painter.drawPie(disc, 90 * 16 + i * wedge, wedge);
    }
    painter.setPen(QPen(theme().text, 0.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(disc);
}

void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour, double radius) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(area, radius, radius);
}

void paintSetBar(QPainter& painter, const QRectF& bar, std::span<const int> classes, int classCount) {
    const double radius = std::min(2.0, bar.height() / 2);
    if (classes.empty() || std::ssize(classes) == classCount) {
        fillRounded(painter, bar, classes.empty() ? theme().unknown : theme().anything, radius);
        return;
    }
    const auto shown = classes.first(std::min(classes.size(), kMostColoursInBar));
    const double width = bar.width() / static_cast<double>(shown.size());
    const double gap = shown.size() > 1 && width > 5 ? 1 : 0;
    QRectF part(bar.topLeft(), QSizeF(width - gap, bar.height()));
    for (const int k : shown) {
        fillRounded(painter, part, theme().classColour(k), gap > 0 || shown.size() == 1 ? radius : 0);
        part.translate(width, 0);
    }
}

void paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment alignment) {
    painter.setFont(font);
    painter.setPen(colour);
    const QString fitting = QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width());
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     fitting);
}

QRectF tagArea(QPointF centre, const QString& text, const QFont& font) {
    const QFontMetricsF metrics(font);
    QRectF area(0, 0, metrics.horizontalAdvance(text) + 0.7 * metrics.height(), metrics.height() + 1);
    area.moveCenter(centre);
    return area;
}

void paintTag(QPainter& painter, QPointF centre, const QString& text, const QFont& font, const QColor& ink,
              const QColor& ground) {
    const QRectF area = tagArea(centre, text, font);
    fillRounded(painter, area, ground, 4);
    paintText(painter, area, text, font, ink, Qt::AlignHCenter);
}

QFont fontOfSize(int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(scaled(pixels));
    font.setWeight(weight);
    return font;
}

void paintMark(QPainter& painter, const QRectF& picture, const Mark& mark) {
    const QFont font = fontOfSize(10, QFont::DemiBold);
    QStringList lines;
    if (!mark.tags.empty()) lines << texts({mark.tags.begin(), mark.tags.end()}).join(", ");
    if (mark.hasLabel()) lines << "→ " + text(mark.label.inWords());
    QPointF corner = picture.bottomLeft() + QPointF(4, -4);
    for (const QString& line : lines) {
        const QString fitting = QFontMetricsF(font).elidedText(line, Qt::ElideRight, picture.width() - 20);
        const QRectF tag = tagArea({}, fitting, font);
        paintTag(painter, corner - tag.bottomLeft(), fitting, font, QColor(0x1b2330), QColor(0xffd866));
        corner.ry() -= tag.height() + 2;
    }
}

}  // namespace beliefscope::ui
