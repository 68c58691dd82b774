#pragma once

#include "core/fuse/strategies.h"
#include "core/scene/scene.h"
#include "ui/state/background.h"

namespace beliefscope::ui {

/// What the Fuse tab works on, and the jobs that keep its fusion current.
class FuseState : public QObject {
    Q_OBJECT

public:
    explicit FuseState(Background& background);

    /// What is open stays until the new models have run.
    void open(const PanelSpec& spec, const Scene& scene = {});
    void stage(const Scene& scene);
    void setSettings(FusionSettings settings);
    void compare(bool fineTunes);
    void select(std::size_t sample);

    /// After a stop, the settings go back to those of the fusion on show.
    void followStop();

    bool isStaged() const { return isStaged_; }
    const std::shared_ptr<const Panel>& panel() const { return panel_; }
    /// Null while there is none for this panel, and after settings that could not be fused.
    const std::shared_ptr<const Fusion>& fusion() const { return fusion_; }
    const FusionSettings& settings() const { return settings_; }
    /// Empty until they are asked for.
    const std::vector<StrategyScore>& scores() const { return scores_; }
    std::optional<std::size_t> current() const { return current_; }
    JobLane& lane() { return lane_; }
    Thumbnails& thumbnails() { return thumbnails_; }

signals:
    /// The panel, the settings or the fusion.
    void changed();
    void scoresChanged();
    void selectionChanged();

private:
    void run(bool compares);
    void receive(std::shared_ptr<const Fusion> fusion);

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
