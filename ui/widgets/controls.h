#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/job.h"

class QFormLayout;
class QProgressBar;
class QTableView;

namespace beliefscope::ui {

// In these functions, `role` selects a style from resources/window.qss, and `name` is the object name by which tests
// find a control.

void setRole(QWidget* widget, const char* role);

/// Gives a widget its name, and the title that a screen reader calls it by. Returns the widget.
template <class Widget>
Widget* named(Widget* widget, const QString& name, const QString& title = {}) {
    widget->setObjectName(name);
    widget->setAccessibleName(title);
    return widget;
}

/// Connects a button to what it does, and returns the button.
QPushButton* onClick(QPushButton* button, auto* receiver, auto slot) {
    QObject::connect(button, &QPushButton::clicked, receiver, std::move(slot));
    return button;
}

/// Gives a widget a wrapping tooltip of plain text.
void setHelp(QWidget* widget, const QString& help);

/// Makes a label that always shows plain text, even if the text looks like markup.
QLabel* makeLabel(const QString& text, const char* role = "");
/// Makes a plain-text label that wraps, and never widens its pane.
QLabel* makeParagraph(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// Makes a button that shows resources/icons/`icon`.svg. Its tooltip is `title`, and then `help`.
QPushButton* makeIconButton(const QString& icon, const QString& name, const QString& title, const QString& help = {});
/// Makes a button stay down until it is clicked again, and returns it.
QPushButton* checkable(QPushButton* button);
/// `title` is what a screen reader calls it.
QComboBox* makeComboBox(const QString& name, const QString& title);

/// Gives a widget a fixed width that grows with the text size.
void setScaledWidth(QWidget& widget, int pixels);
/// Lets the user find an item by typing any part of it.
void makeSearchable(QComboBox& box);
/// Styles a table as compact read-only rows that are selected one at a time.
void styleAsList(QTableView& table);
/// Updates a progress bar. Use this instead of QProgressBar::setValue, which repaints the whole window immediately,
/// even in the middle of a state change.
void showProgress(QProgressBar& bar, bool isBusy, const Progress& progress);
void addFormRow(QFormLayout& form, const QString& title, const QString& help, QWidget* field);

/// Makes a pane that scrolls vertically if its content is too tall.
QScrollArea* scrollingPane(QWidget* content, int leastWidth);

/// Adds widgets to a layout. In a box layout, a null item adds a stretch.
void addAll(QLayout* layout, std::initializer_list<QWidget*> widgets);
QVBoxLayout* column(QWidget* owner, int margin, int spacing, std::initializer_list<QWidget*> widgets = {});
/// Lays widgets out in a row. A null item adds a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> items, int spacing = 8);

}  // namespace beliefscope::ui
