#pragma once

#include <QRectF>
#include <algorithm>
#include <vector>

namespace beliefscope::ui {

/// Keeps labels and thumbnails from covering each other.
class LabelSpace {
public:
    explicit LabelSpace(const QRectF& area) : area_(area) {}

    bool claim(const QRectF& label) {
        const auto overlaps = [&](const QRectF& other) { return other.intersects(label); };
        if (!area_.contains(label) || std::ranges::any_of(taken_, overlaps)) return false;
        taken_.push_back(label);
        return true;
    }

private:
    QRectF area_;
    std::vector<QRectF> taken_;
};

}  // namespace beliefscope::ui
