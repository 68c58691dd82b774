#include "ui/views/filter_bar.h"

#include <QAbstractItemView>

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostCategories = 12;
constexpr std::size_t kMostValues = 5000;

/// The first item of a list stands for no choice.
template <class Index>
std::optional<Index> chosenAt(int item) {
    return item > 0 ? std::optional<Index>(item - 1) : std::nullopt;
}

QString titleOf(const SampleSet& set) {
    if (set.role == Role::Added) return "Added images";
    const QString role = QStringList{"Reference", "Data", "Out-of-domain"}.at(static_cast<int>(set.role));
    return role.compare(text(set.name), Qt::CaseInsensitive) == 0 ? role + " set" : role + ": " + text(set.name);
}

void fillValues(QComboBox& box, const Category& category) {
    std::vector<std::string> values = category.values();
    std::sort(values.begin(), values.end(), isNaturallyBefore);
    box.clear();
    box.addItem(text(category.name()) + ": any");
    for (const std::string& value : values) box.addItem(text(category.name()) + ": " + text(value), text(value));
}

}  // namespace

FilterBar::FilterBar(Workspace& workspace) : workspace_(workspace) {
    search_->setAcceptDrops(false);
    search_->setPlaceholderText("Search by name");
    setHelp(search_, "Part of a file's path, of a class's name or of a tag.");
    search_->setClearButtonEnabled(true);
    order_->addItems({"Most uncertain first", "Least uncertain first", "In file order"});
    setHelp(order_, "Unknown is the most uncertain, then larger sets; within a size, less mass is more uncertainty.");
    setHelp(class_, "The true class or, for a sample that has none, the model's top class. Type to find one.");
    makeSearchable(*class_);
    decided_->setCheckable(true);
    setHelp(decided_, "Only samples that got exactly this answer are shown. Click to show all.");
    for (QWidget* control : std::initializer_list<QWidget*>{search_, set_, class_, order_, tag_}) {
        setScaledWidth(*control, control == order_ ? 168 : 146);
        choices_->addWidget(control);
    }
    choices_->addWidget(decided_);
    lasso_->setCheckable(true);
    setHelp(lasso_, "Only samples that were circled on the map, or picked on a plot, are shown. Click to show all.");
    choices_->addWidget(lasso_);
    like_->setCheckable(true);
    setHelp(like_, "The samples are sorted by likeness to those that were selected. Click to end that.");
    choices_->addWidget(like_);
    QVBoxLayout* layout = column(this, 0, 8);
    layout->setContentsMargins(12, 10, 12, 8);
    layout->addLayout(makeChips());
    secondRow_->addLayout(choices_, 1);
    layout->addLayout(secondRow_);

    connect(search_, &QLineEdit::textEdited, this,
            [this](const QString& typed) { edit([&](Filter& filter) { filter.search = typed.toStdString(); }); });
    connect(set_, &QComboBox::activated, this,
            [this](int item) { edit([&](Filter& filter) { filter.set = chosenAt<std::size_t>(item); }); });
    connect(class_, &QComboBox::activated, this,
            [this](int item) { edit([&](Filter& filter) { filter.classIndex = chosenAt<int>(item); }); });
    connect(order_, &QComboBox::activated, this,
            [this](int item) { edit([&](Filter& filter) { filter.order = static_cast<Order>(item); }); });
    connect(tag_, &QComboBox::activated, this, [this](int item) {
        edit([&](Filter& filter) {
            filter.tag = item > 0 ? std::optional(tag_->itemData(item).toString().toStdString()) : std::nullopt;
        });
    });
    onClick(decided_, this, [this] {
        edit([](Filter& filter) {
            filter.decided.reset();
            filter.among.reset();
        });
    });
    onClick(like_, this, [this] { edit([](Filter& filter) { filter.like.clear(); }); });
    onClick(lasso_, this, [this] { edit([](Filter& filter) { filter.lasso.reset(); }); });
    connect(&workspace.session, &Session::classesChanged, this, &FilterBar::fillClasses);
    connect(&workspace.selection, &Selection::rowsChanged, this, &FilterBar::display);
}

