#include "ui/views/inspector.h"

#include "core/analysis/goal.h"
#include "ui/map/field_painting.h"
#include "ui/plots/figure_file.h"
#include "ui/style/class_colours.h"
#include "ui/style/marks.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kPictureSide = 128;

QString truthOf(const Analysis& analysis, std::size_t row) {
    const int label = analysis.study->label(row);
    if (label == kUnlabelled) return analysis.study->labels.sets.contains(row) ? "One of several classes" : "No label";
    const QString truth = label == kOutOfDomain ? "Out-of-domain: of no class that the model knows"
                                                : "True class: " + text(isolated(analysis.study->classes()[label]));
    return analysis.isWrong(row) ? "✗ " + truth : truth;
}

QString notesOn(const Analysis& analysis, std::size_t row, const Mark& mark) {
    QStringList lines;
    if (analysis.labelErrors->isLikely(row))
        lines << "⚑ Either the label or the model is wrong. If labels go wrong at random, the chance that it is the "
                 "label is " +
                     percent(std::min(0.99, analysis.labelErrors->chances[row]), 0) + '.';
    if (analysis.pass) lines << text(passInWords(analysis, row));
    if (mark.hasLabel()) lines << "Your label: " + text(mark.label.inWords());
    if (analysis.study->isTraining(row)) lines << "The model was trained on it, so it counts in no metric.";
    if (!mark.tags.empty()) lines << "Tags: " + texts({mark.tags.begin(), mark.tags.end()}).join(", ");
    QStringList values;
    for (const Category& category : analysis.study->categories()) {
        if (!category.at(row).empty()) values << text(category.name()) + ": " + text(std::string(category.at(row)));
    }
    if (!values.isEmpty()) lines << values.mid(0, 12).join(" · ");
    return lines.join('\n');
}

/// Returns the classes that have a colour in the bars, the likeliest first.
std::vector<int> classesIn(const Explanation& explanation) {
    auto classes = collect<int>(explanation.classes, [](const ClassRow& row) { return row.classIndex; });
    for (const SetRow& set : explanation.sets) {
        for (const int k : set.classes) {
            if (classes.size() < kUsualColours && !contains(classes, k)) classes.push_back(k);
        }
    }
    return classes;
}

QString helpForBars(bool isNested) {
    const QString meaning = " Mass on a set says \"it is one of these, and I cannot say which\".";
    if (!isNested) return tooltip("The belief is shared among sets of classes." + meaning, "the masses sum to 1");
    return tooltip(
        "The belief is shared among sets of classes, from none (∅) through the best class (A₁) and the best two (A₂) "
        "to all (Ω)." +
            meaning,
        "∅ ⊂ A₁ ⊂ A₂ ⊂ … ⊂ Ω; the masses sum to 1");
}

}  // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(workspace) {
    setObjectName("inspector");
    markAsFigure(*this);
    sentence_->setAlignment(Qt::AlignTop);
    sentence_->setMinimumHeight(50);  // so that the bars stay still as the pointer moves over a map

    QVBoxLayout* layout = column(this, 14, 6);
    layout->addLayout(makeHeader());
    layout->addSpacing(4);
    addAll(layout, {sentence_, notes_, barsTitle_, bars_});
    layout->addSpacing(4);
    addAll(layout, {opinion_, evidence_, pinned_, classesTitle_, classes_});
    layout->addStretch(1);

    Selection& selection = workspace.selection;
    connect(&selection, &Selection::subjectChanged, this, &Inspector::display);
    connect(&workspace.pictures, &Pictures::arrived, picture_, qOverload<>(&QWidget::update));
    connect(bars_, &RowChart::activated, this,
            [this](int index) { emit barPicked(ClassSet(bars_->explanation().sets[index].classes)); });
    connect(classes_, &RowChart::activated, this,
            [this, &selection](int index) { selection.leadTo({.classIndex = classes_->classAt(index)}); });
    display();
}

QLayout* Inspector::makeHeader() {
    picture_->setFixedSize(kPictureSide, kPictureSide);
    QVBoxLayout* words = column(nullptr, 0, 5);
    for (QLabel* label : {headline_, truth_, origin_}) words->addWidget(label);
    words->addStretch();
    QHBoxLayout* header = row({}, 12);
    header->addWidget(picture_, 0, Qt::AlignTop);
    header->addLayout(words, 1);
    return header;
}

