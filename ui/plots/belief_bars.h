#pragma once

#include "core/study/explanation.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// The mass of each set, with the chosen set and the true class marked.
class BeliefBars : public RowChart {
    Q_OBJECT

public:
    BeliefBars();
    void display(std::shared_ptr<const Study> study, Explanation explanation);
    const Explanation& explanation() const { return explanation_; }

private:
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;

    QString symbolOf(const SetRow& set) const;
    QString wordsFor(const SetRow& set, const QFont& font, double width) const;
    QString marksOf(int index) const;

    std::shared_ptr<const Study> study_;
    Explanation explanation_;
};

}  // namespace beliefscope::ui
