#pragma once

#include "core/analysis/explanation.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// The mass of each set, with the chosen set and the true class marked.
class BeliefBars : public RowChart {
    Q_OBJECT

public:
    /// How sets are shown that are not of a study's classes.
    struct Naming {
        std::shared_ptr<const std::vector<std::string>> classes;
        /// By default a set lists its classes.
        std::function<QString(std::span<const int>)> nameOf;
        /// By default it has their colours; else those of other classes, of which there are `colourCount`.
        std::function<std::vector<int>(std::span<const int>)> coloursOf;
        int colourCount = 0;
        /// What a click on a bar does, in a sentence.
        QString click;
    };

    BeliefBars();

    void display(const std::shared_ptr<const Study>& study, Explanation explanation);
    void display(Naming naming, Explanation explanation);
    const Explanation& explanation() const { return explanation_; }

private:
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;

    QString symbolOf(const SetRow& set) const;
    QString wordsFor(const SetRow& set, const QFont& font, double width) const;
    QString marksOf(int index) const;

    Naming naming_;
    Explanation explanation_;
};

}  // namespace beliefscope::ui
