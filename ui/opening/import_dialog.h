#pragma once

#include <QDialog>
#include <QProgressBar>

#include "core/run/model_import.h"
#include "ui/state/job_lane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// The window's form of `beliefscope import`, with progress and Cancel.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ImportDialog(QWidget* parent);

    /// Puts a file that is not TorchScript in the field that its kind suggests.
    void suggest(const fs::path& model);
    bool isBusy() const { return lane_.isBusy(); }
    void accept() override;
    /// Stops a running import. If none is running, it closes the dialog.
    void reject() override;

signals:
    void imported(const fs::path& model, const beliefscope::ImportReport& report);

private:
    QLayout* makeRows();
    void nameResult();
    void displayActivity();
    void say(const QString& words, const char* role);

    QWidget* fields_ = new QWidget;
    PathField* source_ = new PathField(PathField::Kind::ImportSource, "importSource",
                                       "such as timm/resnet18.a1_in1k, microsoft/resnet-50 or resnet18");
    PathField* checkpoint_ =
        new PathField(PathField::Kind::Checkpoint, "importCheckpoint", "optional: your weights for that architecture");
    PathField* classes_ =
        new PathField(PathField::Kind::ClassNames, "importClasses", "optional: one name a line, or JSON");
    PathField* out_ = new PathField(PathField::Kind::NewModel, "importOut", {});
    fs::path suggestedOut_;
    fs::path warnedOf_;  ///< a file that the user has been told would be replaced
    QProgressBar* progress_ = new QProgressBar;
    QLabel* message_ = named(makeParagraph({}), "importMessage");
    QPushButton* start_ = makeButton("Import", "confirmImport");
    JobLane lane_;
};

}  // namespace beliefscope::ui
