#pragma once

#include <QListWidget>
#include <QProgressBar>
#include <QTimer>

#include "ui/state/auditing.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The strip at the foot of the window. It shows progress, Cancel, warnings and skipped files.
class StatusStrip : public QWidget {
public:
    StatusStrip(Session& session, const Auditing& auditing);
    /// Shows a message for a few seconds.
    void announce(const QString& news);
    /// Shows or hides the study's problems, which would mislead on a page that is not about the study.
    void showProblems(bool areShown);

private:
    void followActivity();
    void displayProgress();
    void displayProblems();
    void fitProblemList();

    Session& session_;
    const Auditing& auditing_;
    bool showsProblems_ = true;
    QString news_;
    std::vector<std::string> skippedInExports_;
    QTimer patience_;  ///< delays the progress bar, so that short work does not flash it
    QLabel* stage_ = named(makeLabel({}, "muted"), "stage");
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = makeButton("Cancel", "cancel", "flat");
    QPushButton* toggle_ = makeButton({}, "problems", "flat");
    QListWidget* problems_ = named(new QListWidget, "problemList");
};

}  // namespace beliefscope::ui
