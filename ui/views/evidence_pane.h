#pragma once

#include "ui/inspect/neighbour_strip.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows the neighbours or prototypes that gave evidence for a sample, and how far they agreed.
class EvidencePane : public QWidget {
public:
    explicit EvidencePane(Workspace& workspace);

    /// With no `row`, as for a point of a map, it shows only the conflict and the ignorance.
    void display(const Accord& accord, std::optional<std::size_t> row);

private:
    void showSources(const std::vector<Neighbour>& evidenceSources, bool arePrototypes);

    Workspace& workspace_;
    QLabel* accord_ = named(makeParagraph({}, "note"), "accord");
    QLabel* title_ = makeLabel({}, "section");
    NeighbourStrip* strip_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
