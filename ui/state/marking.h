#pragma once

#include <QUndoStack>

#include "ui/state/session.h"

namespace beliefscope::ui {

/// The tags and corrected labels of the open project. A change is on disk, in the project's draft, before it is shown.
class Marking : public QObject {
    Q_OBJECT

public:
    explicit Marking(Session& session);

    const Marks& marks() const { return marks_; }
    const RowMarks& byRow() const { return byRow_; }
    /// An empty one where it has none.
    const Mark& of(std::size_t row) const;
    std::set<std::string> allTags() const;
    bool hasUnsaved() const { return marks_ != project_.marks; }

    /// One step that can be undone. `title` is what the Edit menu calls it.
    void edit(const Rows& rows, const QString& title, const std::function<void(Mark&)>& change);
    /// Back to what the project's file holds. It too can be undone.
    void discardUnsaved();
    QUndoStack& history() { return history_; }

signals:
    void changed();

private:
    class Step;

    void recover();
    void followProject();
    void push(const QString& title, Marks changes);
    void apply(const Marks& changes);

    Session& session_;
    Project project_;  ///< the one that is shown, which the session's may be ahead of
    Marks marks_;
    RowMarks byRow_;
    QUndoStack history_;
};

}  // namespace beliefscope::ui
