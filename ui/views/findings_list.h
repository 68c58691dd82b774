#pragma once

#include "ui/state/workspace.h"
#include "ui/style/words.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// Lists what is probably new, the duplicates, the likely label errors and the commonest confused sets. A click shows
/// them.
class FindingsList : public RowChart {
    Q_OBJECT

public:
    explicit FindingsList(Workspace& workspace);

    /// Returns a line such as "cat or dog: 61".
    QString textAt(int index) const;

private:
    struct Finding {
        enum Kind { New, Duplicates, LabelErrors, Confusion };
        Kind kind = Confusion;
        std::optional<ClassSet> classes;  ///< of a confusion
        std::size_t samples = 0;
        std::optional<int> group;  ///< in place of `classes`
    };

    void display();
    void choose(int index);
    bool isChosen(const Finding& finding) const;
    Term termOf(const Finding& finding) const;
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;

    Workspace& workspace_;
    std::vector<Finding> findings_;
};

}  // namespace beliefscope::ui
