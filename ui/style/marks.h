#pragma once

#include <QFont>
#include <QPainter>
#include <QPainterPath>
#include <span>

#include "core/study/marks.h"

namespace beliefscope::ui {

/// Returns the shape of a class's marker, centred on the origin. Out-of-domain samples get a cross.
QPainterPath markerShape(int label, double radius);
void paintMarker(QPainter& painter, QPointF centre, int label, double radius);
/// Paints one marker or, for several labels, a disc with a wedge for each.
void paintMarkers(QPainter& painter, QPointF centre, std::span<const int> labels, double radius);
QColor markerColour(int label);

/// Paints a bar with an equal part in the colour of each class of a set. ∅ and Ω get neutral colours.
void paintSetBar(QPainter& painter, const QRectF& bar, std::span<const int> classes, int classCount);

void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour, double radius);

/// Paints one line of text, shortened with an ellipsis if it does not fit.
void paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment alignment = Qt::AlignLeft);

/// Returns the area of a tag, which is a small label on a rounded background, such as a contour's level.
QRectF tagArea(QPointF centre, const QString& text, const QFont& font);
void paintTag(QPainter& painter, QPointF centre, const QString& text, const QFont& font, const QColor& ink,
              const QColor& ground);

/// Returns the application's font at this size. It is enlarged in presentation mode.
QFont fontOfSize(int pixels, QFont::Weight weight = QFont::Normal);

/// Paints a sample's tags and corrected label, upward from the foot of its picture.
void paintMark(QPainter& painter, const QRectF& picture, const Mark& mark);

}  // namespace beliefscope::ui
