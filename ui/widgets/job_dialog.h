#pragma once

#include <QDialog>
#include <QProgressBar>

#include "ui/state/job_lane.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A dialog that runs one job, which writes a file.
class JobDialog : public QDialog {
public:
    bool isBusy() const { return lane_.isBusy(); }

    /// Stops the job if it is running, and otherwise closes the dialog.
    void reject() override {
        if (!isBusy()) return QDialog::reject();
        lane_.cancel();
        say("Stopped. Nothing was written.", "muted");
    }

protected:
    JobDialog(QWidget* parent, const QString& name, const QString& title) : QDialog(parent) {
        named(this, name + "Dialog")->setWindowTitle(title);
        named(message_, name + "Message")->setTextInteractionFlags(Qt::TextSelectableByMouse);
        message_->setAlignment(Qt::AlignTop);
        progress_->setTextVisible(false);
    }

    void say(const QString& words, const char* role) {
        message_->setText(breakable(words));
        setRole(message_, role);
    }

    /// The first time that it is called for a file that exists, it warns and returns false.
    bool mayWrite(const fs::path& file, const QString& button) {
        if (!isThere(file) || std::exchange(warnedOf_, file) == file) return true;
        say(text(file.string()) + " is already there. Press " + button + " again to replace it.", "caution");
        return false;
    }

    QLabel* message_ = makeParagraph({});
    QProgressBar* progress_ = new QProgressBar;
    fs::path warnedOf_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
