#pragma once

#include "core/run/model_import.h"
#include "ui/widgets/job_dialog.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// The window's form of `beliefscope import`, with progress and Cancel.
class ImportDialog : public JobDialog {
    Q_OBJECT

public:
    explicit ImportDialog(QWidget* parent);

    /// Puts a file that is not TorchScript in the field that its kind suggests.
    void suggest(const fs::path& model);
    void accept() override;

signals:
    void imported(const fs::path& model, const beliefscope::ScriptReport& report);

private:
    QLayout* makeRows();
    void nameResult();
    void displayActivity();

    QWidget* fields_ = new QWidget;
    PathField* source_ = new PathField(PathField::Kind::ImportSource, "importSource",
                                       "such as timm/resnet18.a1_in1k, microsoft/resnet-50 or resnet18");
    PathField* checkpoint_ =
        new PathField(PathField::Kind::Checkpoint, "importCheckpoint", "optional: your weights for that architecture");
    PathField* classes_ =
        new PathField(PathField::Kind::ClassNames, "importClasses", "optional: one name a line, or JSON");
    PathField* out_ = new PathField(PathField::Kind::NewModel, "importOut", {});

    QPushButton* start_ = makeButton("Import", "confirmImport");
};

}  // namespace beliefscope::ui
