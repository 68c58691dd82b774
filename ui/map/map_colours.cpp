#include "ui/map/map_colours.h"

#include <set>

#include "ui/style/theme.h"

namespace beliefscope::ui {

MapColours::MapColours(int classCount, const std::vector<int>& shown) : classCount_(classCount) {
    std::set<int> taken;
    for (const int k : shown) {
        int marker = k;
        while (taken.size() < kMostClassesOnMap && !taken.insert(marker % kMostClassesOnMap).second) ++marker;
        markers_[k] = marker;
    }
}

int MapColours::markerOf(int label) const {
    if (label < 0 || markers_.empty()) return label;
    const auto found = markers_.find(label);
    return found == markers_.end() ? kUnlabelled : found->second;
}

QColor MapColours::colourOf(int classIndex) const {
    return markerOf(classIndex) >= 0 ? theme().classColour(markerOf(classIndex)) : theme().grip;
}

std::vector<QRgb> MapColours::stripesOf(const ClassSet& set) const {
    if (set.empty()) return {theme().panel.rgb()};
    if (std::ssize(set.classes()) == classCount_)
        return {theme().tint(theme().anything, theme().isDark ? 0.45 : 0.55).rgb()};
    std::vector<QRgb> colours;
    for (const int k : set.classes()) {
        if (markerOf(k) >= 0) colours.push_back(theme().tint(colourOf(k), theme().isDark ? 0.58 : 0.34).rgb());
    }
    if (colours.size() < set.size()) colours.push_back(theme().track.rgb());
    return colours;
}

QColor MapColours::shadeOf(const MapLayer& layer, double share) const {
    // What is not about one class is slate, so that it is taken for none.
    const bool isOfClass = layer.classes.size() == 1 && markerOf(layer.classes.classes().front()) >= 0;
    const QColor slate = theme().isDark ? QColor(0x8f9bb8) : QColor(0x4b5878);
    return theme().tint(isOfClass ? colourOf(layer.classes.classes().front()) : slate,
                        0.62 * std::clamp(share, 0.0, 1.0));
}

}  // namespace beliefscope::ui
