#include "ui/label/label_view.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

#include "core/analysis/likeness_order.h"
#include "core/label/random_draw.h"
#include "ui/label/class_dialog.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

/// Such as "crack, 93%".
QString answerFor(const Analysis& analysis, std::size_t row) {
    const int top = analysis.topClass(row);
    return text(isolated(analysis.study->classes()[top])) + ", " +
           percent(analysis.beliefs().support(row).probabilities()[top], 0);
}

QString countsOf(const Study& study) {
    const SampleSet& read = *std::ranges::find(study.samples.sets, Role::Data, &SampleSet::role);
    const Rows data = read.rows();
    const auto labelled = std::ranges::count_if(data, [&](std::size_t row) { return hasAnyLabel(study, row); });
    return count(labelled) + " of " + count(data.size()) + " labelled" +
           (study.labels.random.empty() ? "" : ", " + count(study.labels.random.size()) + " at random");
}

}  // namespace

LabelView::LabelView(Workspace& workspace, QMenu& exports)
    : workspace_(workspace),
      queue_(workspace),
      classes_(new ClassList(workspace)),
      picture_(new ImageCanvas(workspace)),
      gallery_(new LabelGallery(workspace)),
      map_(new FeatureMap(workspace)),
      progress_(new ProgressPane(workspace)) {
    setObjectName("labelView");
    layOut(scrollingPane(makeClassPane(), 0), 270, makeCentre(), scrollingPane(makeModelPane(exports), 0), 310);
    modes_.button(Suggested)->setChecked(true);
    connectCommands();
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        set_.reset();
        modes_.button(Suggested)->setChecked(true);
        queue_.setRandomOnly(false);
    });
    connect(&workspace.session, &Session::analysisChanged, this, &LabelView::display);
    connect(&queue_, &LabelQueue::changed, this, &LabelView::display);
    connect(&workspace.selection, &Selection::randomLabelsWanted, this, [this] { setMode(Random); });
    connect(progress_, &ProgressPane::measured, classes_,
            [this](const Study& study, const LearningCurve& curve) { classes_->setResults(study, curve.byClass); });
    connect(map_, &FeatureMap::picked, this, [this](const Rows& rows) {
        showPicked(rows, "From the map");
        workspace_.selection.selectAll();
    });
}

QWidget* LabelView::makeClassPane() {
    auto* pane = new QWidget;
    setRole(pane, "pane");
    QPushButton* add = makeButton("New…", "newClass");
    for (const auto& [button, edit] :
         {std::pair(add, ClassEdit::New), {rename_, ClassEdit::Rename}, {merge_, ClassEdit::Merge}}) {
        onClick(button, this, [this, edit = edit] {
            mainView().setFocus();
            askToEditClasses(edit, workspace_, this);
        });
    }
    QLabel* right = makeLabel("right", "note");
    setHelp(right, "The random samples of each class that the model gets right.");
    QVBoxLayout* layout = column(pane, 12, 8);
    layout->addLayout(row({makeLabel("CLASSES", "section"), nullptr, makeLabel("labels", "note"), right}, 22));
    layout->addWidget(classes_);
    layout->addLayout(row({add, rename_, merge_}, 4));
    addAll(layout,
           {makeParagraph(
                "Press a class's key to give its label. Backspace takes a label back, and M shows more like this.",
                "note"),
            makeLabel("MAP", "section")});
    map_->setMaximumHeight(290);
    layout->addWidget(map_, 100);
    layout->addStretch(1);
    return pane;
}

QPushButton* LabelView::makeModeChip(Mode mode, const QString& title, const QString& name, const QString& help) {
    QPushButton* chip = makeButton(title, name, "chip");
    chip->setCheckable(true);
    setHelp(chip, help);
    modes_.addButton(chip, mode);
    return chip;
}