QLayout* FilterBar::makeChips() {
    auto* chips = new FlowLayout(4);
    for (int id = 0; id < static_cast<int>(kGroupCount); ++id) {
        const Term term = termFor(static_cast<Group>(id));
        QPushButton* chip = makeButton(term.name, "group " + term.name, "chip");
        chip->setCheckable(true);
        chip->setToolTip(tooltip(term.meaning, term.formula));
        groups_.addButton(chip, id);
        chips->addWidget(chip);
    }
    connect(&groups_, &QButtonGroup::idClicked, this, [this](int id) {
        edit([&](Filter& filter) {
            filter.group = static_cast<Group>(id);
            filter.among.reset();
            filter.decided.reset();  // a decided set implies a verdict, so the two filters could only clash
        });
    });
    return chips;
}

void FilterBar::edit(const std::function<void(Filter&)>& change) {
    Filter filter = workspace_.selection.filter();
    change(filter);
    workspace_.selection.setFilter(filter);
}

void FilterBar::setUse(Use use) {
    use_ = use;
    display();
}

void FilterBar::addGalleryControl(QWidget* control) {
    secondRow_->addWidget(galleryControl_ = control, 0, Qt::AlignTop);
}

void FilterBar::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void FilterBar::fillClasses() {
    for (const auto& [name, box] : std::exchange(categories_, {})) delete box;
    set_->clear();
    class_->clear();
    if (!workspace_.session.analysis()) return;
    class_->addItem("All classes");
    class_->addItems(texts(workspace_.session.study()->classes()));
}

void FilterBar::displayChips(const Analysis& analysis) {
    const Selection& selection = workspace_.selection;
    const auto chip = [this](Group group) { return groups_.button(static_cast<int>(group)); };
    for (int id = 0; id < static_cast<int>(kGroupCount); ++id) {
        const auto group = static_cast<Group>(id);
        chip(group)->setText(termFor(group).name + ' ' + count(selection.filtered().counts[id]));
    }
    // Metrics ignore the groups that depend on a threshold.
    const bool isIgnored = use_ == Use::Metrics && dependsOnThreshold(selection.filter().group);
    chip(isIgnored ? Group::All : selection.filter().group)->setChecked(true);
    const bool rejects = selection.filtered().counts[static_cast<int>(Group::Rejected)] > 0;
    chip(Group::Rejected)->setVisible(use_ != Use::Metrics && (rejects || selection.filter().group == Group::Rejected));
    chip(Group::LabelErrors)->setVisible(selection.filter().group == Group::LabelErrors);
    // With no labels, "Wrong 0" would read as no mistakes.
    const Study& study = *analysis.study;
    const auto chosen = selection.filter().set;
    const bool hasLabels = std::ranges::any_of(study.sets, [&](const SampleSet& set) {
        const bool isShown = chosen ? std::cmp_equal(&set - study.sets.data(), *chosen) : set.role != Role::Reference;
        return isShown && (set.role == Role::OutOfDomain || study.hasLabels(set));
    });
    chip(Group::Wrong)->setVisible(hasLabels || selection.filter().group == Group::Wrong);
    for (const Group group : {Group::Passed, Group::Review, Group::Escaped}) {
        const bool applies = analysis.pass && (hasLabels || group != Group::Escaped);
        chip(group)->setVisible(use_ != Use::Metrics && (applies || group == selection.filter().group));
    }
}

