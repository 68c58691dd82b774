#pragma once

#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

class QHBoxLayout;

namespace beliefscope::ui {

/// A button that drops down a list of classes to tick, with a search.
class ClassPicker : public QPushButton {
    Q_OBJECT

public:
    /// `none` is the button's text while nothing is ticked.
    ClassPicker(const QString& name, QString none);

    void setClasses(const QStringList& names);
    /// Returns the ticked classes, in the order in which they were ticked.
    const std::vector<int>& chosen() const { return chosen_; }
    void setChosen(std::vector<int> classes);
    /// Adds a button under the list that replaces the ticked classes with the result of `choose`.
    void addShortcut(const QString& title, const QString& name, std::function<std::vector<int>()> choose);

signals:
    /// Emitted only when the user changes the choice.
    void picked();

private:
    void toggle(const QListWidgetItem* item);
    void search(const QString& typed);
    void prepareList();

    QString none_;
    QStringList names_;
    std::vector<int> chosen_;
    QLineEdit* search_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
    QHBoxLayout* shortcuts_;
};

}  // namespace beliefscope::ui
