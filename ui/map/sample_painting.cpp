#include "ui/map/sample_painting.h"

#include "ui/map/map_colours.h"
#include "ui/plots/dot_layer.h"
#include "ui/plots/marker_stamp.h"

namespace beliefscope::ui {
namespace {

constexpr double kFaintestSample = 0.15;

/// The true class or, for an unlabelled sample, the model's top class.
int markerLabel(const Analysis& analysis, std::size_t row) {
    const int label = analysis.study->label(row);
    return label == kUnlabelled ? analysis.topClass(row) : label;
}

/// Nothing where there are more than `most`.
std::optional<Rows> fewInView(const MapFrame& frame, const MapLayout& layout, const Rows& rows, std::size_t most) {
    Rows inView;
    const Bounds view = frame.boundsOf(frame.area);
    for (const std::size_t row : rows) {
        if (!layout.has(row)) continue;
        if (view.contains(pointOf(layout.positions, row))) inView.push_back(row);
        if (inView.size() > most) return std::nullopt;
    }
    return inView;
}

double opacityOf(const MapLayout& layout, std::size_t row) {
    return layout.nearness.empty() ? 1 : std::max<double>(kFaintestSample, layout.nearness[row]);
}

/// A sample that got several classes has the colour of the best, and a rejected one is pale.
void putDots(DotLayer& dots, const MapFrame& frame, const StudyMap& map, const SampleMarks& marks,
             const MapColours& colours) {
    const MapLayout& layout = *map.layout;
    if (!map.analysis) {
        for (const std::size_t row : marks.shown) {
            if (layout.has(row)) dots.put(frame.pixelOf(layout, row), row, layout.study->labels.of(row));
        }
        return;
    }
    const Analysis& analysis = *map.analysis;
    std::vector<int> markers;
    for (int label = kOutOfDomain; label < colours.classCount(); ++label) markers.push_back(colours.markerOf(label));
    const auto labelOf = [&](std::size_t row) {
        if (marks.style != SampleStyle::Verdict)
            return analysis.study->label(row) == kOutOfDomain ? kOutOfDomain : analysis.classOfRow[row];
        const Verdict verdict = analysis.verdict(row);
        return verdict == Verdict::Unknown    ? kOutOfDomain
               : verdict == Verdict::Anything ? kUnlabelled
                                              : analysis.decisions.set(row).front();
    };
    for (const std::size_t row : marks.shown) {
        if (!layout.has(row)) continue;
        const bool isRejected = marks.reject.rejects(analysis.decisions.uncertainty()[row]);
        dots.put(frame.pixelOf(layout, row), row, markers[labelOf(row) - kOutOfDomain],
                 static_cast<int>((isRejected ? 90 : 255) * opacityOf(layout, row)));
    }
}

}  // namespace

double markerRadius(const MapFrame& frame, std::size_t samples) {
    const double roomEach =
        frame.area.width() * frame.area.height() / static_cast<double>(std::max<std::size_t>(samples, 1));
    return roomEach < 130 ? 2.4 : 3;
}

void paintSamples(QPainter& painter, const MapFrame& frame, const StudyMap& map, const SampleMarks& marks,
                  const MapColours& colours) {
    const MapLayout& layout = *map.layout;
    const auto faint = fewInView(frame, layout, marks.faint, kMostMarkers);
    const auto shown = fewInView(frame, layout, marks.shown, kMostMarkers);
    MarkerStamp stamps(painter, markerRadius(frame, std::min(marks.shown.size(), layout.rows.size())));
    for (const std::size_t row : faint.value_or(Rows())) stamps.stamp(frame.pixelOf(layout, row), kUnlabelled, false);
    if (!faint || !shown) {
        DotLayer dots(frame.area);
        for (const std::size_t row : faint ? std::span<const std::size_t>() : std::span(marks.faint)) {
            if (layout.has(row)) dots.put(frame.pixelOf(layout, row), row, kUnlabelled);
        }
        if (!shown) putDots(dots, frame, map, marks, colours);
        dots.paint(painter);
    }
    // Shuffled, or the last class would cover the others.
    for (const std::size_t row : shuffled(shown.value_or(Rows()), 0)) {
        painter.setOpacity(opacityOf(layout, row));
        const bool isRejected = map.analysis && marks.reject.rejects(map.analysis->decisions.uncertainty()[row]);
        stamps.stamp(frame.pixelOf(layout, row), markersOf(map, colours, row, marks.style), isRejected);
    }
    painter.setOpacity(1);
}

void paintPrototypes(QPainter& painter, const MapFrame& frame, const StudyMap& map) {
    const MapColours colours(*map.layout);
    for (const PrototypeMark& mark : map.prototypes) {
        const QRectF reach = frame.pixelsOf(mark.reach);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(colours.colourOf(mark.classIndex), 1, Qt::DashLine));
        if (std::max(reach.width(), reach.height()) < 20.0 * frame.area.width())
            painter.drawEllipse(reach);  // dashes without end are slow
    }
    for (const PrototypeMark& mark : map.prototypes)
        paintPrototype(painter, frame.pixelOf(mark.reach.centre()), colours.markerOf(mark.classIndex));
}

void paintPrototype(QPainter& painter, QPointF centre, int marker) {
    painter.setPen(QPen(theme().text, 1.6));
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(centre - QPointF(7, 7), QSizeF(14, 14)), 3, 3);
    paintMarker(painter, centre, marker, 4);
}

std::vector<int> markersOf(const StudyMap& map, const MapColours& colours, std::size_t row, SampleStyle style) {
    constexpr std::size_t kMostInPie = 4;
    if (!map.analysis) return {map.layout->study->labels.of(row)};
    const Analysis& analysis = *map.analysis;
    if (style != SampleStyle::Verdict) return {colours.markerOf(markerLabel(analysis, row))};
    if (analysis.verdict(row) == Verdict::Unknown) return {kOutOfDomain};
    if (analysis.verdict(row) == Verdict::Anything) return {kUnlabelled, kUnlabelled};
    const auto decided = analysis.decisions.set(row);
    return colours.markersOf(decided.first(std::min(decided.size(), kMostInPie)));
}

}  // namespace beliefscope::ui
