#pragma once

#include <QCheckBox>
#include <QFormLayout>
#include <QTimer>

#include "ui/opening/import_dialog.h"
#include "ui/opening/preprocessing_form.h"
#include "ui/opening/preview_pane.h"

namespace beliefscope::ui {

/// Asks for a model, images, and the reference and out-of-domain sets, and previews them. It keeps what was entered,
/// so that a study can be corrected.
class OpenDialog : public QDialog {
    Q_OBJECT

public:
    explicit OpenDialog(QWidget* parent);

    void setSpec(const StudySpec& spec);
    /// Puts each file in the field that its kind suggests.
    void takeDropped(const std::vector<fs::path>& files);
    void openImport();
    bool isPreviewing() const { return pause_.isActive() || preview_->isBusy(); }
    void accept() override;

signals:
    void specChosen(const beliefscope::StudySpec& spec);
    /// The user has no model for these images, which may be empty.
    void backboneWanted(const fs::path& images);
    void announced(const QString& news);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    PathField* addFile(const std::string& key, PathField::Kind kind, const QString& name, const QString& hint);
    QCheckBox* addSwitch(const std::string& key);
    QLayout* makeFileRows();
    QLayout* makeButtons();
    void connectFields();
    void keepOneOutOfDomainFieldEmpty();
    void followEdit();
    void requestPreview();
    void takeImported(const fs::path& model, const ScriptReport& report);
    StudySpec spec() const;

    StudySpec given_;  ///< supplies the options that have no field
    fs::path imported_;
    QFormLayout* form_ = new QFormLayout;
    /// The fields of single files, in their order, each with its option's key.
    std::vector<std::pair<std::string, PathField*>> files_;
    PathField* model_ =
        addFile("model", PathField::Kind::Model, "modelPath", "a TorchScript or ONNX file, or import any other");
    PathField* data_ =
        addFile("data", PathField::Kind::Samples, "dataPath", "a folder of images, saved outputs or a table");
    PathField* labels_ =
        addFile("labels", PathField::Kind::Labels, "labelsPath", "optional: if no folder names the class");
    PathField* classes_ =
        addFile("classes", PathField::Kind::ClassNames, "classesPath", "optional: one name a line, or JSON");
    PathField* reference_ =
        addFile("reference", PathField::Kind::Samples, "referencePath", "recommended: images not used in training");
    PathField* referenceLabels_ =
        addFile("reference_labels", PathField::Kind::Labels, "referenceLabelsPath", "optional");
    std::vector<PathField*> outOfDomain_;
    QVBoxLayout* outOfDomainRows_ = column(nullptr, 0, 6);
    QLabel* note_ = named(makeParagraph({}, "note"), "referenceNote");
    PreprocessingForm* preprocessing_ = new PreprocessingForm;
    std::map<std::string, QCheckBox*> switches_;  ///< by option key
    QComboBox* device_ = makeComboBox("device", "Device");
    QLabel* problem_ = named(makeParagraph({}, "alarm"), "dialogProblem");
    PreviewPane* preview_ = new PreviewPane;
    ImportDialog* import_ = new ImportDialog(this);
    QTimer pause_;  ///< the preview waits for typing to stop
};

}  // namespace beliefscope::ui
