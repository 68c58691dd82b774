#pragma once

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

#include "core/train/training.h"
#include "ui/opening/preprocessing_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// The form in which the user fills in a TrainingRequest.
class TrainForm : public QWidget {
    Q_OBJECT

public:
    TrainForm();

    /// Fills in the files of the open study, unless the user has already chosen other data.
    void suggest(const StudySpec& open, bool isTable);
    /// Returns the request. Throws UsageError if the data is missing, or a field cannot be read.
    TrainingRequest request() const;

signals:
    /// Something that the preview shows has changed.
    void changed();

private:
    void addRows();
    void followEdit();

    /// The open study's spec. It supplies the settings that have no field, as long as its files are used.
    StudySpec given_;

    QFormLayout* form_ = new QFormLayout(this);
    PathField* data_ = new PathField(PathField::Kind::Samples, "trainData", "a folder for each class, or a table");
    PathField* labels_ = new PathField(PathField::Kind::Labels, "trainLabels", "optional");
    PathField* validation_ =
        new PathField(PathField::Kind::Samples, "trainValidation", "optional: else a part of the data");
    QComboBox* architecture_ = makeComboBox("trainArchitecture", "Network");
    PathField* model_ = new PathField(PathField::Kind::Model, "trainModel", "the model whose features it takes");
    QComboBox* loss_ = makeComboBox("trainLoss", "Loss");
    QComboBox* baseRate_ = makeComboBox("trainBaseRate", "Starting base rate");
    QSpinBox* priorWeight_ = new QSpinBox;
    QCheckBox* twoFeatures_ = named(new QCheckBox("Two features, for an exact map"), "trainTwoFeatures");
    QCheckBox* weighsClasses_ = named(new QCheckBox("Weigh rare classes more"), "trainWeighs");
    QSpinBox* heldOut_ = new QSpinBox;
    PreprocessingForm* preprocessing_ = new PreprocessingForm;
    QSpinBox* epochs_ = new QSpinBox;
    QSpinBox* seed_ = new QSpinBox;
    PathField* out_ = new PathField(PathField::Kind::NewModel, "trainOut", {});
};

}  // namespace beliefscope::ui
