#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/job.h"

class QFormLayout;
class QProgressBar;
class QTabBar;
class QTableView;

namespace beliefscope::ui {

// A role picks a look from resources/window.qss. A name is how tests find a control.

void setRole(QWidget* widget, const char* role);

/// Plain text, whatever it holds.
QLabel* makeLabel(const QString& text, const char* role = "");
/// Wraps, and never widens its pane.
QLabel* makeParagraph(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// `title` is what a screen reader calls it.
QComboBox* makeComboBox(const QString& name, const QString& title);

/// A fixed width that grows with the type.
void setScaledWidth(QWidget& widget, int pixels);
/// Typing any part of an item finds it.
void makeSearchable(QComboBox& box);
/// Compact read-only rows, selected one at a time.
void styleAsList(QTableView& table);
/// Use this, not QProgressBar::setValue, which paints the whole window at once, even while its state is half changed.
void showProgress(QProgressBar& bar, bool isBusy, const Progress& progress);
void addFormRow(QFormLayout& form, const QString& title, const QString& help, QWidget* field);

/// A page's tabs, with `buttons` at the far end.
QWidget* makeTabStrip(QTabBar& tabs, const QString& name, const QStringList& titles,
                      std::initializer_list<QWidget*> buttons);

/// A pane that scrolls up and down where its content is too tall.
QScrollArea* scrollingPane(QWidget* content, int leastWidth);

QVBoxLayout* column(QWidget* owner, int margin, int spacing);
/// A null item is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> items, int spacing = 8);

}  // namespace beliefscope::ui
