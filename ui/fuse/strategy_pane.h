#pragma once

#include <QCheckBox>

#include "ui/fuse/fuse_state.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

class StrategyChart;

/// Compares mass fusion with the other ways of joining models, when the user asks.
class StrategyPane : public QWidget {
public:
    explicit StrategyPane(FuseState& state);

private:
    void display();

    FuseState& state_;
    QPushButton* compare_ = makeButton("Compare with other strategies", "compareStrategies");
    QCheckBox* fineTune_ = named(new QCheckBox("Fine-tune too"), "fineTune");
    StrategyChart* chart_;
};

}  // namespace beliefscope::ui
