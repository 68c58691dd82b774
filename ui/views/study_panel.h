#pragma once

#include <QCheckBox>
#include <QSlider>

#include "ui/views/findings_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/settings_controls.h"

namespace beliefscope::ui {

/// Shows what is open, and sets the method, rule and threshold.
class StudyPanel : public QWidget {
public:
    explicit StudyPanel(Workspace& workspace);

private:
    void layOut();
    void connectControls();
    void retrain(int lossIndex);

    void displayStudy();
    void displayLabels(const Study& study);
    void displaySettings();
    void displayReject();

    Session& session_;
    const Marking& marking_;
    FindingsList* findings_;
    QLabel* title_ = makeParagraph({}, "heading");
    QLabel* about_ = makeParagraph({}, "note");
    QLabel* facts_ = named(makeParagraph({}), "facts");
    QComboBox* loss_ = makeComboBox("loss", "Training loss");
    SettingsControls settings_{"", ParameterForm::Style::Fields};
    QLabel* fit_ = named(makeParagraph({}, "note"), "fit");
    QCheckBox* givenLabels_ = named(new QCheckBox("Show the labels as given"), "givenLabels");
    QLabel* unguaranteed_ = named(makeParagraph({}, "caution"), "unguaranteed");
    QPushButton* draw_ = makeButton("Label random samples", "drawRandom");
    QPushButton* undoReference_ = makeButton("Undo this reference set", "undoReference");
    QSlider* reject_ = named(new QSlider(Qt::Horizontal), "reject", "Share rejected");
    QLabel* rejected_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
