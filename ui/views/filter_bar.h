#pragma once

#include <QButtonGroup>

#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Verdicts with their counts, and the choice of data set, class and order.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(Workspace& workspace);
    void showOrder(bool isShown) { order_->setVisible(isShown); }

private:
    QLayout* makeChips();
    void fillChoices();
    void displayChips(const Analysis& analysis);
    void display();
    void commit();

    Workspace& workspace_;
    QButtonGroup groups_;
    QComboBox* set_ = makeComboBox("setFilter", "Data set");
    QComboBox* class_ = makeComboBox("classFilter", "Class");
    QComboBox* order_ = makeComboBox("order", "Order");
    QPushButton* decided_ = makeButton({}, "decidedFilter", "chip");
};

}  // namespace beliefscope::ui
