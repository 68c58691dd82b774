#pragma once

#include "ui/plots/class_intervals.h"
#include "ui/plots/opinion_pane.h"
#include "ui/views/evidence_pane.h"
#include "ui/views/pinned_pane.h"

namespace beliefscope::ui {

/// Shows one sample or one point of a map: its picture, its verdict in a sentence, and its beliefs.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

signals:
    void barPicked(const beliefscope::ClassSet& set);

protected:
    void showEvent(QShowEvent* /*event*/) override { display(); }
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QLayout* makeHeader();
    void display();
    void displayOrigin(const Subject& subject, const Analysis& analysis);

    Workspace& workspace_;
    std::optional<std::size_t> row_;
    std::optional<std::size_t> nearest_;
    QImage changed_;
    QWidget* picture_ = new QWidget;  ///< reserves the area that paintEvent fills
    QLabel* headline_ = named(makeParagraph({}, "heading"), "headline");
    QLabel* truth_ = makeParagraph({});
    QLabel* origin_ = named(makeParagraph({}, "note"), "origin");
    QLabel* sentence_ = named(makeParagraph({}), "sentence");
    QLabel* notes_ = named(makeParagraph({}, "note"), "notes");
    QLabel* barsTitle_ = makeLabel({}, "section");
    BeliefBars* bars_ = new BeliefBars;
    QLabel* classesTitle_ = makeLabel("SUPPORT FOR EACH CLASS", "section");
    ClassIntervals* classes_ = new ClassIntervals;
    OpinionPane* opinion_ = new OpinionPane;
    EvidencePane* evidence_ = new EvidencePane(workspace_);
    PinnedPane* pinned_ = new PinnedPane(workspace_);
};

}  // namespace beliefscope::ui
