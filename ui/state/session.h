#pragma once

#include <array>

#include "core/study/analysis.h"
#include "ui/state/job_lane.h"

namespace beliefscope::ui {

/// The open study, its settings, and the jobs that keep its analysis current. Views read `analysis()`, which is
/// always whole and consistent, though it may lag behind `settings()` while a job runs.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// The study that is open stays until this one has samples to show, and comes back if this one fails.
    void open(const StudySpec& spec, const Settings& settings, double rejectShare);
    /// Shows a study that is already made.
    void adopt(const StudySpec& spec, const Settings& settings, std::shared_ptr<const Study> study);
    void close();
    /// Stops all jobs. A study stopped midway keeps the samples that were run.
    void cancel();
    void exportTo(const std::filesystem::path& folder);

    /// Null where no study is open.
    const std::shared_ptr<const Analysis>& analysis() const { return analysis_; }
    const StudySpec& spec() const { return document_.spec; }
    const Settings& settings() const { return document_.settings; }
    void setSettings(const Settings& settings);

    double rejectShare() const { return document_.rejectShare; }
    void setRejectShare(double share);
    RejectPoint rejectPoint() const;

    bool isOpening() const { return opening_.isBusy(); }
    /// Null when all is done.
    const JobLane* busyLane() const;
    /// For work that is done only while its view is visible.
    JobLane& mapLane() { return mapping_; }
    JobLane& comparisonLane() { return comparing_; }
    /// Starts work on the analysis: at once, or after the running job where a study is still filling.
    void schedule(JobLane& lane, JobLane::Work work) const;

signals:
    /// Row numbers now mean other samples. `analysisChanged` follows.
    void studyReplaced();
    void analysisChanged();
    void settingsChanged();
    void rejectChanged();
    void activityChanged();
    /// A job was cancelled or failed, so a view may be left behind the analysis.
    void stopped();
    void failed(const QString& message);
    void openingFailed(const QString& message);
    void exported(const QString& folder);

private:
    struct Document {
        int number = 0;
        StudySpec spec;
        Settings settings;
        std::shared_ptr<const Study> study;
        bool isFilling = false;
        double rejectShare = 0;
    };

    void receive(Document arrived);
    void stopOpening();
    void abandonOpening();
    void restoreFallback();
    void refreshAnalysis();
    void land(std::shared_ptr<const Analysis> analysis, int number);
    void keepShownSettings();

    Document document_;
    Document fallback_;  ///< what was open before, until the new study is whole and shown
    int documentsOpened_ = 0;
    int shownNumber_ = 0;
    std::shared_ptr<const Analysis> analysis_;

    JobLane opening_;
    JobLane analysing_;
    JobLane mapping_;
    JobLane comparing_;
    JobLane exporting_;
    const std::array<JobLane*, 5> lanes_{&opening_, &analysing_, &mapping_, &comparing_, &exporting_};
};

}  // namespace beliefscope::ui