void FilterBar::displaySets(const Study& study) {
    const Selection& selection = workspace_.selection;
    if (set_->count() != std::ssize(study.sets) + 1) {
        set_->clear();
        set_->addItem(study.setWith(Role::OutOfDomain) != nullptr ? "All but reference" : "All the data");
        for (const SampleSet& set : study.sets) set_->addItem(titleOf(set));
    }
    set_->setVisible(study.sets.size() > 1 && use_ != Use::Metrics);
    set_->setEnabled(!selection.showsReferenceMeanwhile());
    set_->setCurrentIndex(selection.filter().set ? static_cast<int>(*selection.filter().set) + 1 : 0);
    if (selection.showsReferenceMeanwhile()) set_->setCurrentIndex(1);
}

void FilterBar::displayTags() {
    const std::optional<std::string>& chosen = workspace_.selection.filter().tag;
    std::set<std::string> tags = workspace_.marking.allTags();
    if (chosen && !chosen->empty()) tags.insert(*chosen);
    tag_->setVisible(chosen || !workspace_.marking.byRow().empty());
    if (tag_->view()->isVisible()) return;  // the list is open
    tag_->clear();
    tag_->addItem("Tagged or not");
    tag_->addItem("Any tag or correction", "");
    for (const std::string& tag : tags) tag_->addItem("Tag: " + text(tag), text(tag));
    tag_->setCurrentIndex(!chosen ? 0 : chosen->empty() ? 1 : tag_->findData(text(*chosen)));
}

void FilterBar::displayCategories(const Study& study) {
    const auto& chosen = workspace_.selection.filter().categories;
    for (const Category& category : study.categories()) {
        const std::string& name = category.name();
        if (!categories_.contains(name)) {
            if (categories_.size() == kMostCategories || category.values().size() > kMostValues) continue;
            QComboBox* box = categories_[name] = makeComboBox("column " + text(name), text(name));
            setScaledWidth(*box, 160);
            choices_->addWidget(box);
            connect(box, &QComboBox::activated, this, [this, box, name](int item) {
                edit([&](Filter& filter) {
                    filter.categories[name] = box->itemData(item).toString().toStdString();
                    if (item == 0) filter.categories.erase(name);
                });
            });
        }
        QComboBox& box = *categories_[name];
        if (box.count() != std::ssize(category.values()) + 1) fillValues(box, category);
        box.setCurrentIndex(chosen.contains(name) ? box.findData(text(chosen.at(name))) : 0);
    }
}

void FilterBar::displayDecided(const Study& study) {
    const std::optional<ClassSet>& decided = workspace_.selection.filter().decided;
    const std::optional<int> among = workspace_.selection.filter().among;
    decided_->setVisible(decided || among);
    decided_->setChecked(decided || among);
    if (!decided && !among) return;
    const QString name = decided ? text(nameOfSet(study, decided->classes())) : nameOfConfusedGroup(study, *among);
    decided_->setText(withoutMnemonic(fontMetrics().elidedText(name, Qt::ElideRight, 260)) + "  ✕");
}

void FilterBar::display() {
    if (!workspace_.session.analysis()) return;
    const Study& study = *workspace_.session.study();
    const Filter& filter = workspace_.selection.filter();
    displayChips(*workspace_.session.analysis());
    displaySets(study);
    displayTags();
    displayCategories(study);
    displayDecided(study);
    lasso_->setVisible(filter.lasso.has_value());
    lasso_->setText(filter.isLassoFromPlot ? "From the plot  ✕" : "In the lasso  ✕");
    lasso_->setChecked(filter.lasso.has_value());
    if (search_->text() != text(filter.search)) search_->setText(text(filter.search));
    if (class_->currentIndex() != filter.classIndex.value_or(-1) + 1)
        class_->setCurrentIndex(filter.classIndex.value_or(-1) + 1);
    order_->setCurrentIndex(static_cast<int>(filter.order));
    order_->setVisible(use_ == Use::Gallery && filter.like.empty());
    like_->setVisible(use_ == Use::Gallery && !filter.like.empty());
    like_->setChecked(true);
    if (galleryControl_ != nullptr) galleryControl_->setVisible(use_ == Use::Gallery && study.hasImages(study.data()));
}

}  // namespace beliefscope::ui
