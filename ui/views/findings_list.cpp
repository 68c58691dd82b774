#include "ui/views/findings_list.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

FindingsList::FindingsList(Workspace& workspace) : RowChart(23), workspace_(workspace) {
    setObjectName("findings");
    setAccessibleName("Worth a look");
    connect(&workspace.selection, &Selection::rowsChanged, this, &FindingsList::display);
    connect(&workspace.auditing, &Auditing::changed, this, &FindingsList::display);
    connect(this, &RowChart::activated, this, &FindingsList::choose);
}

void FindingsList::display() {
    const Filtered& filtered = workspace_.selection.filtered();
    findings_.clear();
    if (const Audit* audit = workspace_.auditing.audit()) {
        if (audit->batch) findings_.push_back({Finding::New, {}, audit->batch->newRows().size()});
        findings_.push_back({Finding::Duplicates, {}, audit->duplicates.originals.size()});
    }
    findings_.push_back({Finding::LabelErrors, {}, filtered.labelErrors});
    for (const Confusion& confusion : filtered.confusions)
        findings_.push_back({Finding::Confusion, confusion.group ? std::nullopt : std::optional(confusion.classes),
                             confusion.samples, confusion.group});
    std::erase_if(findings_, [](const Finding& finding) { return finding.samples == 0; });
    setRowCount(static_cast<int>(findings_.size()), findings_.empty() ? 20 : 0);
}

bool FindingsList::isChosen(const Finding& finding) const {
    const Filter& filter = workspace_.selection.filter();
    if (finding.group) return filter.among == finding.group;
    return finding.classes ? filter.decided == finding.classes
                           : finding.kind == Finding::LabelErrors && filter.group == Group::LabelErrors;
}

void FindingsList::choose(int index) {
    const Finding finding = findings_[index];
    if (finding.kind <= Finding::Duplicates)
        return emit workspace_.selection.batchWanted(finding.kind == Finding::Duplicates);
    Filter filter{.classIndex = workspace_.selection.filter().classIndex};
    if (!isChosen(finding)) {
        filter.decided = finding.classes;
        filter.among = finding.group;
        filter.group = finding.kind == Finding::Confusion ? Group::All : Group::LabelErrors;
    }
    workspace_.selection.leadTo(filter);
}

Term FindingsList::termOf(const Finding& finding) const {
    if (finding.classes)
        return {text(nameOfSet(*workspace_.session.study(), finding.classes->classes())),
                "So many got exactly this answer. Click to see them."};
    if (finding.group)
        return {nameOfConfusedGroup(*workspace_.session.study(), *finding.group),
                "So many got an answer of several classes, all in this group. Click to see them."};
    if (finding.kind == Finding::New)
        return {"Probably new", "These are unlike the reference set, judged as a batch. Click to see them in groups."};
    if (finding.kind == Finding::Duplicates)
        return {"Duplicates", "These are copies of other samples. Click to see them side by side."};
    return termFor(Group::LabelErrors);
}

QString FindingsList::textAt(int index) const {
    return termOf(findings_[index]).name + ": " + count(findings_[index].samples);
}

void FindingsList::paintRow(QPainter& painter, const QRectF& area, int index) const {
    const Finding& finding = findings_[index];
    if (isChosen(finding)) fillRounded(painter, area, theme().selected, 5);
    const QRectF swatch(area.left() + 4, area.center().y() - 4, 18, 8);
    if (const int classCount = workspace_.session.study()->classCount(); finding.kind == Finding::Confusion) {
        // Among many classes, the colours are kept for the picture and the inspector.
        classCount <= kMostClassesOnMap&& finding.classes
            ? paintSetBar(painter, swatch, finding.classes->classes(), classCount)
            : fillRounded(painter, swatch, theme().grip, 2);
    }
    if (finding.kind != Finding::Confusion)
        paintText(painter, swatch, "⚑", fontOfSize(13), theme().caution, Qt::AlignHCenter);
    const QFont font = fontOfSize(12);
    const QRectF line = area.adjusted(28, 0, -4, 0);
    paintText(painter, line, count(finding.samples), font, theme().muted, Qt::AlignRight);
    paintText(painter, line.adjusted(0, 0, -QFontMetricsF(font).horizontalAdvance(count(finding.samples)) - 6, 0),
              termOf(finding).name, font, theme().text);
}

void FindingsList::paintFooter(QPainter& painter, const QRectF& area) const {
    paintText(painter, area, "No confused sets or label errors here.", fontOfSize(12), theme().muted);
}

QString FindingsList::rowTooltip(int index) const {
    const Term term = termOf(findings_[index]);
    return tooltip(textAt(index) + '\n' + term.meaning, term.formula);
}

}  // namespace beliefscope::ui
