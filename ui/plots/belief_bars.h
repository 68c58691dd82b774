#pragma once

#include "core/analysis/explanation.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// A bar chart of the mass of each set, with the chosen set and the true class marked.
class BeliefBars : public RowChart {
    Q_OBJECT

public:
    /// How to name and colour the sets when their classes are not those of a study.
    struct Naming {
        std::shared_ptr<const std::vector<std::string>> classes;
        /// Returns a set's name. If this is not set, the name lists the set's classes.
        std::function<QString(std::span<const int>)> nameOf;
        /// Returns the classes, out of `colourCount`, whose colours a set takes. If this is not set, it uses its own.
        std::function<std::vector<int>(std::span<const int>)> coloursOf;
        int colourCount = 0;
        /// A sentence for the tooltip that says what a click on a bar does.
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
