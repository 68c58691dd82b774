#include "ui/fuse/fuse_state.h"

namespace beliefscope::ui {

FuseState::FuseState(Background& background) {
    background.waitFor(lane_);

    background.waitFor(thumbnails_);
    connect(&lane_, &JobLane::failed, this, [this] {
        if (isFusing_) receive(nullptr);
    });
}

void FuseState::open(const PanelSpec& spec, const Scene& scene) {
    isStaged_ = true;
    followStop();
    lane_.replace([this, spec, scene, known = spec.isDemo && spec == spec_ ? panel_ : nullptr](const Job& job,
                                                                                               const JobLane::Post&) {
        const auto panel = known ? known : std::make_shared<const Panel>(openPanel(spec, job));
        const auto sample = scene.sample.empty() ? std::nullopt : std::optional(panel->sampleNamed(scene.sample));
        return [this, spec, panel, sample, fuse = scene.fuse] {
            const FusionSettings settings{panel->refinements, fuse.parameters};
            const bool isFused = fusion_ && fusion_->panel == panel && fusion_->settings == settings;
            if (panel != panel_) thumbnails_.forget();
            spec_ = spec;
            panel_ = panel;
            settings_ = settings;
            current_ = sample;
            receive(isFused ? fusion_ : nullptr);
            if (!isFused) return run(fuse.compares);
            if (fuse.compares) compare(false);
        };
    });
}

void FuseState::stage(const Scene& scene) {
    open({.isDemo = true}, scene);
}

void FuseState::setSettings(FusionSettings settings) {
    settings_ = std::move(settings);
    if (panel_) run(!scores_.empty());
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
