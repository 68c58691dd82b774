#pragma once

#include <QDialog>
#include <QProgressBar>

#include "core/run/doctor.h"
#include "ui/state/background.h"
#include "ui/widgets/controls.h"

class QFormLayout;

namespace beliefscope::ui {

/// Shows what `beliefscope doctor` prints. It checks the devices anew each time that it opens.
class DoctorDialog : public QDialog {
    Q_OBJECT

public:
    DoctorDialog(Background& background, QWidget* parent);

    void open() override;

private:
    void display(const Checkup& checkup);

    QLabel* conclusion_ = makeParagraph({}, "strong");
    QProgressBar* progress_ = new QProgressBar;
    QFormLayout* findings_;
    QPushButton* copy_ = makeButton("Copy", "copyCheckup");
    QString report_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
