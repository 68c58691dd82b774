#include "ui/widgets/job_notice.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

JobNotice::JobNotice(JobLane& lane) : lane_(lane) {
    stage_->setMinimumWidth(1);
    progress_->setFixedWidth(140);
    progress_->setTextVisible(false);
    auto* line = new QWidget;
    line->setFixedHeight(24);  // so that the views above stay still while jobs come and go
    line->setLayout(row({progress_, stop_, stage_, nullptr}));
    column(this, 0, 2, {problem_, warnings_, line});
    for (QWidget* part : std::initializer_list<QWidget*>{problem_, warnings_, progress_, stop_}) part->hide();

    connect(&lane, &JobLane::activityChanged, this, &JobNotice::followLane);
    connect(&lane, &JobLane::failed, this, [this](const QString& message) {
        problem_->setText(message.startsWith('/') ? message : capitalised(message));
        problem_->show();
    });
    onClick(stop_, this, [this] {
        lane_.cancel();
        stage_->setText("Stopped.");
        emit stopped();
    });
}

void JobNotice::setWarnings(const std::vector<std::string>& warnings) {
    constexpr qsizetype kMostShown = 2;
    const QStringList all = texts(warnings);
    const QString more =
        all.size() > kMostShown ? QString(" (Point here for %1 more.)").arg(all.size() - kMostShown) : "";
    warnings_->setText("⚠ " + all.mid(0, kMostShown).join("\n⚠ ") + more);
    setHelp(warnings_, all.mid(0, 20).join('\n'));
    warnings_->setVisible(!all.isEmpty());
}

void JobNotice::followLane() {
    const bool isBusy = lane_.isBusy();
    if (!std::exchange(wasBusy_, isBusy) && isBusy) {
        problem_->clear();
        problem_->hide();
    }
    stop_->setVisible(isBusy);
    showProgress(*progress_, isBusy, lane_.progress());
    stage_->setText(isBusy && !lane_.progress().stage.empty() ? text(lane_.progress().stage) + "…" : "");
}

}  // namespace beliefscope::ui
