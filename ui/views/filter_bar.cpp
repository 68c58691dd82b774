#include "ui/views/filter_bar.h"

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

/// The first item of a list stands for no choice.
template <class Index>
std::optional<Index> chosenIn(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional<Index>(box.currentIndex() - 1) : std::nullopt;
}

QString titleOf(const SampleSet& set) {
    const QString role = QStringList{"Reference", "Data", "Foreign"}.at(static_cast<int>(set.role));
    return role.compare(text(set.name), Qt::CaseInsensitive) == 0 ? role + " set" : role + ": " + text(set.name);
}

}  // namespace

FilterBar::FilterBar(Workspace& workspace) : workspace_(workspace) {
    order_->addItems({"Most doubtful first", "Least doubtful first", "In file order"});
    order_->setToolTip(
        tooltip("Unknown is the most doubtful, then larger sets; within a size, less mass is more doubt."));
    class_->setToolTip(tooltip("The true class or, for a sample that has none, the model's top class."));
    decided_->setCheckable(true);
    decided_->setToolTip(tooltip("Only samples that got exactly this answer are shown. Click to show all."));
    for (QComboBox* box : {set_, class_, order_}) {
        box->setMinimumWidth(box == class_ ? 120 : 164);
        box->setMaximumWidth(200);
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, &FilterBar::commit);
    }
    QVBoxLayout* layout = column(this, 0, 8);
    layout->setContentsMargins(12, 10, 12, 8);
    layout->addLayout(makeChips());
    layout->addLayout(row({set_, class_, order_, decided_, nullptr}));

    connect(decided_, &QPushButton::clicked, this, &FilterBar::commit);
    connect(&groups_, &QButtonGroup::idClicked, this, [this] {
        decided_->setChecked(false);  // one decided set has one verdict, so the two would only clash
        commit();
    });
    connect(&workspace.session, &Session::studyReplaced, this, &FilterBar::fillChoices);
    connect(&workspace.selection, &Selection::rowsChanged, this, &FilterBar::display);
}

QLayout* FilterBar::makeChips() {
    QHBoxLayout* chips = row({}, 4);
    for (int id = 0; id < static_cast<int>(kGroupCount); ++id) {
        const Term term = termFor(static_cast<Group>(id));
        QPushButton* chip = makeButton(term.name, "group " + term.name, "chip");
        chip->setCheckable(true);
        chip->setMinimumWidth(40);
        chip->setToolTip(tooltip(term.meaning));
        groups_.addButton(chip, id);
        chips->addWidget(chip);
    }
    chips->addStretch();
    return chips;
}

void FilterBar::fillChoices() {
    set_->clear();
    class_->clear();
    if (!workspace_.session.analysis()) return;
    const Study& study = *workspace_.session.analysis()->study;
    set_->addItem(study.sets.back().role == Role::OutOfDomain ? "Data and foreign" : "All the data");
    for (const SampleSet& set : study.sets) set_->addItem(titleOf(set));
    set_->setVisible(study.sets.size() > 1);
    class_->addItem("All classes");
    for (const std::string& name : study.classes) class_->addItem(text(name));
}

void FilterBar::displayChips(const Analysis& analysis) {
    const Selection& selection = workspace_.selection;
    for (int id = 0; id < static_cast<int>(kGroupCount); ++id) {
        const auto group = static_cast<Group>(id);
        const QString name = group == Group::Sure && !analysis.hedges() ? "One class" : termFor(group).name;
        groups_.button(id)->setText(name + ' ' + count(selection.filtered().counts[id]));
    }
    groups_.button(static_cast<int>(selection.filter().group))->setChecked(true);
    // With no labels, "Wrong 0" would read as no mistakes.
    const auto& labels = analysis.study->labels;
    groups_.button(static_cast<int>(Group::Wrong))->setVisible(std::any_of(labels.begin(), labels.end(), [](int label) {
        return label != kUnlabelled;
    }));
}

void FilterBar::display() {
    if (!workspace_.session.analysis()) return;
    const Selection& selection = workspace_.selection;
    const Filter& filter = selection.filter();
    displayChips(*workspace_.session.analysis());
    set_->setEnabled(!selection.showsReferenceMeanwhile());
    set_->setCurrentIndex(filter.set ? static_cast<int>(*filter.set) + 1 : 0);
    if (selection.showsReferenceMeanwhile()) set_->setCurrentIndex(1);
    class_->setCurrentIndex(filter.classIndex.value_or(-1) + 1);
    order_->setCurrentIndex(static_cast<int>(filter.order));

    decided_->setVisible(filter.decided.has_value());
    decided_->setChecked(filter.decided.has_value());
    if (!filter.decided) return;
    const QString name = text(nameOfSet(*workspace_.session.analysis()->study, filter.decided->classes()));
    decided_->setText(fontMetrics().elidedText(name, Qt::ElideRight, 150).replace('&', "&&") + "  ✕");
}

void FilterBar::commit() {
    const Filter& now = workspace_.selection.filter();
    workspace_.selection.setFilter({.group = static_cast<Group>(groups_.checkedId()),
                                    .classIndex = chosenIn<int>(*class_),
                                    .set = set_->isEnabled() ? chosenIn<std::size_t>(*set_) : now.set,
                                    .decided = decided_->isChecked() ? now.decided : std::nullopt,
                                    .order = static_cast<Order>(order_->currentIndex())});
}

}  // namespace beliefscope::ui
