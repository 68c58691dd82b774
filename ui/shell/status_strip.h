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
    /// Which of the study's problems suit the page. None suit a page that is not about the study, and the Label page
    /// says for itself what its model still lacks.
    enum class Problems { None, OfFiles, All };
    void showProblems(Problems shown);

private:
    void followActivity();
    void displayProgress();
    void displayProblems();
    void fitProblemList();

    Session& session_;
    const Auditing& auditing_;
    Problems shown_ = Problems::All;
    QString news_;
    bool isClosedByUser_ = false;
    std::vector<std::string> skippedInExports_;
    QTimer patience_;  ///< delays the progress bar, so that short work does not flash it
    QLabel* stage_ = named(makeLabel({}, "muted"), "stage");
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = makeButton("Cancel", "cancel", "flat");
    QPushButton* toggle_ = makeButton({}, "problems", "flat");
    QListWidget* problems_ = named(new QListWidget, "problemList");
};

}  // namespace beliefscope::ui
