#pragma once

#include <QDialog>
#include <QFormLayout>

#include "core/study/spec.h"
#include "ui/views/preprocessing_form.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// Asks for a model, images, and the reference and out-of-domain sets. It keeps what was entered, so that a study
/// that failed to open can be corrected.
class OpenDialog : public QDialog {
    Q_OBJECT

public:
    explicit OpenDialog(QWidget* parent);

    void setSpec(const StudySpec& spec);
    /// Puts each file in the field that its kind suggests.
    void takeDropped(const std::vector<std::filesystem::path>& files);
    void accept() override;

signals:
    void specChosen(const beliefscope::StudySpec& spec);

private:
    QLayout* makeFileRows();
    QLayout* makeButtons();
    void keepOneForeignFieldEmpty();
    StudySpec spec() const;

    PathField* model_ =
        new PathField(PathField::Kind::Model, "modelPath", "a TorchScript file; not needed for saved outputs");
    PathField* data_ =
        new PathField(PathField::Kind::Samples, "dataPath", "a folder of images, or saved outputs (.npz)");
    PathField* classes_ =
        new PathField(PathField::Kind::ClassNames, "classesPath", "optional: one name a line, in the model's order");
    PathField* reference_ =
        new PathField(PathField::Kind::Samples, "referencePath", "recommended: images not used in training");
    std::vector<PathField*> foreign_;
    QVBoxLayout* foreignRows_ = column(nullptr, 0, 6);
    PreprocessingForm* preprocessing_ = new PreprocessingForm;
    QComboBox* device_ = makeComboBox("device", "Device");
    QLabel* problem_ = makeParagraph({}, "alarm");
    std::uint64_t seed_ = 0;
};

}  // namespace beliefscope::ui
