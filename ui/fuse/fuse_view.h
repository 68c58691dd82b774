#pragma once

#include "ui/fuse/frame_editor.h"
#include "ui/fuse/fuse_state.h"
#include "ui/fuse/panel_dialog.h"
#include "ui/widgets/job_notice.h"
#include "ui/widgets/page_view.h"
#include "ui/widgets/parameter_form.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Fuse page.
class FuseView : public PanedPage {
public:
    explicit FuseView(Workspace& workspace);
    ~FuseView() override;

    void enter(const std::string& /*id*/) override { state_.start(); }
    void stage(const Scene& scene) override { state_.stage(scene); }

    QWidget& figure() override { return *inspector_; }
    QWidget& mainView() override { return *samples_; }
    QString problem() const override { return notice_->problem(); }

    FuseState& state() { return state_; }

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
    QLabel* models_ = named(makeParagraph({}), "fusedModels");
    QLabel* bases_ = makeParagraph({}, "note");
    QLabel* frame_ = named(makeParagraph({}, "note"), "fusedFrame");
    QPushButton* editFrame_ = makeButton("Edit the frame…", "editFrame");
    ParameterForm* parameters_ = new ParameterForm(ParameterForm::Style::Fields);
    QPushButton* export_ = makeButton("Export as CSV…", "exportFusion");
    QComboBox* order_ = makeComboBox("fuseOrder", "Order");
    QLabel* figures_ = named(makeLabel({}, "muted"), "fusedFigures");
    SampleGrid* samples_;
    JobNotice* notice_;
    QWidget* inspector_;
};

}  // namespace beliefscope::ui