QWidget* LabelView::makeCentre() {
    auto* centre = new QWidget;
    picture_->setFocusPolicy(Qt::StrongFocus);
    for (QLabel* label : {prompt_, reason_}) label->setAlignment(Qt::AlignCenter);
    setHelp(accept_, "Gives the model's answer as the label.");
    setHelp(type_, "Type the name of a class, old or new.");
    setHelp(several_,
            "For a sample that is one of several classes, and you cannot say which. Press their keys, and then Enter.");
    setHelp(none_, "It belongs to no class, such as an empty or spoiled image.");
    setHelp(skip_, "Tags it as skipped, so that it is not asked about again.");
    QVBoxLayout* layout = column(centre, 0, 6);
    layout->addLayout(
        row({makeModeChip(
                 Suggested, "Suggested", "labelSuggested",
                 "The samples that would teach the model most. Every third is drawn at random instead, to measure it."),
             makeModeChip(Random, "Random", "labelRandom",
                          "Only random samples. They calibrate the model and measure it, and never train it."),
             makeModeChip(All, "All", "labelAll", "All the samples. Select several to label them at once."),
             makeModeChip(Picked, {}, "labelPicked", "The samples that you picked last."), nullptr, counts_},
            4));
    layout->addWidget(picture_, 1);
    layout->addWidget(gallery_, 1);
    addAll(layout, {prompt_, reason_});
    layout->addLayout(row({nullptr, accept_, type_, several_, none_, skip_, nullptr}, 4));
    layout->addSpacing(4);
    return centre;
}

QWidget* LabelView::makeModelPane(QMenu& exports) {
    auto* pane = new QWidget;
    setRole(pane, "pane");
    QPushButton* take = makeButton("Use or export the model", "labelExports", "picker");
    take->setMenu(&exports);
    column(pane, 12, 12, {progress_, take, nullptr});
    return pane;
}

void LabelView::connectCommands() {
    connect(&modes_, &QButtonGroup::idClicked, this, [this](int id) { setMode(static_cast<Mode>(id)); });
    connect(classes_, &RowChart::activated, this, [this](int index) { takeClass(classes_->nameAt(index)); });
    onClick(accept_, this, &LabelView::accept);
    onClick(type_, &workspace_.selection, &Selection::labelFieldWanted);
    onClick(several_, this, &LabelView::toggleSet);
    onClick(none_, this, [this] { give({kOutOfDomainLabel}); });
    onClick(skip_, this, &LabelView::skip);
}

void LabelView::enter(const std::string& /*id*/) {
    workspace_.session.setShowsGivenLabels(false);
    display();
}

void LabelView::showEvent(QShowEvent* /*event*/) {
    workspace_.auditing.setPaused(true);
    queue_.setActive(true);
    display();
}

void LabelView::hideEvent(QHideEvent* /*event*/) {
    queue_.setActive(false);
    workspace_.auditing.setPaused(false);
}

QWidget& LabelView::figure() {
    return progress_->chart().isVisible() ? static_cast<QWidget&>(progress_->chart()) : *map_;
}

QWidget& LabelView::mainView() {
    return showsGallery() ? static_cast<QWidget&>(*gallery_) : *picture_;
}

void LabelView::setMode(Mode mode) {
    modes_.button(mode)->setChecked(true);
    set_.reset();
    if (!showsGallery()) queue_.setRandomOnly(mode == Random);
    display();
    if (mode == All) gallery_->showAll();
    mainView().setFocus();
}

void LabelView::showPicked(Rows rows, const QString& title) {
    modes_.button(Picked)->setText(title);
    setMode(Picked);
    gallery_->showRows(std::move(rows));
}

void LabelView::showAlike(const Rows& examples) {
    const Study& study = *workspace_.session.study();
    if (!examples.empty())
        showPicked(mostAlikeFirst(study, showsGallery() ? gallery_->rows() : study.wholeData(), examples),
                   "Most alike first");
}

