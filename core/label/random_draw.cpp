#include "core/label/random_draw.h"

namespace beliefscope {

bool isSkipped(const RowMarks& marks, std::size_t row) {
    const auto mark = marks.find(row);
    return mark != marks.end() && mark->second.tags.contains(kSkippedTag);
}

bool hasAnyLabel(const Study& study, std::size_t row) {
    return study.labels.of(row) != kUnlabelled || study.labels.sets.contains(row);
}

RandomDraw randomDrawOf(const Study& study, const RowMarks& marks) {
    const auto isAnswered = [&](std::size_t row) {
        return study.model().isBackbone ? hasAnyLabel(study, row) : marks.contains(row) && marks.at(row).hasLabel();
    };
    const Rows order = randomOrder(study);
    RandomDraw draw{.mostForReference = order.size() / 5};
    for (const std::size_t row : std::span(order).first(order.size() / 3)) {
        if (isAnswered(row)) {
            if (draw.waiting.empty()) draw.labelled.push_back(row);
        } else if (!isSkipped(marks, row)) {
            draw.waiting.push_back(row);
        } else if (draw.waiting.empty()) {
            ++draw.skipped;
        }
    }
    return draw;
}

}  // namespace beliefscope
