#include "ui/fuse/fuse_state.h"

namespace beliefscope::ui {

namespace {

/// Returns whether the panel is run on the same data as the study.
bool sharesData(const PanelSpec& panel, const StudySpec& study) {
    const auto isSame = [&](const StudySpec& member) { return identityOfData(member) == identityOfData(study); };
    return panel.isDemo ? study.demo == "fashion" : std::ranges::any_of(panel.members, isSame);
}

}  // namespace

FuseState::FuseState(Workspace& workspace) : session_(workspace.session), selection_(workspace.selection) {
    workspace.background.waitFor(lane_);
    workspace.background.waitFor(thumbnails_);
    connect(&session_, &Session::studyReplaced, this, &FuseState::followStudy);
    connect(&lane_, &JobLane::failed, this, [this] {
        if (isFusing_) receive(nullptr);
    });
}

void FuseState::followStudy() {
    // The user's own models on other data have nothing to do with the study, and stay.
    if (panel_ && !spec_.isDemo && studyRows_.empty() && !lane_.isBusy() && !session_.project().fusion) return;
    lane_.cancel();
    isStaged_ = false;
    spec_ = {};
    panel_ = nullptr;
    studyRows_.clear();
    current_.reset();
    receive(nullptr);
}

void FuseState::start() {
    if (const auto place = selection_.placeIn(studyRows_)) select(*place);
    if (isStaged_) return;
    if (const auto& saved = session_.project().fusion)
        return open(saved->spec, {.fuse = {saved->settings.parameters}}, saved->settings.refinements);
    if (session_.spec().data.empty()) return stage({});
    if (!session_.spec().moreModels.empty()) open(panelOf(session_.spec()), {});
}

PanelSpec FuseState::suggestion() const {
    if (!spec_.members.empty()) return spec_;
    if (const auto& saved = session_.project().fusion) return saved->spec;
    return session_.spec().data.empty() || !session_.study() || !session_.study()->hasLogits()
               ? PanelSpec()
               : panelOf(session_.spec());
}

void FuseState::open(const PanelSpec& spec, const Scene& scene, const std::optional<Refinements>& refinements,
                     bool isUsersChoice) {
    isStaged_ = true;
    followStop();
    const auto study = session_.analysis() && sharesData(spec, session_.spec()) ? session_.study() : nullptr;
    KnownClasses classes;
    for (const StudySpec& member : panelOf(session_.spec()).members) {
        if (study && !member.model.empty()) classes[member.model] = study->classes();
    }
    lane_.replace(
        [=, this, known = spec.isDemo && spec == spec_ ? panel_ : nullptr](const Job& job, const JobLane::Post&) {
            const auto panel = known ? known : std::make_shared<const Panel>(openPanel(spec, job, classes));
            const auto sample = scene.sample.empty() ? std::nullopt : std::optional(panel->sampleNamed(scene.sample));
            return [=, this, rows = study ? rowsInStudy(*panel, *study) : Rows()] {
                const FusionSettings settings{refinements.value_or(panel->refinements), scene.fuse.parameters};
                const bool isFused = fusion_ && fusion_->panel == panel && fusion_->settings == settings;
                if (panel != panel_) thumbnails_.forget();
                spec_ = spec;
                panel_ = panel;
                settings_ = settings;
                studyRows_ = rows;
                current_ = sample ? sample : selection_.placeIn(rows);
                if (isUsersChoice) keepInProject();
                receive(isFused ? fusion_ : nullptr);
                if (!isFused) return run(scene.fuse.compares);
                if (scene.fuse.compares) compare(false);
            };
        });
}

void FuseState::keepInProject() {
    if (!studyRows_.empty()) session_.keep(SavedFusion{spec_, settings_});
}

void FuseState::setSettings(FusionSettings settings) {
    settings_ = std::move(settings);
    if (panel_) run(!scores_.empty());
    keepInProject();
}

void FuseState::run(bool compares) {
    isFusing_ = true;
    lane_.replace([this, panel = panel_, settings = settings_, compares](const Job& job, const JobLane::Post&) {
        return [this, compares, fusion = std::make_shared<const Fusion>(fuse(panel, settings, job))] {
            receive(fusion);
            if (compares) compare(false);
        };
    });
    emit changed();
}

void FuseState::receive(std::shared_ptr<const Fusion> fusion) {
    isFusing_ = false;
    fusion_ = std::move(fusion);
    scores_.clear();
    if (fusion_ && !current_) current_ = fusion_->byConflict.front();
    emit changed();
    emit scoresChanged();
    emit selectionChanged();
}

void FuseState::followStop() {
    if (!std::exchange(isFusing_, false) || !fusion_) return;
    settings_ = fusion_->settings;
    emit changed();
}

void FuseState::compare(bool fineTunes) {
    if (!fusion_ || isFusing_) return;
    lane_.replace([this, fusion = fusion_, fineTunes](const Job& job, const JobLane::Post&) {
        return [this, scores = compareStrategies(*fusion, fineTunes, job)] {
            scores_ = scores;
            emit scoresChanged();
        };
    });
}

void FuseState::select(std::size_t sample) {
    current_ = sample;
    emit selectionChanged();
}

}  // namespace beliefscope::ui
