#pragma once

#include <QFormLayout>
#include <QSpinBox>

#include "ui/teach/playground.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The panel of settings for the playground's data and network.
class SetupPanel : public QWidget {
public:
    explicit SetupPanel(Playground& playground);

private:
    void addDataRows();
    void addNetworkRows();
    void pickDataset();
    void applyData();
    void applyNetwork();
    void display();
    void displayColumns(const DataRecipe& recipe);

    Playground& playground_;
    QFormLayout* dataForm_ = new QFormLayout;
    QFormLayout* networkForm_ = new QFormLayout;
    QComboBox* dataset_ = makeComboBox("dataset", "Data");
    QComboBox* across_ = makeComboBox("playAcross", "Across");
    QComboBox* up_ = makeComboBox("playUp", "Up");
    QSpinBox* classes_;
    QSpinBox* points_;
    QSpinBox* noise_;
    QSpinBox* outliers_;
    QSpinBox* seed_;
    QLabel* note_ = makeParagraph({}, "note");
    QSpinBox* layers_;
    QSpinBox* width_;
    QSpinBox* prototypes_;
    QComboBox* kind_ = makeComboBox("networkKind", "Kind of network");
    QComboBox* loss_ = makeComboBox("playLoss", "Loss");
    QLabel* shape_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
