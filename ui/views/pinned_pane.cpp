#include "ui/views/pinned_pane.h"

#include "core/analysis/neighbours.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {

PinnedPane::PinnedPane(Workspace& workspace) : workspace_(workspace) {
    setObjectName("pinnedPane");
    auto* picture = new Drawing({64, 64}, [this](QPainter& painter, const QRectF& area) {
        if (const auto row = workspace_.selection.pinned()) workspace_.pictures.paint(painter, area, *row);
    });
    QPushButton* unpin = makeButton("Unpin", "unpin", "flat");
    QVBoxLayout* words = column(nullptr, 0, 2, {headline_, facts_, nullptr});
    QHBoxLayout* header = row({}, 10);
    header->addWidget(picture, 0, Qt::AlignTop);
    header->addLayout(words, 1);
    QVBoxLayout* layout = column(this, 0, 4);
    layout->addLayout(row({makeLabel("PINNED, TO COMPARE", "section"), nullptr, unpin}));
    layout->addLayout(header);
    layout->addWidget(bars_);

    onClick(unpin, this, [this] { workspace_.selection.setPinned({}); });
    connect(&workspace.pictures, &Pictures::arrived, picture, qOverload<>(&QWidget::update));
    connect(bars_, &RowChart::activated, this, [this](int index) {
        workspace_.selection.leadTo({.decided = ClassSet(bars_->explanation().sets[index].classes)});
    });
}

void PinnedPane::display(std::size_t pinned, std::optional<std::size_t> compared) {
    const Analysis& analysis = *workspace_.session.analysis();
    const Study& study = *analysis.study;
    const Explanation explanation = condensed(explainSample(analysis, pinned), kMostSets);
    QStringList facts{fontMetrics().elidedText(text(study.id(pinned)), Qt::ElideLeft, 215)};
    if (study.label(pinned) >= 0) facts << "True class: " + text(isolated(study.classes()[study.label(pinned)]));
    if (compared) facts << "Distance from the one above: " + formatNumber(distanceBetween(study, pinned, *compared), 2);
    headline_->setText(text(explanation.headline));
    facts_->setText(facts.join('\n'));
    bars_->display(analysis.study, explanation);
    update();
}

}  // namespace beliefscope::ui
