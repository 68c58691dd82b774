#include "ui/widgets/controls.h"

#include <QStyle>
#include <QStyledItemDelegate>

namespace beliefscope::ui {

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() == role) return;
    widget->setProperty("role", role);
    // Frames and buttons paint their own ground, and would get it twice.
    if (!widget->inherits("QFrame") && !widget->inherits("QAbstractButton"))
        widget->setAttribute(Qt::WA_StyledBackground);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, role);
    return button;
}

QComboBox* makeComboBox(const QString& name, const QString& title) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setItemDelegate(new QStyledItemDelegate(box));  // the default one ignores the style sheet
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->setMaxVisibleItems(16);
    return box;
}

QScrollArea* scrollingPane(QWidget* content, int leastWidth) {
    auto* pane = new QScrollArea;
    setRole(pane, "pane");
    setRole(content, "pane");
    pane->setWidget(content);
    pane->setWidgetResizable(true);
    pane->setFrameShape(QFrame::NoFrame);
    pane->setFocusPolicy(Qt::NoFocus);
    pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pane->setMinimumWidth(leastWidth);
    return pane;
}

QVBoxLayout* column(QWidget* owner, int margin, int spacing) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

QHBoxLayout* row(std::initializer_list<QWidget*> items, int spacing) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    for (QWidget* item : items) {
        if (item == nullptr) {
            layout->addStretch();
        } else {
            layout->addWidget(item);
        }
    }
    return layout;
}

}  // namespace beliefscope::ui
