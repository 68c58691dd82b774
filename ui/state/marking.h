#pragma once

#include <QUndoStack>

#include "ui/state/session.h"

namespace beliefscope::ui {

/// The tags, labels and classes of the open project. A change is on disk, in the project's draft, before it is shown.
class Marking : public QObject {
    Q_OBJECT

public:
    explicit Marking(Session& session);

    const Marks& marks() const { return marks_; }
    const RowMarks& byRow() const { return byRow_; }
    /// Returns a row's mark, which is empty if it has none.
    const Mark& of(std::size_t row) const;
    std::set<std::string> allTags() const;
    bool hasUnsaved() const { return marks_ != project_.marks; }

    /// Changes these rows' marks in one step that can be undone. `title` names the step in the Edit menu.
    void edit(const Rows& rows, const QString& title, const std::function<void(Mark&)>& change);
    /// Returns the classes as they are now. The session's study may not have them yet.
    Words classes() const;
    /// Gives these rows a label, as `labelling` does. With no rows, it only makes the class.
    void label(const Rows& rows, const Words& names);
    /// Gives each row the top class of the analysis as its label.
    void acceptAnswers(const Rows& rows);
    /// Renames a class, or merges it into another.
    void renameClass(const std::string& from, const std::string& to);
    /// Goes back to the marks in the project's file. This can be undone too.
    void discardUnsaved() { push("discarding unsaved tags", changesBetween(marks_, project_.marks)); }
    QUndoStack& history() { return history_; }

signals:
    void changed();

private:
    class Step;

    void recover();
    void restoreHistory();
    void followProject();
    void push(const QString& title, Marks changes);
    void apply(const Marks& changes);

    Session& session_;
    Project project_;  ///< the project that is shown; the session may already hold the next one
    Marks marks_;
    RowMarks byRow_;
    QUndoStack history_;
};

}  // namespace beliefscope::ui
