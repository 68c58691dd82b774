#include "ui/views/status_strip.h"

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostSkippedListed = 500;

}  // namespace

StatusStrip::StatusStrip(Session& session) : session_(session) {
    problems_->setObjectName("problemList");
    problems_->setWordWrap(true);
    problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    problems_->setFixedHeight(104);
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
    QVBoxLayout* layout = column(this, 0, 0);
    layout->addWidget(problems_);
    layout->addWidget(line);

    connect(cancel_, &QPushButton::clicked, &session, &Session::cancel);
    connect(toggle_, &QPushButton::toggled, problems_, &QWidget::setVisible);
    connect(&patience_, &QTimer::timeout, this, &StatusStrip::displayProgress);
    connect(&session, &Session::activityChanged, this, &StatusStrip::followActivity);
    connect(&session, &Session::analysisChanged, this, &StatusStrip::displayProblems);
    connect(&session, &Session::stopped, this, &StatusStrip::displayProblems);
    displayProgress();
    displayProblems();
}

void StatusStrip::announce(const QString& news) {
    displayProgress();
    stage_->setText(news);
}

void StatusStrip::followActivity() {
    if (!progress_->isHidden() || session_.isOpening()) return displayProgress();
    if (session_.busyLane() == nullptr) return patience_.stop();
    if (!patience_.isActive()) patience_.start();
}

void StatusStrip::displayProgress() {
    const JobLane* lane = session_.busyLane();
    progress_->setVisible(lane != nullptr);
    cancel_->setVisible(lane != nullptr);
    const Progress progress = lane != nullptr ? lane->progress() : Progress();
    progress_->setRange(0, static_cast<int>(progress.total));
    progress_->setValue(static_cast<int>(progress.done));
    const QString amount =
        progress.total > 0 ? QString(": %1 of %2").arg(count(progress.done), count(progress.total)) : "…";
    stage_->setText(progress.stage.empty() ? QString() : text(progress.stage) + amount);
}

void StatusStrip::displayProblems() {
    problems_->clear();
    QStringList summary;
    // While a study fills, its fit warns of classes that have only not been reached yet.
    if (const auto& analysis = session_.analysis();
        analysis && (analysis->study->isComplete || !session_.isOpening())) {
        std::vector<std::string> warnings = analysis->warnings();
        if (!analysis->study->isComplete)
            warnings.insert(warnings.begin(), "The run was stopped, so some samples are missing.");
        for (const std::string& warning : warnings) problems_->addItem(text(warning));
        const auto& skipped = analysis->study->skipped;
        for (std::size_t i = 0; i < std::min(skipped.size(), kMostSkippedListed); ++i)
            problems_->addItem("Skipped " + text(skipped[i].reason));
        if (skipped.size() > kMostSkippedListed)
            problems_->addItem("Export the results for the whole list, in summary.json.");
        if (!warnings.empty()) summary << counted(warnings.size(), "warning");
        if (!skipped.empty()) summary << count(skipped.size()) + " skipped";
    }
    // Problems open by themselves once, when they first appear.
    if (summary.isEmpty() != toggle_->isHidden()) toggle_->setChecked(!summary.isEmpty());
    toggle_->setText("⚠ " + summary.join(", "));
    toggle_->setVisible(!summary.isEmpty());
}

}  // namespace beliefscope::ui
