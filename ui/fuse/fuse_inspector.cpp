#include "ui/fuse/fuse_inspector.h"

#include "ui/plots/figure_file.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {
namespace {

constexpr int kPictureSide = 84;

/// Returns just the `most` heaviest sets, heaviest first. With several models to show, there is no room to always list
/// ∅ and Ω.
Explanation heaviestOf(const Beliefs& beliefs, std::size_t row, std::size_t most) {
    Explanation explanation{.isNested = false};
    const auto masses = beliefs.masses().row(row);
    Rows order = rowRange(0, masses.size());
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return masses[index]; });
    for (const std::size_t index : std::span(order).first(std::min(most, order.size()))) {
        const auto classes = beliefs.focalSet(row, index);
        explanation.sets.push_back({{classes.begin(), classes.end()}, masses[index]});
    }
    return explanation;
}

QString wordsForConflict(double conflict, bool isTotal) {
    if (isTotal) return "Total conflict: the models rule out each other's answers, so Dempster's rule gives none.";
    return "Conflict " + formatNumber(conflict, 2) +
           (conflict < 0.2   ? ": the models agree."
            : conflict < 0.7 ? ": the models partly disagree."
                             : ": the models contradict each other.");
}

}  // namespace

FuseInspector::FuseInspector(FuseState& state)
    : state_(state), picture_(new Drawing({kPictureSide, kPictureSide}, [this](QPainter& painter, const QRectF& area) {
          if (const auto sample = state_.current())
              paintPicture(painter, area, state_.thumbnails(), *sample, state_.panel()->study.image(*sample),
                           text(state_.panel()->study.id(*sample)));
      })) {
    setObjectName("fuseInspector");
    markAsFigure(*this);
    conflict_->setToolTip(
        tooltip("The share of the models' joint belief that fell on answers which exclude each other. Dempster's rule "
                "sets it aside.",
                "κ = Σ m₁(A) m₂(B) … over A ∩ B ∩ … = ∅"));
    QVBoxLayout* words = column(nullptr, 0, 3);
    for (QLabel* label : {headline_, truth_, origin_}) words->addWidget(label);
    words->addStretch();
    QHBoxLayout* header = row({picture_}, 12);
    header->addLayout(words, 1);
    QVBoxLayout* layout = column(this, 14, 4);
    layout->addLayout(header);
    layout->addWidget(conflict_);
    layout->addSpacing(4);
    addAll(layout, {makeLabel("FUSED", "section"), fused_});
    for (std::size_t member = 0; member < kMostFusedModels; ++member) {
        addAll(layout, {titles_.at(member) = makeParagraph({}, "section"), bars_.at(member) = new BeliefBars});
        bars_.at(member)->setObjectName(QString("memberBars%1").arg(member + 1));
    }
    layout->addStretch(1);
    connect(&state, &FuseState::selectionChanged, this, &FuseInspector::display);
    connect(&state.thumbnails(), &Thumbnails::arrived, picture_, qOverload<>(&QWidget::update));
    display();
}

void FuseInspector::display() {
    const auto& fusion = state_.fusion();
    const bool isShown = fusion && state_.current();
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const auto member = static_cast<std::size_t>(std::min(std::ranges::find(titles_, part) - titles_.begin(),
                                                              std::ranges::find(bars_, part) - bars_.begin()));
        part->setVisible(isShown && (member == kMostFusedModels || member < fusion->modelMasses.size()));
    }
    conflict_->setVisible(true);
    if (!isShown)
        return conflict_->setText("Once models are fused, this pane shows what each says of the selected sample.");
    const std::size_t sample = state_.current().value();
    const int decided = fusion->verdicts.decided[sample];
    const ClassSet& truth = fusion->truths[sample];
    headline_->setText(decided == kNoDecision ? "No decision" : breakable(text(fusion->frame.classes[decided])));
    truth_->setText(truth.empty()
                        ? "No label"
                        : (fusion->isWrong(sample) ? "✗ True class: " : "True class: ") + text(fusion->nameOf(truth)));
    setRole(truth_, fusion->isWrong(sample) ? "alarm" : "");
    origin_->setText(breakable(text(fusion->panel->study.id(sample))));
    conflict_->setText(wordsForConflict(fusion->verdicts.conflict[sample], decided == kNoDecision));
    picture_->update();

    const auto nameOf = [fusion](std::span<const int> classes) {
        return std::ssize(classes) == fusion->frame.classCount() ? "cannot tell (Ω)"
               : classes.empty()                                 ? "total conflict"
                                                                 : text(fusion->nameOf(ClassSet(classes)));
    };
    fused_->display({.classes = {fusion, &fusion->frame.classes}, .nameOf = nameOf},
                    heaviestOf(fusion->verdicts.beliefs, sample, 3));
    for (std::size_t member = 0; member < fusion->modelMasses.size(); ++member) displayMember(fusion, member, sample);
}

void FuseInspector::displayMember(const std::shared_ptr<const Fusion>& fusion, std::size_t member, std::size_t sample) {
    const ModelOutputs& own = fusion->panel->models()[member];
    titles_.at(member)->setText(text(own.name).toUpper() + " SAYS");
    // The frame's colours are used, so that a class has one colour in all the bars.
    const auto coloursOf = [fusion, member](std::span<const int> classes) {
        return (classes.size() == 1 ? fusion->frame.images[member][classes.front()]
                                    : ClassSet::all(fusion->frame.classCount()))
            .toVector();
    };
    const auto nameOf = [&own](std::span<const int> classes) {
        return classes.size() == 1 ? text(own.classes[classes.front()]) : "cannot tell (Ω)";
    };
    bars_.at(member)->display({.classes = {fusion, &own.classes},
                               .nameOf = nameOf,
                               .coloursOf = coloursOf,
                               .colourCount = fusion->frame.classCount()},
                              heaviestOf(fusion->beliefsOf(member, sample), 0, fusion->modelMasses.size() > 2 ? 3 : 4));
}

}  // namespace beliefscope::ui
