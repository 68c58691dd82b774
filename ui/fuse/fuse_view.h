#pragma once

#include "ui/fuse/frame_editor.h"
#include "ui/fuse/fuse_state.h"
#include "ui/fuse/panel_dialog.h"
#include "ui/state/workspace.h"
#include "ui/widgets/job_notice.h"
#include "ui/widgets/parameter_form.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Fuse tab.
class FuseView : public QWidget {
    Q_OBJECT

public:
    explicit FuseView(Workspace& workspace);
    ~FuseView() override;

    void showPanes(bool settings, bool beliefs);
    FuseState& state() { return state_; }
    QWidget& figure() const { return *inspector_; }
    QString problem() const { return notice_->problem(); }

private:
    QWidget* makeSettings();
    QWidget* makeCentre();
    void display();
    void displaySamples();
    void askToExport();

    Session& session_;
    FuseState state_;
    PanelDialog* dialog_ = new PanelDialog(this);
    FrameEditor* editor_ = new FrameEditor(this);
    QLabel* title_ = makeParagraph({}, "heading");
    QLabel* about_ = makeParagraph({}, "note");
    QLabel* models_ = makeParagraph({});
    QLabel* bases_ = makeParagraph({}, "note");
    QLabel* frame_ = makeParagraph({}, "note");
    QPushButton* editFrame_ = makeButton("Edit the frame…", "editFrame");
    ParameterForm* parameters_ = new ParameterForm(ParameterForm::Style::Fields);
    QPushButton* export_ = makeButton("Export as CSV…", "exportFusion");
    QComboBox* order_ = makeComboBox("fuseOrder", "Order");
    QLabel* figures_ = makeLabel({}, "muted");
    SampleGrid* samples_;
    JobNotice* notice_;
    QWidget* inspector_;
    QWidget* settingsPane_;
    QWidget* beliefsPane_;
};

}  // namespace beliefscope::ui
