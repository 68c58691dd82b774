#include "ui/shell/status_strip.h"

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostSkippedListed = 500;
constexpr int kTallestList = 124;

}  // namespace

StatusStrip::StatusStrip(Session& session, const Auditing& auditing) : session_(session), auditing_(auditing) {
    problems_->setWordWrap(true);
    problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    problems_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    problems_->hide();
    progress_->setFixedWidth(180);
    progress_->setTextVisible(false);
    stage_->setMinimumWidth(1);
    toggle_->setCheckable(true);
    patience_.setSingleShot(true);
    patience_.setInterval(150);

    auto* line = new QWidget;
    setRole(line, "foot");
    line->setFixedHeight(28);
    line->setLayout(row({progress_, cancel_, stage_, nullptr, toggle_}, 10));
    line->layout()->setContentsMargins(14, 1, 8, 0);
    column(this, 0, 0, {problems_, line});

    onClick(cancel_, this, [this] {
        session_.cancel();
        announce("Stopped.");
    });
    onClick(toggle_, this, [this] {
        isClosedByUser_ = !toggle_->isChecked();
        displayProblems();
    });
    connect(&session, &Session::announced, this, &StatusStrip::announce);
    connect(&session, &Session::studyReplaced, this, [this] {
        skippedInExports_.clear();
        isClosedByUser_ = false;
    });
    connect(&session, &Session::skippedInExport, this, [this](const std::vector<std::string>& reasons) {
        skippedInExports_ = reasons;
        toggle_->setChecked(true);
        displayProblems();
    });
    connect(&patience_, &QTimer::timeout, this, &StatusStrip::displayProgress);
    connect(&session, &Session::activityChanged, this, &StatusStrip::followActivity);
    connect(&session, &Session::analysisChanged, this, &StatusStrip::displayProblems);
    connect(&auditing, &Auditing::changed, this, &StatusStrip::displayProblems);
    connect(&session, &Session::stopped, this, &StatusStrip::displayProblems);
    displayProgress();
    displayProblems();
}

void StatusStrip::announce(const QString& news) {
    news_ = news;
    displayProgress();
    QTimer::singleShot(8000, this, [this, news] {
        if (news_ == news) news_.clear();
        displayProgress();
    });
}

void StatusStrip::showProblems(Problems shown) {
    if (std::exchange(shown_, shown) != shown) displayProblems();
}

void StatusStrip::followActivity() {
    if (!progress_->isHidden() || session_.isOpening()) return displayProgress();
    if (session_.busyLane() == nullptr) return patience_.stop();
    if (!patience_.isActive()) patience_.start();
}

void StatusStrip::displayProgress() {
    const JobLane* lane = session_.busyLane();
    cancel_->setVisible(lane != nullptr);
    const Progress progress = lane != nullptr ? lane->progress() : Progress();
    showProgress(*progress_, lane != nullptr, progress);
    const QString amount =
        progress.total > 0 ? QString(": %1 of %2").arg(count(progress.done), count(progress.total)) : "…";
    stage_->setText(progress.stage.empty() ? news_ : text(progress.stage) + amount + "   " + news_);
}

void StatusStrip::displayProblems() {
    problems_->clear();
    QStringList summary;
    for (const std::string& reason : skippedInExports_) problems_->addItem("✗  Not copied: " + text(reason));
    if (!skippedInExports_.empty()) summary << count(skippedInExports_.size()) + " not copied";
    // Nothing is listed while the network runs, because the fit would warn of classes that it has not reached yet.
    if (const auto& study = session_.study();
        study && shown_ != Problems::None && (study->isComplete || !session_.isOpening())) {
        const auto& analysis = session_.analysis();
        const Audit* audit = auditing_.audit();
        const std::vector<std::string> warnings = !analysis || shown_ == Problems::OfFiles ? study->warnings
                                                  : audit != nullptr ? warningsOf(*analysis, *audit)
                                                                     : analysis->warnings();
        const auto& skipped = study->skipped;
        const auto addSkipped = [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < std::min(end, skipped.size()); ++i)
                problems_->addItem("✗  Skipped " + text(skipped[i].reason));
        };
        // Two skipped files come before the warnings, so that neither kind pushes the other out of sight.
        addSkipped(0, 2);
        for (const std::string& warning : warnings) problems_->addItem("⚠  " + text(warning));
        addSkipped(2, kMostSkippedListed);
        if (skipped.size() > kMostSkippedListed)
            problems_->addItem("Export the results for the whole list, in summary.json.");
        if (!warnings.empty()) summary << counted(warnings.size(), "warning");
        if (!skipped.empty()) summary << count(skipped.size()) + " skipped";
    }
    // Problems open by themselves once, when they first appear.
    if (summary.isEmpty() != toggle_->isHidden()) toggle_->setChecked(!summary.isEmpty() && !isClosedByUser_);
    toggle_->setText((toggle_->isChecked() ? "Hide " : "⚠ Show ") + summary.join(", "));
    toggle_->setVisible(!summary.isEmpty());
    problems_->setVisible(toggle_->isChecked());
    fitProblemList();
}

void StatusStrip::fitProblemList() {
    int height = 12;
    for (int i = 0; i < problems_->count() && height < kTallestList; ++i) {
        const QRect room(0, 0, width() - 50, 0);
        height += fontMetrics().boundingRect(room, Qt::TextWordWrap, problems_->item(i)->text()).height() + 7;
    }
    problems_->setFixedHeight(std::min(height, kTallestList));
}

}  // namespace beliefscope::ui