void LabelView::display() {
    const auto& study = workspace_.session.study();
    if (!isVisible() || !study || !study->hasOutputs()) return;
    const auto& next = queue_.current();
    Selection& selection = workspace_.selection;
    modes_.button(Picked)->setVisible(mode() == Picked);
    gallery_->setVisible(showsGallery());
    picture_->setVisible(!showsGallery());
    reason_->setVisible(!showsGallery());
    if (showsGallery()) {
        gallery_->refresh();
    } else {
        picture_->display(next ? std::optional(next->row) : std::nullopt);
        if (next) selection.select(next->row);
        selection.setScope(next ? Selection::Scope::Current : Selection::Scope::Listed);
    }
    counts_->setText(countsOf(*study));
    prompt_->setText(breakable(prompt()));
    if (next)
        reason_->setText(
            breakable(text(study->id(next->row)).section('/', -1)) +
            (next->isRandom ? " · drawn at random, to measure the model" : " · suggested, to teach the model"));
    if (!next) reason_->clear();

    const std::size_t classCount = workspace_.marking.classes().size();
    for (QPushButton* button : {type_, none_, skip_}) button->setEnabled(showsGallery() || next);
    accept_->setEnabled(type_->isEnabled() && (set_ || workspace_.session.analysis()));
    accept_->setText(set_ ? "Done (Enter)" : "Accept (Space)");
    several_->setEnabled(type_->isEnabled() && classCount > 1);
    rename_->setEnabled(classCount > 0);
    merge_->setEnabled(classCount > (study->hasLogits() && !study->model().isBackbone ? 2 : 1));
}

QString LabelView::prompt() const {
    if (set_)
        return set_->empty() ? "Press the key of each class that it may be. Esc cancels."
                             : "It is " + text(UserLabel{*set_}.inWords()) + "…";
    const bool hasClasses = !workspace_.marking.classes().empty();
    if (showsGallery())
        return hasClasses ? "Select samples, and press a class's key."
                          : "Select samples, press N, and name their class.";
    const auto& next = queue_.current();
    if (!next) {
        if (queue_.isBusy() || workspace_.session.isOpening()) return "Choosing what to label…";
        return mode() == Random ? "No random samples are left to draw." : "Every sample has a label, or was skipped.";
    }
    if (workspace_.session.analysis()) return "The model says " + answerFor(*workspace_.session.analysis(), next->row);
    return hasClasses ? "Which class is it? Press its key, or N for a new one."
                      : "What is this? Press N, and name its class.";
}

void LabelView::takeClass(const std::string& name) {
    if (!set_) return give({name});
    if (std::erase(*set_, name) == 0) set_->insert(std::ranges::lower_bound(*set_, name), name);
    display();
}

void LabelView::give(const Words& names) {
    if (const Rows rows = workspace_.selection.selected(); !rows.empty() && !names.empty())
        workspace_.marking.label(rows, names);
    moveOn();
}

void LabelView::accept() {
    if (set_) return give(Words(*set_));
    workspace_.marking.acceptAnswers(workspace_.selection.selected());
    moveOn();
}

void LabelView::skip() {
    workspace_.marking.edit(workspace_.selection.selected(), "skipping",
                            [](Mark& mark) { mark.tags.insert(kSkippedTag); });
    moveOn();
}

void LabelView::toggleSet() {
    set_ = set_ ? std::nullopt : std::optional(Words());
    display();
    mainView().setFocus();
}

void LabelView::moveOn() {
    if (std::exchange(set_, std::nullopt)) display();
    if (showsGallery()) gallery_->advance();
    mainView().setFocus();
}

void LabelView::keyPressEvent(QKeyEvent* event) {
    // A key that is held down must not label a run of samples unseen.
    const bool isPlain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (!isPlain || event->isAutoRepeat() || qobject_cast<QComboBox*>(focusWidget()) != nullptr ||
        qobject_cast<QLineEdit*>(focusWidget()) != nullptr)
        return QWidget::keyPressEvent(event);
    if (const auto name = classes_->classOfKey(event->text())) return takeClass(*name);
    switch (event->key()) {
        case Qt::Key_Space:
        case Qt::Key_Return:
        case Qt::Key_Enter: return accept_->click();
        case Qt::Key_N: return type_->click();
        case Qt::Key_O: return several_->click();
        case Qt::Key_X: return none_->click();
        case Qt::Key_S: return skip_->click();
        case Qt::Key_M: return showAlike(workspace_.selection.selected());
        case Qt::Key_Backspace: return workspace_.marking.history().undo();
        case Qt::Key_Escape: return set_ ? toggleSet() : setMode(mode() == Picked ? Suggested : mode());
        default: QWidget::keyPressEvent(event);
    }
}

}  // namespace beliefscope::ui
