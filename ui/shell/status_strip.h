#pragma once

#include <QListWidget>
#include <QProgressBar>
#include <QTimer>

#include "ui/state/session.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The foot of the window: progress, Cancel, and the study's warnings and skipped files.
class StatusStrip : public QWidget {
    Q_OBJECT

public:
    explicit StatusStrip(Session& session);
    /// Shown for a few seconds.
    void announce(const QString& news);
    /// They are the study's, and would mislead under another page.
    void showProblems(bool areShown);

private:
    void followActivity();
    void displayProgress();
    void displayProblems();
    void fitProblemList();

    Session& session_;
    bool showsProblems_ = true;
    QString news_;
    std::vector<std::string> skippedInExports_;
    QTimer patience_;  ///< work that ends within a blink shows no progress bar
    QLabel* stage_ = makeLabel({}, "muted");
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = makeButton("Cancel", "cancel", "flat");
    QPushButton* toggle_ = makeButton({}, "problems", "flat");
    QListWidget* problems_ = new QListWidget;
};

}  // namespace beliefscope::ui
