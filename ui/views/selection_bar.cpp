#include "ui/views/selection_bar.h"

#include <QCompleter>
#include <QMessageBox>
#include <QStringListModel>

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
    setHelp(label_, "Notes the class that these should have had. It goes into exports, and changes no metric.");
    makeSearchable(*label_);
    setHelp(pin_, "Keeps this sample in the inspector, to compare others with it or blend toward it.");
    fillMenu();

    QPushButton* more = makeButton("More", "moreActions");
    more->setMenu(menu_);
    QHBoxLayout* layout = row({count_, all_, nullptr, tag_, label_, pin_, more}, 6);
    layout->setContentsMargins(12, 6, 12, 6);
    setLayout(layout);
    setScaledWidth(*tag_, 120);
    setScaledWidth(*label_, 150);

    onClick(all_, &workspace.selection, &Selection::selectAll);
    connect(tag_, &QLineEdit::returnPressed, this, &SelectionBar::addTag);
    connect(label_, &QComboBox::activated, this, &SelectionBar::correctLabel);
    connect(&workspace.selection, &Selection::menuWanted, this, [this](QPoint place) {
        if (isVisible()) menu_->popup(place);
    });
    onClick(pin_, this, &SelectionBar::togglePin);
    connect(&workspace.session, &Session::studyReplaced, this, &SelectionBar::fillClasses);
    for (const auto signal :
         {&Selection::rowsChanged, &Selection::currentChanged, &Selection::pinChanged, &Selection::scopeChanged})
        connect(&workspace.selection, signal, this, &SelectionBar::display);
}

void SelectionBar::fillMenu() {
    menu_->addAction("Look &closer", &workspace_.selection, &Selection::closerLookWanted);
    menu_->addAction("Show &only these", this, [&selection = workspace_.selection] {
        selection.leadToRows(selection.selected());
        selection.selectAll();
    });
    menu_->addAction("&Pin or unpin", Qt::CTRL | Qt::Key_P, this, &SelectionBar::togglePin);
    menu_->addSeparator();
    menu_->addAction("Add a &tag", Qt::CTRL | Qt::Key_T, this, [this] { tag_->setFocus(); });
    removals_ = menu_->addMenu("&Remove a tag");
    menu_->addSeparator();
    menu_->addAction("&Export as CSV…", this, &SelectionBar::exportAsCsv);
    copies_ = menu_->addMenu("Copy into &folders");
    copies_->addAction("By &label, as corrected…", this, [this] { exportAsCopies(FolderBy::Label); });
    copies_->addAction("By the model's &answer…", this, [this] { exportAsCopies(FolderBy::Decision); });
    copies_->addAction("By &tag…", this, [this] { exportAsCopies(FolderBy::Tag); });
    menu_->addSeparator();
    menu_->addAction("&Make these the reference set", this, &SelectionBar::makeReference);
    connect(menu_, &QMenu::aboutToShow, this, &SelectionBar::listTagsToRemove);
}

void SelectionBar::fillClasses() {
    label_->clear();
    if (!workspace_.session.analysis()) return;
    label_->addItems({"Label as given", "Out-of-domain"});
    label_->addItems(texts(workspace_.session.study()->classes()));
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
    if (rows.empty()) return;
    pin_->setText(selection.pinned() == selection.current() ? "Unpin" : "Pin");
    copies_->setEnabled(workspace_.session.study()->image(rows.front()).exists());
    const std::set<std::string> tags = workspace_.marking.allTags();
    if (!tag_->hasFocus())
        qobject_cast<QStringListModel*>(tag_->completer()->model())->setStringList(texts({tags.begin(), tags.end()}));

    const std::string& label = workspace_.marking.of(rows.front()).correctedLabel;
    const bool isShared = std::all_of(
        rows.begin(), rows.end(), [&](std::size_t row) { return workspace_.marking.of(row).correctedLabel == label; });
    const int item = !isShared || label.empty()   ? -1
                     : label == kOutOfDomainLabel ? OutOfDomain
                                                  : label_->findText(text(label));
    if (item != label_->currentIndex()) label_->setCurrentIndex(item);  // setting it again would undo typing
    label_->lineEdit()->setPlaceholderText("Correct the label");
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

void SelectionBar::correctLabel(int item) {
    const std::string name = item == NoCorrection  ? ""
                             : item == OutOfDomain ? kOutOfDomainLabel
                                                   : workspace_.session.study()->classes()[item - FirstClass];
    workspace_.marking.edit(workspace_.selection.selected(), "correcting a label",
                            [&](Mark& mark) { mark.correctedLabel = name; });
    display();
    emit workspace_.selection.viewFocusWanted();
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
    return {session.analysis(), workspace_.selection.selected(),  session.rejectPoint(), workspace_.marking.byRow(),
            session.spec(),     workspace_.auditing.sharedAudit()};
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
