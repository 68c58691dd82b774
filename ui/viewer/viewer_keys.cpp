#include "ui/viewer/viewer_keys.h"

#include "ui/label/class_list.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

const QString kDigitKeys = "1234567890";

Rows orderOf(const Workspace& workspace) {
    return workspace.session.analysis() ? workspace.selection.filtered().rows : workspace.session.study()->wholeData();
}

}  // namespace

void stepSelection(Workspace& workspace, std::ptrdiff_t places) {
    const Rows rows = orderOf(workspace);
    if (rows.empty()) return;
    const auto place = workspace.selection.placeIn(rows);
    workspace.selection.select(
        rows[place ? std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(*place) + places, 0, std::ssize(rows) - 1)
                   : 0]);
}

QString placeInGallery(const Workspace& workspace) {
    const Rows& rows = workspace.selection.filtered().rows;
    const auto place = workspace.selection.placeIn(rows);
    return place ? count(*place + 1) + " of " + count(rows.size()) : QString();
}

bool takeMarkingKey(Workspace& workspace, const QKeyEvent& event) {
    const auto current = workspace.selection.current();
    // A key that is held down must not label a run of samples unseen.
    if (!current || event.isAutoRepeat()) return false;
    const auto label = [&](const std::function<void(const Rows&)>& give) {
        stepSelection(workspace, 1);  // the label may change the order
        give({*current});
        emit workspace.session.announced("Labelled " + text(isolated(workspace.session.study()->id(*current))) +
                                         " as " + text(workspace.marking.of(*current).label.inWords()) +
                                         ". Backspace undoes it.");
        return true;
    };
    const std::vector<int> keyed = classesWithKeys(workspace);
    if (const qsizetype index = event.text().size() == 1 ? kDigitKeys.indexOf(event.text()) : -1;
        index >= 0 && index < std::ssize(keyed))
        return label(
            [&](const Rows& rows) { workspace.marking.label(rows, {workspace.marking.classes()[keyed[index]]}); });
    switch (event.key()) {
        case Qt::Key_Space:
            return workspace.session.analysis() &&
                   label([&](const Rows& rows) { workspace.marking.acceptAnswers(rows); });
        case Qt::Key_X: return label([&](const Rows& rows) { workspace.marking.label(rows, {kOutOfDomainLabel}); });
        case Qt::Key_N: emit workspace.selection.labelFieldWanted(); return true;
        case Qt::Key_T: emit workspace.selection.tagFieldWanted(); return true;
        case Qt::Key_Backspace: workspace.marking.history().undo(); return true;
        default: return false;
    }
}

QString describeMarkingKeys(const Workspace& workspace) {
    const Words classes = workspace.marking.classes();
    const std::vector<int> keyed = classesWithKeys(workspace);
    QStringList keys;
    for (qsizetype index = 0; index < std::min<qsizetype>(kDigitKeys.size(), std::ssize(keyed)); ++index)
        keys << kDigitKeys[index] + (": label it " + text(isolated(classes[keyed[index]])));
    keys << "Space: accept the model's answer"
         << "N: type a label"
         << "X: none of these"
         << "T: add a tag"
         << "Backspace: undo";
    return keys.join('\n');
}

}  // namespace beliefscope::ui
