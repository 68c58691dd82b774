#include "ui/state/marking.h"

#include "core/label/classes.h"
#include "core/project/drafts.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

class Marking::Step : public QUndoCommand {
public:
    Step(Marking& marking, const QString& title, Marks before, Marks after)
        : QUndoCommand(title), marking_(marking), before_(std::move(before)), after_(std::move(after)) {}

    void undo() override { marking_.apply(before_); }
    void redo() override {
        if (!std::exchange(isDone, false)) marking_.apply(after_);
    }

    /// It is set for a step of an earlier run, which must not be applied again as it joins the history.
    bool isDone = false;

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
        session_.setMarks(marks_);
        emit changed();
    });
}

void Marking::recover() {
    history_.clear();
    const Marks shown = std::exchange(marks_, session_.project().marks);
    byRow_.clear();
    if (!session_.study() || !session_.study()->hasOutputs()) return;
    try {
        const Marks changes = unsavedChanges(session_.project());
        applyChanges(marks_, changes);
        const auto samples =
            std::ranges::count_if(changes, [](const auto& change) { return !isClassKey(change.first); });
        if (samples > 0 && marks_ != shown)
            emit session_.announced("Brought back the unsaved labels and tags of " + counted(samples, "sample") + '.');
    } catch (const InputError& error) {
        emit session_.failed(capitalised(error.what()));
    }
    restoreHistory();
    session_.setMarks(marks_);
}

void Marking::restoreHistory() {
    constexpr std::size_t kMostSteps = 1000;
    for (MarksEdit& edit : historyOf(marks_, kMostSteps)) {
        auto* step = new Step(*this, "labelling", std::move(edit.before), std::move(edit.after));
        step->isDone = true;
        history_.push(step);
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

Words Marking::classes() const {
    return session_.opened() ? classesOf(session_.opened()->labels.classes, marks_).names : Words();
}

void Marking::label(const Rows& rows, const Words& names) {
    const Study& study = *session_.opened();
    const auto keys = collect<std::string>(rows, [&](std::size_t row) { return study.keyOf(row); });
    push(rows.empty() ? "making a class" : "labelling", labelling(study.labels.classes, marks_, keys, names));
}

void Marking::acceptAnswers(const Rows& rows) {
    const auto& analysis = session_.analysis();
    if (!analysis) return;
    std::map<std::string, Words> keysOf;
    for (const std::size_t row : rows)
        keysOf[analysis->study->classes()[analysis->topClass(row)]].push_back(analysis->study->keyOf(row));
    const Words present = classes();
    Marks changes;
    for (const auto& [name, keys] : keysOf) {
        // The analysis may still have a class that was just renamed.
        if (std::ranges::count(present, name) > 0)
            changes.merge(labelling(session_.opened()->labels.classes, marks_, keys, {name}));
    }
    push("labelling", std::move(changes));
}

void Marking::renameClass(const std::string& from, const std::string& to) {
    const bool merges = std::ranges::count(classes(), to) > 0;
    push(merges ? "merging two classes" : "renaming a class",
         renaming(session_.opened()->labels.classes, marks_, from, to));
    Settings settings = session_.settings();
    if (std::erase(settings.passClasses, from) > 0 && !merges) settings.passClasses.push_back(to);
    if (settings.passClasses.empty()) settings.escapeGoal = 0;
    session_.setSettings(settings);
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
    session_.setMarks(marks_);
    emit changed();
}

}  // namespace beliefscope::ui
