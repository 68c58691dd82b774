#pragma once

#include <QSlider>

#include "ui/views/findings_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

namespace beliefscope::ui {

/// What is open, and the method, rule and threshold that are applied to it.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudyPanel(Workspace& workspace);

private:
    void fillChoices();
    void layOut();
    void connectControls();
    void edit(const std::function<void(Settings&)>& change);
    void retrain(int lossIndex);

    void displayStudy();
    void displaySettings();
    void displayReject();

    Session& session_;
    FindingsList* findings_;
    QLabel* title_ = makeParagraph({}, "heading");
    QLabel* about_ = makeParagraph({}, "note");
    QLabel* facts_ = makeParagraph({});
    QComboBox* loss_ = makeComboBox("loss", "Training loss");
    QComboBox* method_ = makeComboBox("method", "Method");
    QLabel* description_ = makeParagraph({}, "note");
    ParameterForm* methodParameters_ = new ParameterForm;
    QLabel* fit_ = makeParagraph({}, "note");
    QPushButton* undoReference_ = makeButton("Undo this reference set", "undoReference");
    QComboBox* rule_ = makeComboBox("rule", "Decision rule");
    ParameterForm* ruleParameters_ = new ParameterForm;
    QSlider* reject_ = new QSlider(Qt::Horizontal);
    QLabel* rejected_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
