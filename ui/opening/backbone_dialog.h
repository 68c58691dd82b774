#pragma once

#include <QCheckBox>
#include <QFormLayout>

#include "core/run/backbones.h"
#include "core/study/spec.h"
#include "ui/widgets/job_dialog.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// Starts a study from a folder of images and a backbone. It says what a backbone costs before it is downloaded.
class BackboneDialog : public JobDialog {
    Q_OBJECT

public:
    explicit BackboneDialog(QWidget* parent);
    void setImages(const fs::path& folder) { images_->setPath(folder); }
    void accept() override;

signals:
    void specChosen(const beliefscope::StudySpec& spec);

private:
    void addRows();
    /// It is null if the user names a model, or has a file.
    const Backbone* listed() const;
    bool usesFile() const { return choice_->currentIndex() == choice_->count() - 1; }
    std::string source() const;
    int side() const { return side_->currentData().toInt(); }
    std::optional<ModelCost> cost() const;
    void followChoice();
    void display();
    void lookUp();
    void finish(const fs::path& model);

    QWidget* fields_ = new QWidget;
    QFormLayout* form_ = new QFormLayout(fields_);
    PathField* images_ = new PathField(PathField::Kind::Samples, "bareImages", "a folder of images");
    QCheckBox* folderLabels_ = named(new QCheckBox, "folderLabels");
    QComboBox* choice_ = makeComboBox("backboneChoice", "Backbone");
    QLineEdit* name_ = named(new QLineEdit, "backboneName");
    PathField* file_ = new PathField(PathField::Kind::Model, "backboneFile", "any TorchScript or ONNX image model");
    QComboBox* side_ = makeComboBox("backboneSide", "Image size");
    QLabel* about_ = named(makeParagraph({}), "backboneCost");
    QPushButton* start_ = makeButton({}, "confirmBackbone");
    /// The costs that were looked up, by source and side.
    std::map<std::pair<std::string, int>, ModelCost> costs_;
};

}  // namespace beliefscope::ui
