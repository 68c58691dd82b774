#include "ui/map/map_colours.h"

#include "ui/style/theme.h"

namespace beliefscope::ui {

int MapColours::markerOf(int label) const {
    if (label < 0) return label;
    if (!level_) return shown_.empty() || contains(shown_, label) ? label : kUnlabelled;
    const int part = level_->partOfClass[label];
    return part == ClassGroups::kNoGroup ? kUnlabelled : level_->nodes[part];
}

std::vector<int> MapColours::markersOf(std::span<const int> classes) const {
    std::vector<int> markers;
    for (const int k : classes) {
        if (!contains(markers, markerOf(k))) markers.push_back(markerOf(k));
    }
    return markers;
}

QColor MapColours::colourOf(int classIndex) const {
    return markerOf(classIndex) >= 0 ? theme().classColour(markerOf(classIndex)) : theme().grip;
}

std::vector<QRgb> MapColours::stripesOf(const ClassSet& set) const {
    if (set.empty()) return {theme().panel.rgb()};
    if (std::ssize(set.classes()) == classCount_)
        return {theme().tint(theme().anything, theme().isDark ? 0.45 : 0.55).rgb()};
    return collect<QRgb>(markersOf(set.classes()), [](int marker) {
        return (marker < 0 ? theme().track : theme().tint(theme().classColour(marker), theme().isDark ? 0.58 : 0.34))
            .rgb();
    });
}

QColor MapColours::shadeOf(const MapLayer& layer, double share) const {
    // What is not about one class is slate, so that it is taken for none.
    const bool isOfClass = layer.classes.size() == 1 && markerOf(layer.classes.classes().front()) >= 0;
    const QColor slate = theme().isDark ? QColor(0x8f9bb8) : QColor(0x4b5878);
    return theme().tint(isOfClass ? colourOf(layer.classes.classes().front()) : slate,
                        0.62 * std::clamp(share, 0.0, 1.0));
}

}  // namespace beliefscope::ui
