#pragma once

#include "core/analysis/explanation.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// A chart of each class's interval from belief to plausibility, with BetP marked inside it.
class ClassIntervals : public RowChart {
public:
    ClassIntervals();
    void display(std::shared_ptr<const Study> study, const Explanation& explanation);
    int classAt(int index) const { return rows_[index].classIndex; }

private:
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;

    std::shared_ptr<const Study> study_;
    std::vector<ClassRow> rows_;
    int label_ = kUnlabelled;
};

}  // namespace beliefscope::ui
