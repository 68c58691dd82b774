#include "ui/views/selection_bar.h"

#include <QCompleter>
#include <QMessageBox>
#include <QShortcut>
#include <QStringListModel>
#include <QTimer>

#include "core/label/classes.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kFewForReference = 30;

enum LabelItem { NoCorrection, OutOfDomain, FirstClass };

}  // namespace

SelectionBar::SelectionBar(Workspace& workspace) : workspace_(workspace) {
    setRole(this, "foot");
    setHelp(count_, "Ctrl+click or Shift+click selects several, and Ctrl+A all that are shown.");
    tag_->setAcceptDrops(false);
    tag_->setPlaceholderText("Add a tag");
    setHelp(tag_, "Type a tag and press Enter. Tags are kept in the project; your files are never changed.");
    tag_->setCompleter(new QCompleter(new QStringListModel(this), this));
    setHelp(label_,
            "Choose or type the true class of these samples. A new name makes a new class, which the model then "
            "learns. For one of several, type \"crack or fray\".");
    makeSearchable(*label_);
    setHelp(pin_, "Keeps this sample in the inspector, to compare others with it or blend toward it.");
    fillMenu();

    QPushButton* more = makeButton("More", "moreActions");
    more->setMenu(menu_);
    QHBoxLayout* layout = row({count_, all_, nullptr, tag_, label_, pin_, more}, 6);
    layout->setContentsMargins(12, 6, 12, 6);
    setLayout(layout);
    setScaledWidth(*tag_, 120);
    setScaledWidth(*label_, 160);

    onClick(all_, &workspace.selection, &Selection::selectAll);
    connect(tag_, &QLineEdit::returnPressed, this, &SelectionBar::addTag);
    connect(label_, &QComboBox::activated, this, &SelectionBar::chooseLabel);
    connect(label_->lineEdit(), &QLineEdit::returnPressed, this, &SelectionBar::takeTypedLabel);
    connect(&workspace.selection, &Selection::labelFieldWanted, this, [this] {
        label_->setFocus();
        label_->lineEdit()->selectAll();
    });
    new QShortcut(
        Qt::Key_Escape, label_, label_,
        [this] {
            label_->clearEditText();
            emit workspace_.selection.viewFocusWanted();
        },
        Qt::WidgetWithChildrenShortcut);
    connect(&workspace.selection, &Selection::menuWanted, this, [this](QPoint place) {
        if (isVisible()) menu_->popup(place);
    });
    onClick(pin_, this, &SelectionBar::togglePin);
    connect(&workspace.session, &Session::studyReplaced, this, &SelectionBar::fillClasses);
    connect(&workspace.marking, &Marking::changed, this, &SelectionBar::fillClasses);
    for (const auto signal :
         {&Selection::rowsChanged, &Selection::currentChanged, &Selection::pinChanged, &Selection::scopeChanged})
        connect(&workspace.selection, signal, this, &SelectionBar::display);
}

void SelectionBar::fillMenu() {
    menu_->addAction("More li&ke this", Qt::CTRL | Qt::Key_M, this,
                     [&selection = workspace_.selection] { emit selection.alikeWanted(selection.selected()); });
    menu_->addAction("Look &closer", &workspace_.selection, &Selection::closerLookWanted);
    beliefActions_ << menu_->addAction("Show &only these", this, [&selection = workspace_.selection] {
        selection.leadToRows(selection.selected());
        selection.selectAll();
    });
    beliefActions_ << menu_->addAction("&Pin or unpin", Qt::CTRL | Qt::Key_P, this, &SelectionBar::togglePin);
    menu_->addSeparator();
    menu_->addAction("Give a &label", Qt::CTRL | Qt::Key_K, &workspace_.selection, &Selection::labelFieldWanted);
    menu_->addAction("Add a &tag", Qt::CTRL | Qt::Key_T, &workspace_.selection, &Selection::tagFieldWanted);
    connect(&workspace_.selection, &Selection::tagFieldWanted, tag_, qOverload<>(&QWidget::setFocus));
    removals_ = menu_->addMenu("&Remove a tag");
    menu_->addSeparator();
    beliefActions_ << menu_->addAction("&Export as CSV…", this, &SelectionBar::exportAsCsv);
    copies_ = menu_->addMenu("Copy into &folders");
    copies_->addAction("By &label, as corrected…", this, [this] { exportAsCopies(FolderBy::Label); });
    beliefActions_ << copies_->addAction("By the model's &answer…", this,
                                         [this] { exportAsCopies(FolderBy::Decision); });
    copies_->addAction("By &tag…", this, [this] { exportAsCopies(FolderBy::Tag); });
    menu_->addSeparator();
    beliefActions_ << menu_->addAction("&Make these the reference set", this, &SelectionBar::makeReference);
    connect(menu_, &QMenu::aboutToShow, this, &SelectionBar::listTagsToRemove);
}

void SelectionBar::fillClasses() {
    Words classes = workspace_.marking.classes();
    if (classes == classes_ && label_->count() > 0) return;
    classes_ = std::move(classes);
    label_->clear();
    label_->addItems({"Label as given", "Out-of-domain"});
    label_->addItems(texts(classes_));
    label_->setCurrentIndex(-1);
}