void Inspector::display() {
    const std::optional<Subject> subject = workspace_.selection.subject();
    row_ = subject ? subject->row : std::nullopt;
    nearest_ = subject ? subject->nearest : std::nullopt;
    changed_ = subject ? subject->changed : QImage();
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!subject || (part != pinned_ && part != opinion_ && part != evidence_ && part != notes_ &&
                         part != classes_ && part != classesTitle_))
            part->setVisible(subject.has_value());
    }
    update();
    if (!subject) return;

    const Analysis& analysis = subject->analysis ? *subject->analysis : *workspace_.session.analysis();
    const Explanation& explanation = subject->explanation;
    const bool isScore = analysis.method().kind == MethodKind::Score && !subject->isPlace;
    if (isVisible() && analysis.study->classCount() > kUsualColours)
        keepColoursApart(ColourUser::Inspector, classesIn(explanation));
    headline_->setText(breakable(text(explanation.headline)));
    sentence_->setText(text(explanation.sentence));
    displayOrigin(*subject, analysis);
    barsTitle_->setText(isScore ? "SOFTMAX OF EACH CLASS" : "BELIEF IN EACH SET");

    barsTitle_->setToolTip(helpForBars(explanation.isNested));
    classes_->display(analysis.study, explanation);
    notes_->setText(row_ ? notesOn(analysis, *row_, workspace_.marking.of(*row_)) : "");
    // The notes are of the whole, unchanged image. They keep their room, so that the bars stay still.
    const bool isStandIn = subject->isPlace || !changed_.isNull();
    QSizePolicy policy = notes_->sizePolicy();
    policy.setRetainSizeWhenHidden(isStandIn && !notes_->text().isEmpty());
    notes_->setSizePolicy(policy);
    notes_->setVisible(!isStandIn && !notes_->text().isEmpty());

    const auto pinned = workspace_.selection.pinned();
    const bool compares = pinned && (pinned != row_ || !changed_.isNull());
    if (compares) pinned_->display(*pinned, changed_.isNull() ? row_ : std::nullopt);
    bars_->display(analysis.study, compares ? condensed(explanation, PinnedPane::kMostSets) : explanation);
    pinned_->setVisible(compares);
    if (explanation.opinion)
        opinion_->display(analysis.study, *explanation.opinion,
                          compares ? analysis.beliefs().opinion(*pinned) : std::nullopt);
    if (explanation.accord)
        evidence_->display(*explanation.accord, changed_.isNull() && !subject->analysis ? row_ : std::nullopt);
    evidence_->setVisible(explanation.accord.has_value() && !compares);
    opinion_->setVisible(explanation.opinion.has_value());
    classesTitle_->setVisible(!isScore && !compares);  // under a score method, bel, BetP and pl all equal the softmax
    classes_->setVisible(!isScore && !compares);
}

void Inspector::displayOrigin(const Subject& subject, const Analysis& analysis) {
    setRole(truth_, !changed_.isNull() ? "caution" : row_ && analysis.isWrong(*row_) ? "alarm" : "");
    if (subject.isPlace) {
        setRole(truth_, "caution");
        truth_->setText("At the pointer only");
        return origin_->setText("The whole image is " +
                                breakable(text(nameOfSet(*analysis.study, analysis.decisions.set(*row_)))) + '.');
    }
    if (!changed_.isNull()) {
        truth_->setText("As changed by the sliders");
        origin_->setText("Unchanged, it is " +
                         breakable(text(nameOfSet(*analysis.study, analysis.decisions.set(*row_)))) + '.');
        return;
    }
    if (!row_) {
        truth_->setText("A point of the map");
        QString place = QString("at %1, %2").arg(formatNumber(subject.point.x, 2), formatNumber(subject.point.y, 2));
        if (nearest_)
            place += "\nNearest: " +
                     breakable(fontMetrics().elidedText(text(analysis.study->id(*nearest_)), Qt::ElideLeft, 200));
        origin_->setText(place);
        return;
    }
    const Study& study = *analysis.study;
    const double uncertainty = analysis.decisions.uncertainty()[*row_];
    const QString name = fontMetrics().elidedText(text(study.id(*row_)), Qt::ElideLeft, 280);
    truth_->setText(truthOf(analysis, *row_));
    const bool isRejected = analysis.rejectPoint(workspace_.session.rejectShare()).rejects(uncertainty);
    const QString rank = QString("\n%1 than %2% of the data")
                             .arg(isRejected ? "Rejected: more uncertain" : "More uncertain")
                             .arg(static_cast<int>(100 * analysis.uncertaintyRank(*row_)));
    origin_->setText(text(study.setOf(*row_).name) + " · " + breakable(name) + (study.data().size() > 0 ? rank : ""));
    origin_->setToolTip(tooltip(
        text(study.id(*row_)) + "\nIts uncertainty is " + formatNumber(uncertainty) +
            (analysis.settings.isByClass && !analysis.risk.empty() ? ", measured from its class's threshold." : "."),
        analysis.method().kind == MethodKind::Score
            ? text(analysis.method().formula)
            : "size of the chosen set + 1 − its mass;  number of classes + 1 + m(∅) for unknown"));
}

void Inspector::hideEvent(QHideEvent* /*event*/) {
    keepColoursApart(ColourUser::Inspector, {});
}

void Inspector::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme().panel);
    if (picture_->isHidden())
        return paintText(painter, rect(), "Select a sample to see its beliefs.", font(), theme().muted,
                         Qt::AlignHCenter);
    const QRectF area = picture_->geometry();
    if (!changed_.isNull()) {
        paintFitted(painter, area, changed_);
        return;
    }
    if (row_) return static_cast<void>(workspace_.pictures.paint(painter, area, *row_));
    const auto& sets = bars_->explanation().sets;
    const auto chosen = std::find_if(sets.begin(), sets.end(), [](const SetRow& set) { return set.isChosen; });
    if (chosen == sets.end()) return;
    paintRegionSwatch(painter, area, ClassSet(chosen->classes), MapColours(workspace_.session.study()->classCount()));
    if (nearest_) workspace_.pictures.paint(painter, area.adjusted(16, 16, -16, -16), *nearest_);
}

}  // namespace beliefscope::ui
