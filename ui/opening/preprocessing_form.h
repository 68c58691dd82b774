#pragma once

#include <QLineEdit>

#include "core/io/images/preprocessing.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The part of the Open dialog that says how images become the network's input.
class PreprocessingForm : public QWidget {
    Q_OBJECT

public:
    PreprocessingForm();

    /// Throws UsageError for a field that cannot be read.
    Preprocessing preprocessing() const;
    void setPreprocessing(const Preprocessing& steps);

signals:
    void changed();

private:
    void applyPreset(int index);
    void findPreset();

    QLineEdit* size_;
    QLineEdit* resize_;
    QLineEdit* mean_;
    QLineEdit* deviation_;
    QLineEdit* white_;
    QComboBox* fit_ = makeComboBox("fitMode", "Fit");
    QComboBox* interpolation_ = makeComboBox("interpolation", "Interpolation");
    QComboBox* preset_ = makeComboBox("normalisationPreset", "Normalisation");
};

}  // namespace beliefscope::ui
