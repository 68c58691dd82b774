#include "ui/state/marking.h"

#include "core/project/drafts.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

class Marking::Step : public QUndoCommand {
public:
    Step(Marking& marking, const QString& title, Marks before, Marks after)
        : QUndoCommand(title), marking_(marking), before_(std::move(before)), after_(std::move(after)) {}

    void undo() override { marking_.apply(before_); }
    void redo() override { marking_.apply(after_); }

private:
    Marking& marking_;
    Marks before_;
    Marks after_;
};

Marking::Marking(Session& session) : session_(session) {
    connect(&session, &Session::studyReplaced, this, &Marking::recover);
    connect(&session, &Session::analysisChanged, this, &Marking::followProject);
    connect(&session, &Session::saved, this, [this] {
        marks_ = session_.project().marks;
        followProject();
        emit changed();
    });
}

void Marking::recover() {
    history_.clear();
    const Marks shown = std::exchange(marks_, session_.project().marks);
    byRow_.clear();
    if (!session_.analysis()) return;
    try {
        const Marks changes = unsavedChanges(session_.project());
        applyChanges(marks_, changes);
        if (!changes.empty() && marks_ != shown)
            emit session_.announced("Brought back the unsaved tags of " + counted(changes.size(), "sample") + '.');
    } catch (const InputError& error) {
        emit session_.failed(capitalised(error.what()));
    }
}

void Marking::followProject() {
    project_ = session_.project();
    byRow_ = session_.study() ? marksByRow(marks_, *session_.study()) : RowMarks();
}

const Mark& Marking::of(std::size_t row) const {
    static const Mark none;
    const auto found = byRow_.find(row);
    return found == byRow_.end() ? none : found->second;
}

std::set<std::string> Marking::allTags() const {
    std::set<std::string> tags;
    for (const auto& [row, mark] : byRow_) tags.insert(mark.tags.begin(), mark.tags.end());
    return tags;
}

void Marking::edit(const Rows& rows, const QString& title, const std::function<void(Mark&)>& change) {
    Marks changes;
    for (const std::size_t row : rows) {
        Mark mark = of(row);
        change(mark);
        if (mark != of(row)) changes[session_.study()->keyOf(row)] = std::move(mark);
    }
    push(title, std::move(changes));
}

void Marking::push(const QString& title, Marks changes) {
    Marks before;
    for (const auto& [key, mark] : changes) before[key] = marks_.contains(key) ? marks_[key] : Mark();
    if (!changes.empty()) history_.push(new Step(*this, title, std::move(before), std::move(changes)));
}

void Marking::apply(const Marks& changes) {
    try {
        recordUnsaved(project_, marks_, changes);
    } catch (const InputError& error) {
        emit session_.failed(QString("Save the project soon: these tags would not survive a crash. ") + error.what());
    }
    applyChanges(marks_, changes);
    byRow_ = marksByRow(marks_, *session_.study());
    emit changed();
}

}  // namespace beliefscope::ui
