#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

/// What is worth a look: the likely label errors, and the commonest confused sets. A click filters by one.
class FindingsList : public RowChart {
    Q_OBJECT

public:
    explicit FindingsList(Workspace& workspace);

    /// Such as "cat or dog: 61".
    QString textAt(int index) const;

private:
    struct Finding {
        std::optional<ClassSet> classes;  ///< none for the label errors
        std::size_t samples = 0;
    };

    void display();
    void choose(int index);
    bool isChosen(const Finding& finding) const;
    QString nameOf(const Finding& finding) const;
    void paintRow(QPainter& painter, const QRectF& area, int index) const override;
    void paintFooter(QPainter& painter, const QRectF& area) const override;
    QString rowTooltip(int index) const override;

    Workspace& workspace_;
    std::vector<Finding> findings_;
};

}  // namespace beliefscope::ui
