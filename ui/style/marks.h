#pragma once

#include <QFont>
#include <QPainter>
#include <QPainterPath>
#include <span>

namespace beliefscope::ui {

/// A class's marker, about the origin. Out-of-domain samples get a cross.
QPainterPath markerShape(int label, double radius);
void paintMarker(QPainter& painter, QPointF centre, int label, double radius);
/// One marker or, for several labels, a disc with a wedge for each.
void paintMarkers(QPainter& painter, QPointF centre, std::span<const int> labels, double radius);
QColor markerColour(int label);

/// A bar in the colours of a set's classes, in equal parts; ∅ and Ω are neutral.
void paintSetBar(QPainter& painter, const QRectF& bar, std::span<const int> classes, int classCount);

void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour, double radius);

/// One line, shortened with an ellipsis where it does not fit.
void paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment alignment = Qt::AlignLeft);

/// A small label on a rounded ground, such as a contour's level.
QRectF tagArea(QPointF centre, const QString& text, const QFont& font);
void paintTag(QPainter& painter, QPointF centre, const QString& text, const QFont& font, const QColor& ink,
              const QColor& ground);

/// Larger in presentation mode.
QFont fontOfSize(int pixels, QFont::Weight weight = QFont::Normal);

}  // namespace beliefscope::ui
