#include "ui/viewer/overlay_painting.h"

#include "ui/map/striped_canvas.h"
#include "ui/style/class_colours.h"
#include "ui/style/pixels.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostInKeyOfMany = 8;
constexpr std::size_t kMostStripes = 4;

QRectF pixelsOf(const Bounds& area, const QRectF& image) {
    return {image.left() + area.low.x * image.width(), image.top() + area.low.y * image.height(),
            area.width() * image.width(), area.height() * image.height()};
}

bool isClear(const Analysis& analysis, std::span<const int> set) {
    const auto isGood = [&](int k) { return analysis.pass && analysis.pass->isGood(k); };
    return std::ssize(set) == analysis.study->classCount() || (!set.empty() && std::ranges::all_of(set, isGood));
}

std::vector<QRgb> stripesOnImage(std::span<const int> set) {
    if (set.empty()) return {qRgb(255, 255, 255)};
    return collect<QRgb>(set.first(std::min(set.size(), kMostStripes)),
                         [](int k) { return theme().classColour(k).rgb(); });
}

void paintVerdicts(QPainter& painter, const QRectF& image, const QRectF& visible, const Overlay& overlay) {
    const PlaceBeliefs& beliefs = *overlay.beliefs;
    const PlaceGrid& grid = beliefs.strength();
    const QRectF area = pixelsOf(grid.area, image);
    StripedCanvas canvas(painter, area.intersected(image).intersected(visible).toRect(), QImage::Format_ARGB32);
    const auto indexAt = [](double share, int count) {
        return static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 0.5));
    };
    std::vector<std::size_t> columns(canvas.width());
    for (int x = 0; x < canvas.width(); ++x)
        columns[x] = indexAt((canvas.pixelAt(x, 0).x() - area.left()) / area.width(), grid.size.width);
    std::map<ClassSet, std::vector<QRgb>> looks;
    for (int y = 0; y < canvas.height(); ++y) {
        const std::size_t first =
            indexAt((canvas.pixelAt(0, y).y() - area.top()) / area.height(), grid.size.height) * grid.size.width;
        const std::span<QRgb> line = canvas.line(y);
        for (std::size_t x = 0, end = 0; x < line.size(); x = end) {
            while (end < line.size() && columns[end] == columns[x]) ++end;
            const auto set = beliefs.decidedAt(first + columns[x]);
            // The less belief a set has, the more of the image shows through.
            const float strength = std::clamp(2 * grid.values(first + columns[x], 0) - 0.4F, 0.0F, 1.0F);
            const auto alpha = static_cast<QRgb>(isClear(*overlay.analysis, set) ? 0
                                                 : set.empty()                   ? 110
                                                                                 : 135 * strength);
            std::ranges::fill(line.subspan(x, end - x), 0);
            if (alpha == 0) continue;
            const auto [look, isNew] = looks.try_emplace(ClassSet(set));
            if (isNew) look->second = canvas.diagonals(stripesOnImage(look->first.classes()));
            for (std::size_t i = x; i < end; ++i) line[i] = (look->second[i + y] & RGB_MASK) | alpha << 24;
        }
        canvas.dot(
            y, [&](int x) { return beliefs.decidedAt(first + columns[x]).empty(); }, qRgb(20, 20, 20));
    }
    canvas.drawOn(painter);
}

void paintHeat(QPainter& painter, const QRectF& image, const QRectF& visible, const Overlay& overlay) {
    const PlaceGrid& heat = overlay.heat;
    const QRgb hot = overlay.kind == OverlayKind::Strange ? 0xff2d95 : 0xff7a00;
    QImage tints(heat.size.width, heat.size.height, QImage::Format_ARGB32);
    auto* pixel = reinterpret_cast<QRgb*>(tints.bits());
    for (const float value : heat.values.values())
        *pixel++ = (value >= 0 ? hot : 0x1e8fff) | static_cast<QRgb>(170 * std::abs(value)) << 24;
    paintPart(painter, pixelsOf(heat.area, image), tints, visible.intersected(image));
    if (overlay.request.isSmall || !overlay.peak || std::ranges::max(heat.values.values()) <= 0) return;
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 140), 3.5), QPen(Qt::white, 1.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(pixelsOf({*overlay.peak, *overlay.peak}, image).topLeft(), 9, 9);
    }
}

/// Returns the sets that are drawn, the heaviest first.
std::vector<ClassSet> verdictsIn(const Overlay& overlay) {
    std::vector<ClassSet> sets = overlay.beliefs ? overlay.beliefs->leadingSets(SIZE_MAX) : std::vector<ClassSet>();
    std::erase_if(sets, [&](const ClassSet& set) { return isClear(*overlay.analysis, set.classes()); });
    // An unknown place is named however small it is.
    std::stable_partition(sets.begin(), sets.end(), [](const ClassSet& set) { return set.empty(); });
    return sets;
}

}  // namespace

void paintOverlay(QPainter& painter, const QRectF& image, const QRectF& visible, const Overlay& overlay) {
    if (overlay.beliefs) paintVerdicts(painter, image, visible, overlay);
    if (!overlay.heat.empty()) paintHeat(painter, image, visible, overlay);
}

std::vector<int> mainClassesOf(const Overlay& overlay) {
    std::vector<int> classes;
    for (const ClassSet& set : verdictsIn(overlay)) {
        for (const int k : set.classes().first(std::min(set.size(), kMostStripes))) {
            if (classes.size() < kUsualColours && !contains(classes, k)) classes.push_back(k);
        }
    }
    return classes;
}

Legend keyOfOverlay(const Overlay& overlay) {
    Legend key;
    const std::vector<ClassSet> all = verdictsIn(overlay);
    std::vector<ClassSet> sets(!all.empty() && all.front().empty() ? 1 : 0);
    for (const int k : mainClassesOf(overlay)) sets.push_back({k});
    if (overlay.analysis->study->classCount() > kUsualColours) sets.resize(std::min(sets.size(), kMostInKeyOfMany));
    const auto several = std::ranges::find_if(all, [](const ClassSet& set) { return set.size() > 1; });
    if (several != all.end()) sets.push_back(*several);
    for (const ClassSet& set : sets) {
        key.add(set.size() > 1 ? "one of several" : text(nameOfSet(*overlay.analysis->study, set.classes())), 18,
                [set](QPainter& painter, const QRectF& area) {
                    StripedCanvas canvas(painter, area);
                    const std::vector<QRgb> diagonals = canvas.diagonals(stripesOnImage(set.classes()));
                    for (int y = 0; y < canvas.height(); ++y) {
                        std::copy_n(diagonals.begin() + y, canvas.width(), canvas.line(y).begin());
                        canvas.dot(
                            y, [&](int) { return set.empty(); }, qRgb(20, 20, 20));
                    }
                    canvas.drawOn(painter);
                    painter.setPen(theme().grip);
                    painter.setBrush(Qt::NoBrush);
                    painter.drawRect(area);
                });
    }
    return key;
}

std::vector<Term> overlayTerms() {
    return {{
        {"No overlay", "Just the image."},
        {"Verdict of each place",
         "Colours each place by its answer: plain for one class, striped for several, and dotted for unknown."},
        {"Support",
         "Marks the places that speak most for the top class, or for a defect if pass classes are named. In Inspect, "
         "click a belief bar to map its set."},
        {"Unlike the reference", "Marks the places that look like no part of the reference images."},
        {"Occlusion (slow)",
         "Covers each part of the image in turn, and marks those that change the belief. It works with any model."},
    }};
}

}  // namespace beliefscope::ui
