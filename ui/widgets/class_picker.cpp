#include "ui/widgets/class_picker.h"

#include <QMenu>
#include <QWidgetAction>

#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

ClassPicker::ClassPicker(const QString& name, QString none) : none_(std::move(none)), shortcuts_(row({})) {
    setObjectName(name);
    setRole(this, "picker");
    search_->setPlaceholderText("Search the classes");
    named(list_, name + "List")->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* pane = new QWidget;
    QVBoxLayout* layout = column(pane, 4, 6, {search_, list_});
    layout->addLayout(shortcuts_);
    auto* action = new QWidgetAction(this);
    action->setDefaultWidget(pane);
    setMenu(new QMenu(this));
    menu()->addAction(action);

    connect(menu(), &QMenu::aboutToShow, this, &ClassPicker::prepareList);
    connect(search_, &QLineEdit::textChanged, this, &ClassPicker::search);
    connect(list_, &QListWidget::itemChanged, this, &ClassPicker::toggle);
    setChosen({});
}

void ClassPicker::setClasses(const QStringList& names) {
    names_ = names;
    setChosen({});
}

void ClassPicker::setChosen(std::vector<int> classes) {
    chosen_ = std::move(classes);
    QStringList chosenNames;
    for (const int k : chosen_) chosenNames << names_.at(k);
    const QString all = chosenNames.join(", ");
    const bool fits = fontMetrics().horizontalAdvance(all) < 130;
    const QString first = fontMetrics().elidedText(chosenNames.value(0), Qt::ElideRight, 100);
    const QString rest = chosen_.size() > 1 ? QString(" +%1").arg(chosen_.size() - 1) : "";
    setText(chosen_.empty() ? none_ : withoutMnemonic(fits ? all : first + rest));
}

void ClassPicker::addShortcut(const QString& title, const QString& name, std::function<std::vector<int>()> choose) {
    QPushButton* button = makeButton(title, name);
    shortcuts_->addWidget(button);
    onClick(button, this, [this, choose = std::move(choose)] {
        setChosen(choose());
        menu()->hide();
        emit picked();
    });
}

/// Those that are ticked come first, or they would be lost among a thousand.
void ClassPicker::prepareList() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    search_->clear();
    search_->setFocus();
    const auto add = [&](int k, Qt::CheckState state) {
        auto* item = new QListWidgetItem(names_.at(k), list_);
        item->setData(Qt::UserRole, k);
        item->setCheckState(state);
    };
    for (const int k : chosen_) add(k, Qt::Checked);
    for (int k = 0; k < names_.size(); ++k) {
        if (!contains(chosen_, k)) add(k, Qt::Unchecked);
    }
}

void ClassPicker::search(const QString& typed) {
    for (int index = 0; index < list_->count(); ++index)
        list_->item(index)->setHidden(!list_->item(index)->text().contains(typed, Qt::CaseInsensitive));
}

void ClassPicker::toggle(const QListWidgetItem* item) {
    std::vector<int> classes = chosen_;
    const int k = item->data(Qt::UserRole).toInt();
    std::erase(classes, k);
    if (item->checkState() == Qt::Checked) classes.push_back(k);
    setChosen(std::move(classes));
    emit picked();
}

}  // namespace beliefscope::ui