void SelectionBar::display() {
    const Selection& selection = workspace_.selection;
    const Rows rows = selection.selected(workspace_.marking.byRow().size() + 1);  // enough to include an unmarked one
    setVisible(selection.hasScope());
    all_->setVisible(selection.scope() != Selection::Scope::Current);
    const auto [shown, total] = selection.selectedCounts();
    count_->setText(count(shown) + (total > shown ? " shown of " + count(total) : "") + " selected");
    for (QWidget* control : std::initializer_list<QWidget*>{tag_, label_, pin_}) control->setEnabled(!rows.empty());
    for (QAction* action : menu_->actions()) action->setEnabled(!rows.empty());
    if (rows.empty() || !selection.hasScope()) return;
    for (QAction* action : beliefActions_) action->setEnabled(workspace_.session.analysis() != nullptr);
    pin_->setVisible(workspace_.session.analysis() != nullptr);
    pin_->setText(selection.pinned() == selection.current() ? "Unpin" : "Pin");
    copies_->setEnabled(workspace_.session.study()->image(rows.front()).exists());
    const std::set<std::string> tags = workspace_.marking.allTags();
    if (!tag_->hasFocus())
        qobject_cast<QStringListModel*>(tag_->completer()->model())->setStringList(texts({tags.begin(), tags.end()}));

    const Words& names = workspace_.marking.of(rows.front()).label.names;
    const bool isShared =
        std::ranges::all_of(rows, [&](std::size_t row) { return workspace_.marking.of(row).label.names == names; });
    const int item = !isShared || names.size() != 1       ? -1
                     : names.front() == kOutOfDomainLabel ? OutOfDomain
                                                          : label_->findText(text(names.front()));
    if (item != label_->currentIndex() && !label_->hasFocus()) label_->setCurrentIndex(item);  // it would undo typing
    label_->lineEdit()->setPlaceholderText("Label, or new class");
}

void SelectionBar::listTagsToRemove() {
    std::set<std::string> tags;
    for (const std::size_t row : workspace_.selection.selected())
        tags.insert(workspace_.marking.of(row).tags.begin(), workspace_.marking.of(row).tags.end());
    removals_->clear();
    removals_->setEnabled(!tags.empty());
    for (const std::string& tag : tags) {
        removals_->addAction(withoutMnemonic(text(tag)), this, [this, tag] {
            workspace_.marking.edit(workspace_.selection.selected(), "removing a tag",
                                    [&](Mark& mark) { mark.tags.erase(tag); });
        });
    }
}

void SelectionBar::addTag() {
    const std::string tag = tag_->text().simplified().toStdString();
    if (tag.empty()) return;
    workspace_.marking.edit(workspace_.selection.selected(), "tagging", [&](Mark& mark) { mark.tags.insert(tag); });
    QMetaObject::invokeMethod(tag_, &QLineEdit::clear, Qt::QueuedConnection);  // after the completer has run
    emit workspace_.selection.viewFocusWanted();
    display();
}

void SelectionBar::chooseLabel(int item) {
    giveLabel(item == NoCorrection ? Words()
                                   : Words{item == OutOfDomain ? kOutOfDomainLabel : classes_.at(item - FirstClass)});
}

/// The box itself takes a text that names one of its items, or is part of one.
void SelectionBar::takeTypedLabel() {
    const QString typed = label_->currentText();
    if (typed.trimmed().isEmpty() || label_->findText(typed, Qt::MatchContains) >= 0) return;
    giveLabel(labelTyped(typed.simplified().toStdString(), classes_));
}

void SelectionBar::giveLabel(const Words& names) {
    // One press of Enter can reach this several times, and the selection may have moved on by the second.
    if (std::exchange(isGivingLabel_, true)) return;
    QTimer::singleShot(0, this, [this] {
        isGivingLabel_ = false;
        label_->setCurrentIndex(-1);
        display();
    });
    const Rows rows = workspace_.selection.selected();
    emit workspace_.selection.viewFocusWanted();
    if (rows.empty()) return;
    const std::size_t classCount = classes_.size();
    workspace_.marking.label(rows, names);
    if (names.empty()) return;
    emit workspace_.session.announced("Labelled " + counted(rows.size(), "sample") +
                                      (classes_.size() > classCount ? " as the new class " : " as ") +
                                      text(UserLabel{names}.inWords()) + '.');
}

void SelectionBar::togglePin() {
    Selection& selection = workspace_.selection;
    selection.setPinned(selection.pinned() == selection.current() ? std::nullopt : selection.current());
}

void SelectionBar::makeReference() {
    const auto study = workspace_.session.study();
    std::vector<std::string> keys;
    for (const std::size_t row : workspace_.selection.selected()) keys.push_back(study->keyOf(row));
    const QString question = "From " + counted(keys.size(), "sample") +
                             " a method learns little of what ordinary looks like; it takes about a hundred to call "
                             "anything unknown. Use them all the same?";
    if (keys.size() < kFewForReference &&
        QMessageBox::question(this, "A small reference set", question) != QMessageBox::Yes)
        return;
    if (workspace_.session.study()) workspace_.session.chooseReference(keys);
}

ExportedSelection SelectionBar::toExport() const {
    const Session& session = workspace_.session;
    return {session.analysis(), workspace_.selection.selected(),   session.rejectPoint(), workspace_.marking.byRow(),
            session.spec(),     workspace_.auditing.sharedAudit(), session.study()};
}

void SelectionBar::exportAsCsv() {
    const ExportedSelection selection = toExport();
    const auto file = askForFileToSave(this, "Export the selection", "selection.csv", "Tables (*.csv)");
    if (!file) return;
    workspace_.session.write([selection, file](const Job& job) {
        exportCsv(selection, *file, job);
        return Written{"Wrote " + counted(selection.rows.size(), "row") + " to " + text(file->string())};
    });
}

void SelectionBar::exportAsCopies(FolderBy by) {
    const ExportedSelection selection = toExport();
    const auto folder = askForFolder(this, "Choose where the folders of copies go");
    if (!folder) return;
    workspace_.session.write([selection, by, folder](const Job& job) {
        const Copies copies = exportCopies(selection, by, *folder, job);
        return Written{"Copied " + counted(copies.count, "image") + " into " + text(folder->string()), copies.skipped};
    });
}

}  // namespace beliefscope::ui
