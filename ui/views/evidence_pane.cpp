#include "ui/views/evidence_pane.h"

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostSources = 12;

}  // namespace

EvidencePane::EvidencePane(Workspace& workspace)
    : workspace_(workspace), strip_(new NeighbourStrip(workspace, "evidenceSources", 47)) {
    accord_->setToolTip(tooltip(
        "Conflict is how far the pieces of evidence contradicted each other. Ignorance is how little they said at all.",
        "conflict = the mass that Dempster's rule set aside;  ignorance = m(Ω)"));
    column(this, 0, 6, {accord_, title_, strip_});
    workspace.background.watch(lane_);
    connect(&workspace.session, &Session::classesChanged, this, [this] { showSources({}, false); });
}

void EvidencePane::display(const Accord& accord, std::optional<std::size_t> row) {
    accord_->setText("Conflict " + formatNumber(accord.conflict, 2) + " · ignorance " +
                     formatNumber(accord.ignorance, 2));
    if (!row) {
        lane_.cancel();
        return showSources({}, false);
    }
    lane_.replace([this, analysis = workspace_.session.analysis(), row](const Job& job, const JobLane::Post&) {
        return [this, analysis, found = findEvidenceSources(*analysis, *row, kMostSources, job)] {
            if (analysis == workspace_.session.analysis())
                showSources(found, analysis->run->fitted->prototypes() != nullptr);
        };
    });
}

void EvidencePane::showSources(const std::vector<Neighbour>& evidenceSources, bool arePrototypes) {
    title_->setText(arePrototypes ? "PROTOTYPES THAT GAVE THE EVIDENCE" : "NEIGHBOURS THAT GAVE THE EVIDENCE");
    setHelp(title_, QString("The strongest first, each with its class and how strongly it speaks for it.") +
                        (arePrototypes ? " A prototype is shown by the known sample that lies nearest to it." : ""));
    strip_->display(evidenceSources);
    title_->setVisible(!evidenceSources.empty());
    strip_->setVisible(!evidenceSources.empty());
}

}  // namespace beliefscope::ui
