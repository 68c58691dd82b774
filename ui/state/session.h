#pragma once

#include "core/project/project.h"
#include "ui/state/job_lane.h"

namespace beliefscope::ui {

/// Work that is done for a view. It is cancelled when the study is replaced.
enum class ViewLane { Map, Learning, Comparison, Chart, Neighbours, Alteration, Sweep, Overlay, Audit };

/// What an export tells the user when it is done.
struct Written {
    QString news;
    /// The reason for each file that it had to leave out.
    std::vector<std::string> skipped;
    /// It runs on the GUI thread afterwards, if it is set.
    std::function<void()> then;
};

/// The open project, its study, and the jobs that keep its analysis current. Views read `analysis()`, which is
/// always whole and consistent, though it may lag behind `settings()` while a job runs.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// Opens a project. The open study stays until the new one has samples to show, and comes back if the new one
    /// fails.
    void open(const Project& project);
    /// Opens the same project, with its settings and marks, on other files.
    void reopen(const StudySpec& spec);
    /// Makes the samples with these keys the reference set, or goes back to the one that was read if there are none.
    void chooseReference(const std::vector<std::string>& keys);
    /// Shows a study that is already made.
    void adopt(const Project& project, std::shared_ptr<const Study> study);
    void close();
    /// Stops the work that `busyLane` shows. A study that is stopped midway keeps the samples that were run. Exports
    /// that are waiting still run.
    void cancel();
    /// Judges these images and adds them to the study. If the network is still running, they wait for it.
    void addImages(const std::vector<fs::path>& files);
    /// Queues an export. Exports run in order, and go on if the study is closed, so `work` must hold all that it needs.
    void write(std::function<Written(const Job&)> work);
    /// The queue of exports, for one that takes more than one step.
    JobLane& writing() { return writing_; }

    /// The study as the user's labels make it. It is null if no study is open.
    const std::shared_ptr<const Study>& study() const { return study_; }
    /// The same study before the user's labels were applied.
    const std::shared_ptr<const Study>& opened() const { return opened_; }
    /// The marks that `study()` was made with.
    const Marks& learnedMarks() const { return *learnedMarks_; }
    /// It is also null for a table of attributes, which has no outputs, and for a backbone that has no head yet.
    const std::shared_ptr<const Analysis>& analysis() const { return analysis_; }
    /// The project's marks and view are those that it was opened or last saved with.
    const Project& project() const { return document_.project; }
    void noteSaved(Project saved);
    const StudySpec& spec() const { return project().spec; }
    const Settings& settings() const { return project().settings; }
    /// A lesson passes false, so that its settings do not count as the user's unsaved work.
    void setSettings(const Settings& settings, bool isUsersChange = true);

    /// Takes the marks of the study that is shown. If their labels have changed, the study and its analysis follow.
    void setMarks(const Marks& marks);
    void setShowsGivenLabels(bool areShown);
    void setAccuracyGoal(double accuracy);
    /// These record the work of the Fuse and Cluster pages in the project.
    void keep(const SavedFusion& fusion);
    void keep(const SavedClusters& clusters);
    void keepSecondModel(const fs::path& file);
    double rejectShare() const { return project().rejectShare; }
    void setRejectShare(double share);
    RejectPoint rejectPoint() const { return analysis_ ? analysis_->rejectPoint(rejectShare()) : RejectPoint(); }

    bool isOpening() const { return opening_.isBusy(); }
    /// Returns true from when a study is asked for until it is first shown.
    bool isReplacingProject() const {
        return !isProjectShown() || (isOpening() && documentsOpened_ != document_.number);
    }
    /// Returns the lane whose progress to show, or null if all are idle.
    const JobLane* busyLane() const;
    JobLane& lane(ViewLane which) { return viewLanes_[static_cast<std::size_t>(which)]; }
    /// Starts work on the analysis. While the network is running it follows the lane's current job, and otherwise it
    /// replaces it.
    void schedule(JobLane& lane, JobLane::Work work) const;

signals:
    /// Another study is shown, so row numbers may mean other samples. `analysisChanged` follows.
    void studyReplaced();
    /// The classes or the sets have changed, so their indices may mean others. The analysis may have come or gone too.
    /// It follows every `studyReplaced`, and `analysisChanged` follows it.
    void classesChanged();
    void analysisChanged();
    void settingsChanged();
    void rejectChanged();
    void activityChanged();
    void saved();
    void toolsChanged();
    /// It follows `analysisChanged` when images were added at the end of the study.
    void imagesAdded();
    /// A job was cancelled or failed, so a view may be out of date.
    void stopped();
    void failed(const QString& message);
    void openingFailed(const QString& message);
    /// The project cannot open until the user answers a question.
    void asked(const beliefscope::Project& project, beliefscope::Question::Topic topic);
    void announced(const QString& news);
    void skippedInExport(const std::vector<std::string>& reasons);

private:
    struct Document {
        int number = 0;
        Project project;
        std::shared_ptr<const Study> study;
        bool isFilling = false;
        std::shared_ptr<const Marks> marks = std::make_shared<const Marks>();
        /// The study with those marks applied. It is null until a job has made it.
        std::shared_ptr<const Study> learned;

        /// Returns the marks whose labels count.
        std::shared_ptr<const Marks> countedMarks() const;
    };

    bool isProjectShown() const { return shownNumber_ == document_.number; }
    void receive(Document arrived);
    void stopOpening();

    void restoreFallback();
    /// What happens to settings that the study cannot run.
    enum class IfUnable { Fail, FallBack };
    void refreshAnalysis(IfUnable ifUnable = IfUnable::FallBack);
    JobLane::Work analysisWork(IfUnable ifUnable);
    void relearn();
    void land(const Document& made, std::shared_ptr<const Analysis> analysis);
    void keepShownSettings();
    void addWaitingImages();
    void receiveAdded(const Document& grown, const std::shared_ptr<const Analysis>& analysis);

    Document document_;
    Document fallback_;  ///< what was open before, kept until the new study is complete and shown
    int documentsOpened_ = 0;
    int shownNumber_ = 0;
    std::shared_ptr<const Study> opened_;
    std::shared_ptr<const Marks> learnedMarks_ = std::make_shared<const Marks>();
    std::shared_ptr<const Study> study_;
    std::shared_ptr<const Analysis> analysis_;
    std::vector<fs::path> waitingImages_;

    JobLane opening_;
    JobLane adding_;
    JobLane analysing_;
    JobLane writing_;
    std::array<JobLane, 9> viewLanes_;
    std::vector<JobLane*> lanes_{&opening_, &adding_, &analysing_, &writing_};
};

}  // namespace beliefscope::ui
