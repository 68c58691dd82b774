#pragma once

#include "ui/plots/belief_bars.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The pinned sample and its beliefs, below those of the sample that the inspector shows.
class PinnedPane : public QWidget {
public:
    /// The most bars for each of the two samples, so that both fit on a small screen.
    static constexpr std::size_t kMostSets = 3;

    explicit PinnedPane(Workspace& workspace);
    void display(std::size_t pinned, std::optional<std::size_t> compared);

private:
    Workspace& workspace_;
    QLabel* headline_ = named(makeParagraph({}, "strong"), "pinnedHeadline");
    QLabel* facts_ = makeParagraph({}, "note");
    BeliefBars* bars_ = named(new BeliefBars, "pinnedBars");
};

}  // namespace beliefscope::ui
