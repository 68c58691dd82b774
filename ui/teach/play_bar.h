#pragma once

#include <QButtonGroup>

#include "ui/map/layer_picker.h"
#include "ui/teach/point_tools.h"

namespace beliefscope::ui {

/// The toolbar above the playground's plots. It has play, step and reset, the mouse tools, and the choice of layer.
class PlayBar : public QWidget {
    Q_OBJECT

public:
    PlayBar(Playground& playground, PointTools& tools);

signals:
    void resetViewsWanted();

private:
    QLayout* makeTransport();
    QLayout* makeTools();
    void pickTool(int id);
    void followPoints();
    void displaySetup();
    void displayProgress();

    Playground& playground_;
    PointTools& pointTools_;
    QPushButton* play_ = makeButton("Play", "play", "primary");
    QLabel* progress_ = named(makeLabel({}), "progress");
    QButtonGroup tools_;
    QComboBox* paintedClass_ = makeComboBox("paintedClass", "Class to paint");
    QPushButton* undo_ = makeButton("Undo", "undoPoints");
    LayerPicker* layer_ = new LayerPicker;
};

}  // namespace beliefscope::ui
