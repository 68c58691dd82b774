#pragma once

#include "core/fuse/strategies.h"
#include "core/scene/scene.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// What the Fuse page works on, and the jobs that keep its fusion current.
class FuseState : public QObject {
    Q_OBJECT

public:
    explicit FuseState(Workspace& workspace);

    /// Call it when the page is shown. It opens the project's fusion, or else the study's ensemble, or else the demo.
    /// A study of the user's with only one model opens nothing. If something is open already, it only follows the
    /// study's selection.
    void start();
    /// The open panel stays until the new models have run.
    void openChosen(const PanelSpec& spec) { open(spec, {}, {}, true); }
    void stage(const Scene& scene) { open({.isDemo = true}, scene); }
    void setSettings(FusionSettings settings);
    void compare(bool fineTunes);
    void select(std::size_t sample);

    /// Call it after a job was stopped. The settings go back to those of the fusion that is shown.
    void followStop();

    /// Returns the files to offer in the dialog: the panel's, or else the study's.
    PanelSpec suggestion() const;
    /// Returns each sample's row in the open study. It is empty if the samples are not that study's.
    const Rows& studyRows() const { return studyRows_; }
    const std::shared_ptr<const Panel>& panel() const { return panel_; }
    /// It is null until this panel has been fused, and after settings that failed.
    const std::shared_ptr<const Fusion>& fusion() const { return fusion_; }
    const FusionSettings& settings() const { return settings_; }
    /// It is empty until `compare` has finished.
    const std::vector<StrategyScore>& scores() const { return scores_; }
    std::optional<std::size_t> current() const { return current_; }
    JobLane& lane() { return lane_; }
    Thumbnails& thumbnails() { return thumbnails_; }

signals:
    /// The panel, the settings or the fusion changed.
    void changed();
    void scoresChanged();
    void selectionChanged();

private:
    /// Without `refinements`, the panel's own are used.
    void open(const PanelSpec& spec, const Scene& scene, const std::optional<Refinements>& refinements = {},
              bool isUsersChoice = false);
    void followStudy();
    void keepInProject();
    void run(bool compares);
    void receive(std::shared_ptr<const Fusion> fusion);

    Session& session_;
    const Selection& selection_;
    Rows studyRows_;
    bool isStaged_ = false;
    bool isFusing_ = false;
    PanelSpec spec_;
    std::shared_ptr<const Panel> panel_;
    std::shared_ptr<const Fusion> fusion_;
    FusionSettings settings_;
    std::vector<StrategyScore> scores_;
    std::optional<std::size_t> current_;
    Thumbnails thumbnails_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
