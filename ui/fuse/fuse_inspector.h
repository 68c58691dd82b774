#pragma once

#include "ui/fuse/fuse_state.h"
#include "ui/plots/belief_bars.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows one sample's fused result, its conflict, and each model's masses.
class FuseInspector : public QWidget {
public:
    explicit FuseInspector(FuseState& state);

private:
    void display();
    void displayMember(const std::shared_ptr<const Fusion>& fusion, std::size_t member, std::size_t sample);

    FuseState& state_;
    QWidget* picture_;
    QLabel* headline_ = named(makeParagraph({}, "heading"), "fusedHeadline");
    QLabel* truth_ = makeParagraph({});
    QLabel* origin_ = makeParagraph({}, "note");
    QLabel* conflict_ = named(makeParagraph({}), "fusedConflict");
    BeliefBars* fused_ = named(new BeliefBars, "fusedBars");
    std::array<QLabel*, kMostFusedModels> titles_{};
    std::array<BeliefBars*, kMostFusedModels> bars_{};
};

}  // namespace beliefscope::ui
