#include "ui/state/session.h"

#include "core/label/labelled_study.h"
#include "core/methods/catalogue.h"
#include "core/project/drafts.h"
#include "core/run/open_study.h"
#include "ui/style/words.h"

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

bool haveSameClassesAndSets(const Study& one, const Study& other) {
    const auto isSameSet = [](const SampleSet& a, const SampleSet& b) { return a.role == b.role && a.name == b.name; };
    // Added images bring a set of their own, but it comes last and moves no other.
    const std::size_t sets = std::min(one.sets.size(), other.sets.size());
    return one.classes() == other.classes() && one.hasLogits() == other.hasLogits() &&
           std::ranges::equal(std::span(one.sets).first(sets), std::span(other.sets).first(sets), isSameSet);
}

}  // namespace

std::shared_ptr<const Marks> Session::Document::countedMarks() const {
    return project.showsGivenLabels && !study->needsLabels() ? std::make_shared<const Marks>() : marks;
}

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
    adopt(withSpec(project(), changed), std::make_shared<const Study>(withReference(*opened_, keys)));
} catch (const InputError& error) {
    emit failed(error.what());
}

void Session::adopt(const Project& project, std::shared_ptr<const Study> study) {
    opening_.cancel();
    receive({++documentsOpened_, project, std::move(study)});
}

void Session::receive(Document arrived) {
    if (arrived.number == document_.number) {
        arrived.project = project();  // the user may have changed these meanwhile
        arrived.marks = document_.marks;
    } else {
        Marks marks = arrived.project.marks;
        try {
            if (arrived.study->hasOutputs()) applyChanges(marks, unsavedChanges(arrived.project));
        } catch (const InputError& error) {
            emit failed(capitalised(error.what()));
        }
        arrived.marks = std::make_shared<const Marks>(std::move(marks));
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
    if (waitingImages_.empty() || isOpening() || adding_.isBusy() || !analysis_ ||
        analysis_->study != document_.learned)
        return;
    adding_.replace([this, files = std::exchange(waitingImages_, {}), before = analysis_, document = document_](
                        const Job& job, const JobLane::Post&) {
        Document grown = document;
        grown.study = std::make_shared<const Study>(
            withAddedImages(*document.study, files, document.project.spec.followsExif, job));
        if (grown.study->size() == document.study->size()) throw InputError(grown.study->skipped.back().reason);
        grown.learned = learnFrom(*grown.countedMarks(), grown.study, job);
        // An added image may bring a label that it had before, and so change a head.
        const auto after =
            std::make_shared<const Analysis>(grown.learned->model().head ? analyse(grown.learned, before->settings, job)
                                                                         : analyseAdded(*before, grown.learned, job));
        return [this, grown, after] { receiveAdded(grown, after); };
    });
}

void Session::receiveAdded(const Document& grown, const std::shared_ptr<const Analysis>& analysis) {
    for (std::size_t row = document_.study->size(); row < grown.study->size(); ++row)
        document_.project.spec.added.emplace_back(grown.study->image(row).file);
    document_.project.isChanged = true;
    document_.study = grown.study;
    document_.learned = nullptr;
    analysing_.cancel();
    land(grown, analysis);
    emit imagesAdded();
    if (analysis->settings != settings() || !document_.learned) refreshAnalysis();
}

void Session::write(std::function<Written(const Job&)> work) {
    writing_.enqueue([this, work = std::move(work)](const Job& job, const JobLane::Post&) {
        job.report({"Writing"});
        return [this, written = work(job)] {
            emit announced(written.news);
            if (!written.skipped.empty()) emit skippedInExport(written.skipped);
            if (written.then) written.then();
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
    refreshAnalysis(IfUnable::Fail);
}

void Session::setMarks(const Marks& marks) {
    Document& shown = isProjectShown() ? document_ : fallback_;
    if (haveSameLabels(marks, *shown.marks)) return;
    shown.marks = std::make_shared<const Marks>(marks);
    shown.learned = nullptr;
    if (isProjectShown()) relearn();
}

void Session::setShowsGivenLabels(bool areShown) {
    if (std::exchange(document_.project.showsGivenLabels, areShown) != areShown) relearn();
}

void Session::setAccuracyGoal(double accuracy) {
    if (std::exchange(document_.project.accuracyGoal, accuracy) != accuracy) document_.project.isChanged = true;
    emit toolsChanged();
}

/// The running job may end first, so that a user who labels quickly still sees results.
void Session::relearn() {
    document_.learned = nullptr;
    if (document_.study && document_.study->hasOutputs()) analysing_.follow(analysisWork(IfUnable::FallBack));
}

void Session::refreshAnalysis(IfUnable ifUnable) {
    if (document_.study && document_.study->hasOutputs()) return schedule(analysing_, analysisWork(ifUnable));
    analysing_.cancel();
    document_.learned = document_.study;
    land(document_, nullptr);
}

JobLane::Work Session::analysisWork(IfUnable ifUnable) {
    return [this, ifUnable, document = document_, previous = analysis_](const Job& job,
                                                                        const JobLane::Post&) -> JobLane::Landing {
        Document made = document;
        if (!made.learned) made.learned = learnFrom(*made.countedMarks(), made.study, job);
        if (made.learned->needsLabels()) return [this, made] { land(made, nullptr); };
        const Settings& wanted = made.project.settings;
        const auto why = ifUnable == IfUnable::FallBack ? whyCannotRun(wanted, *made.learned) : std::nullopt;
        if (why && made.isFilling) return [] {};  // the labels that the method needs may still arrive
        const auto analysis = std::make_shared<const Analysis>(
            analyse(made.learned, why ? runnable(wanted, *made.learned) : wanted, job, previous.get()));
        return [this, made, analysis, why] {
            if (why) document_.project.settings = analysis->settings;
            land(made, analysis);
            if (!why) return;
            emit settingsChanged();
            emit failed(text(*why));
        };
    };
}

void Session::schedule(JobLane& lane, JobLane::Work work) const {
    if (document_.isFilling) return lane.follow(std::move(work));
    lane.replace(std::move(work));
}

void Session::land(const Document& made, std::shared_ptr<const Analysis> analysis) {
    if (made.study == document_.study && made.marks == document_.marks &&
        made.project.showsGivenLabels == project().showsGivenLabels)
        document_.learned = made.learned;
    const auto before = std::exchange(study_, made.learned);
    opened_ = made.study;
    learnedMarks_ = made.study ? made.countedMarks() : made.marks;
    analysis_ = std::move(analysis);
    const bool isReplaced = std::exchange(shownNumber_, made.number) != made.number;
    const bool hasOtherClasses = isReplaced || (before && study_ && !haveSameClassesAndSets(*before, *study_));
    if (!document_.isFilling) fallback_ = {};
    if (hasOtherClasses) {
        for (JobLane& lane : viewLanes_) lane.cancel();
    }
    if (isReplaced) emit studyReplaced();
    if (hasOtherClasses) emit classesChanged();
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
