#include "ui/state/session.h"

#include "core/methods/catalogue.h"
#include "core/study/export.h"
#include "core/study/open_study.h"

namespace beliefscope::ui {

Session::Session() {
    connect(&opening_, &JobLane::failed, this, &Session::abandonOpening);
    connect(&analysing_, &JobLane::failed, this, &Session::keepShownSettings);
    for (JobLane* lane : lanes_) {
        connect(lane, &JobLane::activityChanged, this, &Session::activityChanged);
        connect(lane, &JobLane::failed, this, lane == &opening_ ? &Session::openingFailed : &Session::failed);
        connect(lane, &JobLane::failed, this, &Session::stopped);
    }
}

void Session::open(const StudySpec& spec, const Settings& settings, double rejectShare) {
    stopOpening();
    opening_.replace(
        [this, spec, settings, rejectShare, number = ++documentsOpened_](const Job& job, const JobLane::Post& post) {
            const auto arrival = [&](Study study) -> JobLane::Landing {
                const bool isFilling = !study.isComplete;
                Document document{number,    spec,       settings, std::make_shared<const Study>(std::move(study)),
                                  isFilling, rejectShare};
                return [this, document = std::move(document)] { receive(document); };
            };
            return arrival(openStudy(spec, job, [&](Study partial) { post(arrival(std::move(partial))); }));
        });
}

void Session::adopt(const StudySpec& spec, const Settings& settings, std::shared_ptr<const Study> study) {
    opening_.cancel();
    receive({++documentsOpened_, spec, settings, std::move(study)});
}

void Session::receive(Document arrived) {
    if (arrived.number == document_.number) {
        arrived.settings = document_.settings;
        arrived.rejectShare = document_.rejectShare;
    }
    if (const auto why = whyCannotRun(findMethod(arrived.settings.method), *arrived.study)) {
        if (arrived.isFilling) return;  // the labels that it needs may be still to come
        arrived.settings.method = Settings().method;
        emit failed(QString::fromStdString(*why));
    }
    if (arrived.number != document_.number) {
        if (document_.number == shownNumber_ && !document_.isFilling) fallback_ = document_;
        analysing_.cancel();
    }
    document_ = std::move(arrived);
    refreshAnalysis();
}

void Session::abandonOpening() {
    if (document_.isFilling) restoreFallback();
}

void Session::restoreFallback() {
    opening_.cancel();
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
    } else {
        for (JobLane* lane : lanes_) lane->cancel();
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
    abandonOpening();
}

/// After an analysis that did not finish, the controls must not claim what the views do not show.
void Session::keepShownSettings() {
    if (shownNumber_ != document_.number) return restoreFallback();
    if (!analysis_) return;
    document_.settings = analysis_->settings;
    emit settingsChanged();
}

void Session::exportTo(const std::filesystem::path& folder) {
    exporting_.replace(
        [this, folder, analysis = analysis_, share = rejectShare()](const Job& job, const JobLane::Post&) {
            job.report({"Writing the results"});
            exportResults(*analysis, share, folder);
            return [this, folder] { emit exported(QString::fromStdString(folder.string())); };
        });
}

void Session::setSettings(const Settings& settings) {
    if (settings == document_.settings) return;
    document_.settings = settings;
    emit settingsChanged();
    analysing_.cancel();
    refreshAnalysis();
}

void Session::refreshAnalysis() {
    if (!document_.study) {
        analysing_.cancel();
        return land(nullptr, 0);
    }
    schedule(analysing_, [this, document = document_, previous = analysis_](const Job& job, const JobLane::Post&) {
        auto analysis =
            std::make_shared<const Analysis>(analyse(document.study, document.settings, job, previous.get()));
        return [this, analysis, number = document.number] { land(analysis, number); };
    });
}

void Session::schedule(JobLane& lane, JobLane::Work work) const {
    if (document_.isFilling) return lane.follow(std::move(work));
    lane.replace(std::move(work));
}

void Session::land(std::shared_ptr<const Analysis> analysis, int number) {
    analysis_ = std::move(analysis);
    if (!document_.isFilling) fallback_ = {};
    if (std::exchange(shownNumber_, number) != number) {
        mapping_.cancel();
        comparing_.cancel();
        emit studyReplaced();
    }
    emit analysisChanged();
}

void Session::setRejectShare(double share) {
    if (std::exchange(document_.rejectShare, share) != share) emit rejectChanged();
}

RejectPoint Session::rejectPoint() const {
    return analysis_ ? analysis_->evaluation.curve.at(rejectShare()) : RejectPoint();
}

const JobLane* Session::busyLane() const {
    const auto* const busy =
        std::find_if(lanes_.begin(), lanes_.end(), [](const JobLane* lane) { return lane->isBusy(); });
    return busy == lanes_.end() ? nullptr : *busy;
}

}  // namespace beliefscope::ui
