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
    /// `none` is what it says while nothing is ticked.
    ClassPicker(const QString& name, QString none);

    void setClasses(const QStringList& names);
    /// In the order in which they were ticked.
    const std::vector<int>& chosen() const { return chosen_; }
    void setChosen(std::vector<int> classes);
    /// A button under the list that makes a whole choice.
    void addShortcut(const QString& title, const QString& name, std::function<std::vector<int>()> choose);

signals:
    /// By the user.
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
