#include "ui/map/map_key.h"

#include "ui/map/field_painting.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostClassesInKey = 20;

void addMarker(Legend& key, const QString& name, const std::vector<int>& labels) {
    key.add(name, 10,
            [labels](QPainter& painter, const QRectF& area) { paintMarkers(painter, area.center(), labels, 4); });
}

std::vector<int> classesOf(const MapLayout& layout) {
    return layout.choice.classes.empty() ? ClassSet::all(layout.study->classCount()).toVector() : layout.choice.classes;
}

void addSamples(Legend& key, const StudyMap& map, const SampleMarks& marks, bool canAnswerSeveral) {
    const Study& study = *map.analysis->study;
    const MapColours colours(*map.layout);
    const std::vector<int> classes = classesOf(*map.layout);
    const auto isOutOfDomain = [&](std::size_t row) {
        return map.layout->has(row) && study.label(row) == kOutOfDomain;
    };
    if (marks.style == SampleStyle::TrueClass && std::ranges::any_of(marks.shown, isOutOfDomain))
        addMarker(key, "out-of-domain", {kOutOfDomain});
    if (marks.style == SampleStyle::Verdict && canAnswerSeveral) {
        addMarker(key, "got several", {colours.markerOf(classes.front()), colours.markerOf(classes.back())});
        addMarker(key, "got unknown", {kOutOfDomain});
    }
    if (marks.style == SampleStyle::Hidden || marks.reject.rejected == 0) return;
    key.add("rejected", 10, [](QPainter& painter, const QRectF& area) {
        painter.strokePath(markerShape(0, 3.5).translated(area.center()), QPen(theme().text, 1));
    });
}

void addRegions(Legend& key, const MapLayout& layout, bool canAnswerSeveral) {
    const MapColours colours(layout);
    const std::vector<int> classes = classesOf(layout);
    const auto add = [&](const QString& name, const ClassSet& set) {
        key.add(name, 18,
                [=](QPainter& painter, const QRectF& area) { paintRegionSwatch(painter, area, set, colours); });
    };
    add(layout.isByGroup() ? "one group" : "one class", {classes.front()});
    if (canAnswerSeveral && colours.classCount() > 2 && classes.size() > 1)
        add("one of several", {classes[0], classes[1]});
    if (canAnswerSeveral && !layout.isByGroup()) add("anything (Ω)", ClassSet::all(colours.classCount()));
    if (canAnswerSeveral) add("unknown (∅)", {});
    if (layout.isByGroup())
        key.add("others", 18, [](QPainter& painter, const QRectF& area) {
            paintRegionSwatch(painter, area, {1}, MapColours(2, {0}));
        });
    for (int k = 0; k < colours.classCount(); ++k) {
        if (!layout.shows(k)) return add("other classes", {k});
    }
}

void addScale(Legend& key, const StudyMap& map) {
    const MapColours colours(*map.layout);
    const auto number = [](double value) { return QString::number(value, 'g', 3); };
    const QString name =
        QString("%1 to %2: %3").arg(number(map.low), number(map.high), text(titleOf(map.layer, *map.analysis->study)));
    key.add(name, 70, [colours, layer = map.layer](QPainter& painter, const QRectF& area) {
        QLinearGradient scale(area.topLeft(), area.topRight());
        scale.setStops({{0, colours.shadeOf(layer, 0)}, {1, colours.shadeOf(layer, 1)}});
        painter.setPen(theme().grip);
        painter.setBrush(scale);
        painter.drawRect(area);
    });
}

}  // namespace

Legend keyOfClasses(const std::vector<std::string>& classNames, const std::vector<int>& shown) {
    const MapColours colours(static_cast<int>(classNames.size()), shown);
    Legend key;
    if ((shown.empty() ? classNames.size() : shown.size()) > kMostClassesInKey) return key;
    for (int k = 0; k < colours.classCount(); ++k) {
        if (colours.markerOf(k) >= 0) addMarker(key, text(classNames[k]), {colours.markerOf(k)});
    }
    return key;
}

Legend keyOf(const StudyMap& map, const SampleMarks& marks, bool hasContours, bool canAnswerSeveral) {
    // Groups change with the view, and are named on the map itself.
    Legend key =
        map.layout->isByGroup() ? Legend() : keyOfClasses(map.analysis->study->classes(), map.layout->choice.classes);
    addSamples(key, map, marks, canAnswerSeveral);
    if (!map.prototypes.empty())
        key.add("prototype", 16,
                [](QPainter& painter, const QRectF& area) { paintPrototype(painter, area.center(), kUnlabelled); });
    if (map.layer.kind != MapLayer::Kind::Decided) {
        addScale(key, map);
        return key;
    }
    addRegions(key, *map.layout, canAnswerSeveral);
    if (!hasContours) return key;
    const QColor ink = MapColours(*map.layout).colourOf(classesOf(*map.layout).front());
    key.addLine("how possible a class is", QPen(ink, 1.2));
    return key;
}

}  // namespace beliefscope::ui
