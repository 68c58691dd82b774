#include "ui/label/class_list.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

/// The letters that the Label page has no other use for follow the digits.
const QString kClassKeys = "1234567890ABCDEFGHIJKLPQRTUVW";

}  // namespace

ClassList::ClassList(Workspace& workspace) : RowChart(28), workspace_(workspace) {
    named(this, "labelClasses", "Classes");
    connect(&workspace.session, &Session::studyReplaced, this, [this] { results_.clear(); });
    connect(&workspace.session, &Session::analysisChanged, this, &ClassList::display);
    connect(&workspace.marking, &Marking::changed, this, &ClassList::display);
}

void ClassList::display() {
    const auto& study = workspace_.session.study();
    if (!isVisible() || !study) return;
    std::vector<std::size_t> counts(study->labels.classes.size());
    for (std::size_t row = 0; row < study->size(); ++row) {
        const bool isRead = study->samples.originOf(row).role == Role::Reference;
        if (const int label = study->labels.of(row); label >= 0 && !isRead) ++counts[label];
    }
    entries_.clear();
    const Words classes = workspace_.marking.classes();
    for (const int k : classesWithKeys(workspace_))
        entries_.push_back(
            {classes[k], k, k < std::ssize(counts) && study->labels.classes[k] == classes[k] ? counts[k] : 0});
    unlisted_ = classes.size() - entries_.size();
    setRowCount(static_cast<int>(entries_.size()), entries_.empty() || unlisted_ > 0 ? 22 : 0);
}

std::optional<std::string> ClassList::classOfKey(const QString& typed) const {
    const qsizetype index = typed.size() == 1 ? kClassKeys.indexOf(typed.toUpper()) : -1;
    return index >= 0 && index < std::ssize(entries_) ? std::optional(entries_[index].name) : std::nullopt;
}

void ClassList::setResults(const Study& study, const std::vector<Count>& results) {
    results_.clear();
    for (std::size_t k = 0; k < results.size(); ++k) results_[study.classes()[k]] = results[k];
    update();
}

Count ClassList::resultAt(int index) const {
    const auto found = results_.find(nameAt(index));
    return found == results_.end() ? Count() : found->second;
}

void ClassList::paintRow(QPainter& painter, const QRectF& area, int index) const {
    const Entry& entry = entries_[index];
    const QRectF key(area.left() + 2, area.center().y() - scaled(10), scaled(20), scaled(20));
    fillRounded(painter, key, theme().track, 4);
    paintText(painter, key, kClassKeys[index], fontOfSize(12, QFont::DemiBold), theme().text, Qt::AlignHCenter);
    paintMarker(painter, {key.right() + 11, area.center().y()}, entry.classIndex, 4.5);
    const QRectF rest(QPointF(key.right() + 22, area.top()), area.bottomRight());
    paintText(painter, rest.adjusted(0, 0, -scaled(84), 0), text(entry.name), fontOfSize(13), theme().text);
    paintText(painter, rest.adjusted(0, 0, -scaled(52), 0), count(entry.labels), fontOfSize(12), theme().muted,
              Qt::AlignRight);
    const Count right = resultAt(index);
    paintText(painter, rest, right.trials > 0 ? count(right.events) + '/' + count(right.trials) : "–", fontOfSize(12),
              theme().muted, Qt::AlignRight);
}

void ClassList::paintFooter(QPainter& painter, const QRectF& area) const {
    paintText(painter, area, entries_.empty() ? "None yet." : "Press N for the " + count(unlisted_) + " others.",
              fontOfSize(12), theme().muted);
}

QString ClassList::rowTooltip(int index) const {
    const Count right = resultAt(index);
    return tooltip(text(nameAt(index)) + ": " + counted(entries_[index].labels, "label") + ".\n" +
                   (right.trials > 0 ? "The model is right on " + count(right.events) + " of its " +
                                           counted(right.trials, "random sample") + '.'
                                     : "No random sample of it has been labelled, so it has no guarantee.") +
                   "\nClick, or press " + kClassKeys[index] + ", to give this label.");
}

std::vector<int> classesWithKeys(const Workspace& workspace) {
    std::vector<int> classes = ClassSet::all(static_cast<int>(workspace.marking.classes().size())).toVector();
    if (std::ssize(classes) <= kClassKeys.size()) return classes;
    // With more classes than keys, the user's own come first.
    const auto own = std::min(std::ssize(classes), std::ssize(workspace.session.opened()->labels.classes));
    std::rotate(classes.begin(), classes.begin() + own, classes.end());
    classes.resize(kClassKeys.size());
    return classes;
}

}  // namespace beliefscope::ui
