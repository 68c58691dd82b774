#include "ui/state/session.h"

#include "core/methods/catalogue.h"
#include "core/run/open_study.h"

namespace beliefscope::ui {
namespace {

Project withSpec(Project project, const StudySpec& spec) {
    project.spec = spec;
    project.view = {};
    project.isChanged = true;
    return project;
}

/// Returns the settings with the defaults in place of the parts that the study cannot run.
Settings runnable(Settings settings, const Study& study) {
    if (whyCannotRun(findMethod(settings.method), study, settings.parametersOf(settings.method)))
        settings.method = Settings().method;
    if (whyCannotRun(settings, study)) settings.dropGoals();
    if (whyCannotRun(settings, study)) settings.passClasses.clear();
    return settings;
}

}  // namespace

Session::Session() {
    for (JobLane& lane : viewLanes_) lanes_.push_back(&lane);
    connect(&opening_, &JobLane::failed, this, [this] {
        if (document_.isFilling) restoreFallback();
    });
    connect(&analysing_, &JobLane::failed, this, &Session::keepShownSettings);
    for (JobLane* lane : lanes_) {
        connect(lane, &JobLane::activityChanged, this, &Session::activityChanged);
        connect(lane, &JobLane::failed, this, lane == &opening_ ? &Session::openingFailed : &Session::failed);
        connect(lane, &JobLane::failed, this, &Session::stopped);
    }
}

void Session::open(const Project& project) {
    stopOpening();
    opening_.replace(
        [this, project, number = ++documentsOpened_](const Job& job, const JobLane::Post& post) -> JobLane::Landing {
            const auto arrival = [&](Study study) -> JobLane::Landing {
                const bool isFilling = !study.isComplete;
                Document document{number, project, std::make_shared<const Study>(std::move(study)), isFilling};
                return [this, document = std::move(document)] { receive(document); };
            };
            try {
                return arrival(openStudy(project.spec, job, [&](Study partial) { post(arrival(std::move(partial))); }));
            } catch (const Question& question) {
                return [this, project, topic = question.topic] { emit asked(project, topic); };
            }
        });
}

void Session::reopen(const StudySpec& spec) {
    open(withSpec(project(), spec));
}

void Session::chooseReference(const std::vector<std::string>& keys) try {
    StudySpec changed = spec();
    changed.referenceSamples = keys;
    if (!study_->isComplete || isOpening()) return reopen(changed);
    adopt(withSpec(project(), changed), std::make_shared<const Study>(withReference(*study_, keys)));
} catch (const InputError& error) {
    emit failed(error.what());
}

void Session::adopt(const Project& project, std::shared_ptr<const Study> study) {
    opening_.cancel();
    receive({++documentsOpened_, project, std::move(study)});
}

void Session::receive(Document arrived) {
    if (arrived.number == document_.number) arrived.project = project();  // the user may have changed it meanwhile
    Settings& settings = arrived.project.settings;
    if (const auto why = arrived.study->hasOutputs() ? whyCannotRun(settings, *arrived.study) : std::nullopt) {
        if (arrived.isFilling) return;  // the labels that the method needs may still arrive
        settings = runnable(settings, *arrived.study);
        emit failed(QString::fromStdString(*why));
    }
    if (arrived.number != document_.number) {
        if (isProjectShown() && !document_.isFilling) fallback_ = document_;
        analysing_.cancel();
        adding_.cancel();
    }
    document_ = std::move(arrived);
    refreshAnalysis();
}

void Session::restoreFallback() {
    opening_.cancel();
    adding_.cancel();
    waitingImages_.clear();
    document_ = std::exchange(fallback_, {});
    refreshAnalysis();
}

void Session::close() {
    fallback_ = {};
    restoreFallback();
}

void Session::cancel() {
    if (isOpening()) {
        stopOpening();
    } else if (busyLane() == &writing_) {
        writing_.skip();
    } else {
        for (JobLane* lane : lanes_) {
            if (lane != &writing_) lane->cancel();
        }
        waitingImages_.clear();
        keepShownSettings();
    }
    emit stopped();
}

void Session::stopOpening() {
    opening_.cancel();
    if (document_.isFilling && document_.study->data().size() > 0) {
        document_.isFilling = false;
        refreshAnalysis();
    }
    if (document_.isFilling) restoreFallback();
}

/// Resets the controls to the shown analysis, after a newer one failed or was cancelled.
void Session::keepShownSettings() {
    if (!isProjectShown()) return restoreFallback();
    if (!analysis_) return;
    document_.project.settings = analysis_->settings;
    emit settingsChanged();
}

void Session::addImages(const std::vector<fs::path>& files) {
    waitingImages_.insert(waitingImages_.end(), files.begin(), files.end());
    if (isOpening()) emit announced("The added images will be judged when the run ends, or is cancelled.");
    addWaitingImages();
}

void Session::addWaitingImages() {
    if (waitingImages_.empty() || isOpening() || adding_.isBusy() || !analysis_ || analysis_->study != document_.study)
        return;
    adding_.replace([this, files = std::exchange(waitingImages_, {}), before = analysis_,
                     followsExif = spec().followsExif](const Job& job, const JobLane::Post&) {
        const auto study = std::make_shared<const Study>(withAddedImages(*before->study, files, followsExif, job));
        if (study->size() == before->study->size()) throw InputError(study->skipped.back().reason);
        return [this, after = std::make_shared<const Analysis>(analyseAdded(*before, study, job))] {
            receiveAdded(after);
        };
    });
}

void Session::receiveAdded(const std::shared_ptr<const Analysis>& analysis) {
    const Study& grown = *analysis->study;
    for (std::size_t row = document_.study->size(); row < grown.size(); ++row)
        document_.project.spec.added.emplace_back(grown.image(row).file);
    document_.project.isChanged = true;
    document_.study = analysis->study;
    analysing_.cancel();
    land(analysis->study, analysis, document_.number);
    emit imagesAdded();
    if (analysis->settings != settings()) refreshAnalysis();
}

void Session::write(std::function<Written(const Job&)> work) {
    writing_.enqueue([this, work = std::move(work)](const Job& job, const JobLane::Post&) {
        job.report({"Writing"});
        return [this, written = work(job)] {
            emit announced(written.news);
            if (!written.skipped.empty()) emit skippedInExport(written.skipped);
        };
    });
}

void Session::noteSaved(Project saved) {
    if (fallback_.study && fallback_.project.file == project().file &&
        identityOfData(fallback_.project.spec) == identityOfData(spec())) {
        fallback_.project.file = saved.file;
        fallback_.project.marks = saved.marks;
    }
    document_.project = std::move(saved);
    emit this->saved();
}

void Session::setSettings(const Settings& settings, bool isUsersChange) {
    if (settings == this->settings()) return;
    document_.project.settings = settings;
    if (isUsersChange) document_.project.isChanged = true;
    emit settingsChanged();
    analysing_.cancel();
    refreshAnalysis();
}

void Session::refreshAnalysis() {
    if (!document_.study || !document_.study->hasOutputs()) {
        analysing_.cancel();
        return land(document_.study, nullptr, document_.number);
    }
    schedule(analysing_, [this, study = document_.study, settings = settings(), number = document_.number,
                          previous = analysis_](const Job& job, const JobLane::Post&) {
        return [this, study, number,
                analysis = std::make_shared<const Analysis>(analyse(study, settings, job, previous.get()))] {
            land(study, analysis, number);
        };
    });
}

void Session::schedule(JobLane& lane, JobLane::Work work) const {
    if (document_.isFilling) return lane.follow(std::move(work));
    lane.replace(std::move(work));
}

void Session::land(std::shared_ptr<const Study> study, std::shared_ptr<const Analysis> analysis, int number) {
    study_ = std::move(study);
    analysis_ = std::move(analysis);
    if (!document_.isFilling) fallback_ = {};
    if (std::exchange(shownNumber_, number) != number) {
        for (JobLane& lane : viewLanes_) lane.cancel();
        emit studyReplaced();
    }
    emit analysisChanged();
    addWaitingImages();
}

void Session::keep(const SavedFusion& fusion) {
    if (!isProjectShown()) return;
    if (std::exchange(document_.project.fusion, fusion) != fusion) document_.project.isChanged = true;
    emit toolsChanged();
}

void Session::keep(const SavedClusters& clusters) {
    if (!isProjectShown()) return;
    if (std::exchange(document_.project.clusters, clusters) != clusters) document_.project.isChanged = true;
    emit toolsChanged();
}

void Session::keepSecondModel(const fs::path& file) {
    if (std::exchange(document_.project.against, file) != file) document_.project.isChanged = true;
    emit toolsChanged();
}

void Session::setRejectShare(double share) {
    if (std::exchange(document_.project.rejectShare, share) != share) emit rejectChanged();
}

const JobLane* Session::busyLane() const {
    const auto busy = std::find_if(lanes_.begin(), lanes_.end(), [](const JobLane* lane) { return lane->isBusy(); });
    return busy == lanes_.end() ? nullptr : *busy;
}

}  // namespace beliefscope::ui
