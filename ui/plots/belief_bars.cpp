#include "ui/plots/belief_bars.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

BeliefBars::BeliefBars() : RowChart(31) {
    setObjectName("beliefBars");
    setAccessibleName("Belief in each set");
}

void BeliefBars::display(const std::shared_ptr<const Study>& study, Explanation explanation) {
    const QString click = "Click to see all the " + samplesNoun(*study) +
                          " that got this answer or, in Inspect, why this one has that belief.";
    display(Naming{.classes = {study, &study->classes()}, .click = click}, std::move(explanation));
}

void BeliefBars::display(Naming naming, Explanation explanation) {
    naming_ = std::move(naming);
    explanation_ = std::move(explanation);
    setRowCount(static_cast<int>(explanation_.sets.size()), explanation_.foldedSets > 0 ? 18 : 0);
}

QString BeliefBars::symbolOf(const SetRow& set) const {
    if (set.classes.empty()) return "∅";
    if (set.classes.size() == naming_.classes->size()) return "Ω";
    return explanation_.isNested ? "A" + subscript(set.classes.size()) : "";
}

QString BeliefBars::wordsFor(const SetRow& set, const QFont& font, double width) const {
    if (naming_.nameOf) return naming_.nameOf(set.classes);
    if (set.classes.empty()) return "none of these";
    if (set.classes.size() == naming_.classes->size()) return "anything";
    return classesThatFit(*naming_.classes, set.classes, font, width);
}

QString BeliefBars::marksOf(int index) const {
    const auto& sets = explanation_.sets;
    const auto firstWithTruth =
        std::find_if(sets.begin(), sets.end(), [](const SetRow& set) { return set.holdsTruth; });
    QStringList marks;
    if (sets[index].isChosen) marks << "chosen";
    if (sets[index].holdsTruth) marks << (firstWithTruth - sets.begin() == index ? "✓ true" : "✓");
    return marks.join(" ");
}

void BeliefBars::paintRow(QPainter& painter, const QRectF& area, int index) const {
    const SetRow& set = explanation_.sets[index];
    if (set.isChosen) fillRounded(painter, area, theme().selected, 6);
    const QFont font = fontOfSize(12, set.isChosen ? QFont::DemiBold : QFont::Normal);
    const QRectF body = area.adjusted(explanation_.isNested ? scaled(36) : 8, 2, -6, -4);
    if (explanation_.isNested)
        paintText(painter, area.adjusted(6, 0, 0, 0), symbolOf(set), fontOfSize(set.classes.empty() ? 17 : 12),
                  theme().muted);

    QRectF line(body.topLeft(), QSizeF(body.width(), scaled(17)));
    paintText(painter, line, formatNumber(set.mass, 2), font, theme().text, Qt::AlignRight);
    line.setRight(line.right() - scaled(34));
    const QFont markFont = fontOfSize(11, QFont::DemiBold);
    paintText(painter, line, marksOf(index), markFont, theme().accent, Qt::AlignRight);
    line.setRight(line.right() - QFontMetricsF(markFont).horizontalAdvance(marksOf(index)) - 6);
    paintText(painter, line, wordsFor(set, font, line.width()), font, theme().text);

    QRectF bar(body.left(), body.bottom() - 7, body.width(), 7);
    fillRounded(painter, bar, set.isChosen ? theme().panel : theme().track, 2);
    bar.setWidth(bar.width() * set.mass);
    if (bar.width() < 0.5) return;
    if (naming_.coloursOf) return paintSetBar(painter, bar, naming_.coloursOf(set.classes), naming_.colourCount);
    paintSetBar(painter, bar, set.classes, static_cast<int>(naming_.classes->size()));
}

void BeliefBars::paintFooter(QPainter& painter, const QRectF& area) const {
    const QRectF line = area.adjusted(explanation_.isNested ? scaled(36) : 8, 0, -6, 0);
    paintText(painter, line, counted(explanation_.foldedSets, "other set"), fontOfSize(11), theme().muted);
    paintText(painter, line, formatNumber(explanation_.foldedMass, 2), fontOfSize(11), theme().muted, Qt::AlignRight);
}

QString BeliefBars::rowTooltip(int index) const {
    const SetRow& set = explanation_.sets[index];
    return tooltip(QString("%1: %2 of the belief is on exactly this set.\n%3")
                       .arg(wordsFor(set, font(), 1500), percent(set.mass), naming_.click)
                       .trimmed());
}

}  // namespace beliefscope::ui
