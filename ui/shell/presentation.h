#pragma once

#include <QAction>

namespace beliefscope::ui {

/// Presentation mode, which enlarges the type and hides the side panes, and a switch for each pane.
class Presentation : public QObject {
    Q_OBJECT

public:
    explicit Presentation(QObject* parent);

    QList<QAction*> actions() const { return {presenting_, settings_, beliefs_}; }
    void setPresenting(bool isPresenting) { presenting_->setChecked(isPresenting); }
    /// Keeps the pane of beliefs visible during a lesson, whose text refers to it.
    void setLessonOpen(bool isOpen);

signals:
    void panesChanged(bool settings, bool beliefs);

private:
    QAction* addSwitch(const QString& title, Qt::Key key, bool isOn);
    void followMode(bool isPresenting);
    void announcePanes() { emit panesChanged(settings_->isChecked(), beliefs_->isChecked()); }

    QAction* presenting_ = addSwitch("P&resentation mode", Qt::Key_F5, false);
    QAction* settings_ = addSwitch("&Settings pane", Qt::Key_F8, true);
    QAction* beliefs_ = addSwitch("&Beliefs pane", Qt::Key_F9, true);
    bool isLessonOpen_ = false;
};

}  // namespace beliefscope::ui
