#pragma once

#include <QDialog>
#include <QGridLayout>

#include "core/fuse/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// Asks for the models to fuse and the samples to run them on, or for their saved outputs.
class PanelDialog : public QDialog {
    Q_OBJECT

public:
    explicit PanelDialog(QWidget* parent);

    /// Fills the fields from a panel, unless they were filled from the same one before.
    void suggest(const PanelSpec& spec);

signals:
    void chosen(const beliefscope::PanelSpec& spec);

private:
    struct MemberFields {
        PathField* file;
        PathField* classes;
        PathField* savedReference;
    };
    void addMember();
    void followKind();
    void finish();

    PanelSpec suggested_;
    QComboBox* kind_ = makeComboBox("fuseKind", "What the files are");
    QGridLayout* grid_ = new QGridLayout;
    QFormLayout* form_;
    std::vector<MemberFields> members_;
    QPushButton* more_ = makeButton("Add a model", "moreModels");
    PathField* data_ = new PathField(PathField::Kind::Samples, "fuseData", "Images or a table, for all the models");
    PathField* labels_ =
        new PathField(PathField::Kind::Labels, "fuseLabels", "Optional, where folders do not name the classes");
    PathField* reference_ =
        new PathField(PathField::Kind::Samples, "fuseReference", "Optional: labelled samples to fit and fine-tune on");
    PathField* referenceLabels_ = new PathField(PathField::Kind::Labels, "fuseReferenceLabels", "Optional");
    PathField* frame_ =
        new PathField(PathField::Kind::Labels, "fuseFrame", "Optional; the frame can be edited afterwards");
    QLabel* problem_ = named(makeParagraph({}, "alarm"), "panelProblem");
};

}  // namespace beliefscope::ui
