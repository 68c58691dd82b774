#include "ui/plots/legend.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kLineHeight = 19;
constexpr double kGap = 14;
constexpr int kLongestEntry = 250;

}  // namespace

void Legend::add(const QString& name, double swatchWidth, Swatch swatch) {
    entries_.push_back({name, swatchWidth, std::move(swatch)});
}

double Legend::Entry::width() const {
    return swatchWidth + 5 +
           std::min<double>(scaled(kLongestEntry), QFontMetricsF(fontOfSize(12)).horizontalAdvance(name) + 2);
}

void Legend::addLine(const QString& name, const QPen& pen) {
    add(name, 22, [pen](QPainter& painter, const QRectF& area) {
        painter.setPen(pen);
        painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()));
    });
}

std::vector<Legend::Line> Legend::wrap(double width) const {
    std::vector<Line> lines;
    for (const Entry& entry : entries_) {
        if (lines.empty() || lines.back().width + entry.width() > width) lines.emplace_back();
        lines.back().entries.push_back(&entry);
        lines.back().width += entry.width() + kGap;
    }
    return lines;
}

int Legend::heightFor(double width) const {
    return static_cast<int>(wrap(width).size()) * scaled(kLineHeight);
}

void Legend::paint(QPainter& painter, const QRectF& area) const {
    double top = area.top();
    for (const Line& line : wrap(area.width())) {
        double left = area.center().x() - (line.width - kGap) / 2;
        for (const Entry* entry : line.entries) {
            entry->swatch(painter, {left, top + (scaled(kLineHeight) - 12) / 2.0, entry->swatchWidth, 12});
            const QRectF name(left + entry->swatchWidth + 5, top, entry->width() - entry->swatchWidth - 5,
                              scaled(kLineHeight));
            paintText(painter, name, entry->name, fontOfSize(12), theme().text);
            left += entry->width() + kGap;
        }
        top += scaled(kLineHeight);
    }
}

}  // namespace beliefscope::ui
