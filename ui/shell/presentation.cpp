#include "ui/shell/presentation.h"

#include "ui/style/theme.h"

namespace beliefscope::ui {

Presentation::Presentation(QObject* parent) : QObject(parent) {
    connect(presenting_, &QAction::toggled, this, &Presentation::followMode);
    for (QAction* pane : {settings_, beliefs_}) connect(pane, &QAction::toggled, this, &Presentation::announcePanes);
}

QAction* Presentation::addSwitch(const QString& title, Qt::Key key, bool isOn) {
    auto* action = new QAction(title, this);
    action->setShortcut(key);
    action->setCheckable(true);
    action->setChecked(isOn);
    return action;
}

void Presentation::followMode(bool isPresenting) {
    setLargeType(isPresenting);
    settings_->setChecked(!isPresenting);
    beliefs_->setChecked(!isPresenting || isLessonOpen_);
    announcePanes();
}

void Presentation::setLessonOpen(bool isOpen) {
    isLessonOpen_ = isOpen;
    if (isOpen) beliefs_->setChecked(true);
}

}  // namespace beliefscope::ui
