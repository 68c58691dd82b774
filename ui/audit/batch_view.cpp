#include "ui/audit/batch_view.h"

#include "core/audit/audit.h"
#include "ui/audit/spot_check_pane.h"
#include "ui/style/words.h"
#include "ui/views/inspector.h"

namespace beliefscope::ui {

BatchView::BatchView(Workspace& workspace)
    : workspace_(workspace),
      grid_(new SampleGrid("batchSamples", workspace, workspace.pictures.thumbnails(), 104, 2)),
      spotCheck_(new SpotCheckPane(workspace)) {
    auto* centre = new QWidget;
    QVBoxLayout* layout = column(centre, 0, 8);
    layout->addLayout(chipRow_);
    layout->addWidget(grid_, 1);
    layout->addWidget(spotCheck_, 1);
    layOut(scrollingPane(makeFindings(), 0), 280, centre, scrollingPane(new Inspector(workspace), 0), 300);

    connect(&workspace.session, &Session::studyReplaced, this, [this] { chosen_.reset(); });
    connect(&workspace.session, &Session::classesChanged, this, &BatchView::takeAudit);
    connect(&workspace.auditing, &Auditing::changed, this, &BatchView::takeAudit);
    connect(&workspace.session, &Session::stopped, this, &BatchView::displayWords);
    connect(&chips_, &QButtonGroup::idClicked, this, [this](int id) {
        chosen_ = id;
        displaySamples();
        mainView().setFocus();
    });
    connect(&workspace.selection, &Selection::batchWanted, this, [this](bool showsDuplicates) {
        chosen_ = showsDuplicates ? std::optional<int>(Copies) : std::nullopt;
        takeAudit();
    });
    connect(grid_, &SampleGrid::picked, grid_, &SampleGrid::setCurrent);
    connect(chart_, &ChartPlot::picked, this, [this](const ChartSpot& spot) {
        if (!spot.rows.empty()) workspace_.selection.leadToRows(spot.rows);
    });
}

QWidget* BatchView::makeFindings() {
    auto* pane = new QWidget;
    setRole(pane, "pane");
    chart_->setFixedHeight(250);
    column(pane, 12, 8,
           {makeLabel("HAS IT DRIFTED?", "section"), drift_, makeLabel("WHAT IS NEW?", "section"), whatIsNew_, chart_,
            makeLabel("DUPLICATES", "section"), duplicates_, nullptr});
    return pane;
}

void BatchView::enter(const std::string& /*id*/) {
    workspace_.auditing.start();
    displayWords();
}

QWidget& BatchView::mainView() {
    return chips_.checkedId() == SpotChecking ? static_cast<QWidget&>(*spotCheck_) : *grid_;
}

void BatchView::addChip(int id, const QString& title, const QString& help) {
    QPushButton* chip = makeButton(title, "batchChip " + QString::number(id), "chip");
    chip->setCheckable(true);
    setHelp(chip, help);
    chips_.addButton(chip, id);
    chipRow_->addWidget(chip);
    if (chips_.checkedId() < 0 || id == chosen_) chip->setChecked(true);
}

void BatchView::takeAudit() {
    qDeleteAll(chips_.buttons());
    const Audit* audit = workspace_.auditing.audit();
    const BatchCheck* batch = audit != nullptr && audit->batch ? &*audit->batch : nullptr;
    const int groups = batch != nullptr ? static_cast<int>(batch->newGroups.size()) : 0;
    if (groups > 0)
        addChip(New, "Probably new " + count(batch->newRows().size()), "These are unlike the reference set.");
    for (int group = 0; groups > 1 && group < groups; ++group) {
        addChip(FirstGroup + group,
                QString("Group %1: ").arg(QChar('A' + group)) + count(batch->newGroups[group].size()),
                "These are probably new, and look like each other.");
    }
    groupOfCopy_.clear();
    for (std::size_t group = 0; audit != nullptr && group < audit->duplicates.groups.size(); ++group) {
        for (const std::size_t row : audit->duplicates.groups[group]) groupOfCopy_[row] = group;
    }
    if (audit == nullptr || (batch != nullptr && !batch->scores.empty()))
        addChip(Strangest, "All, strangest first", "The whole batch, by its batch score.");
    if (audit != nullptr && !audit->duplicates.groups.empty())
        addChip(Copies, "Duplicates " + count(audit->duplicates.originals.size()),
                "Copies of one image have the same number. They are red if their labels differ.");
    addChip(SpotChecking, "Spot check", "Label some random samples, to learn how accurate the model is on this batch.");
    chart_->setVisible(batch != nullptr && !batch->scores.empty());
    chart_->display(batch != nullptr ? batchChart(*batch) : Chart());
    displayWords();
    displaySamples();
}

void BatchView::displayWords() {
    const Audit* audit = workspace_.auditing.audit();
    if (audit == nullptr) {
        const bool isComing = workspace_.session.busyLane() != nullptr;
        for (QLabel* label : {drift_, whatIsNew_, duplicates_})
            label->setText(isComing ? "Checking…" : "The check was stopped. Open this page again to finish it.");
        return;
    }
    const QString lack =
        audit->study->model().isBackbone ? "These are the images that the model was made from. To check a new batch, "
                                           "choose \"Use the model on other images\" on the Label tab."
        : audit->study->hasLogits()
            ? "This takes a reference set of ordinary samples to compare with. Choose one in the Open dialog (Ctrl+O)."
            : "This takes a model.";
    drift_->setText(audit->batch ? text(audit->aboutDrift()) : lack);
    setRole(drift_, audit->batch && audit->batch->hasDrifted() ? "caution" : "");
    whatIsNew_->setText(audit->batch ? text(audit->aboutWhatIsNew()) : "That cannot be told either.");
    duplicates_->setText(text(audit->aboutDuplicates()));
}

Rows BatchView::rowsOf(const Audit& audit) const {
    const int chip = chips_.checkedId();
    Rows rows;
    if (chip == Copies) {
        for (const Rows& group : audit.duplicates.groups) rows.insert(rows.end(), group.begin(), group.end());
    }
    if (!audit.batch || chip < Strangest) return rows;
    if (chip == New) return audit.batch->newRows();
    return chip == Strangest ? audit.batch->strangestFirst : audit.batch->newGroups.at(chip - FirstGroup);
}

void BatchView::displaySamples() {
    const Audit* audit = workspace_.auditing.audit();
    const bool isSpotCheck = chips_.checkedId() == SpotChecking;
    const Rows rows = audit != nullptr ? rowsOf(*audit) : Rows();
    const bool isSame = rows == grid_->rows();
    grid_->setVisible(!isSpotCheck);
    grid_->display(
        rows, [this](std::size_t row) { return tileOf(row); }, "Checking the batch…",
        rowRange(0, rows.empty() ? 0 : audit->study->size()));
    if (!isSame) grid_->setCurrent(rows.empty() ? std::nullopt : std::optional(rows.front()));
    spotCheck_->setVisible(isSpotCheck);
}

SampleGrid::Tile BatchView::tileOf(std::size_t row) const {
    const Analysis& analysis = *workspace_.session.analysis();
    const Study& study = *analysis.study;
    const auto decided = analysis.decisions.set(row);
    SampleGrid::Tile tile{text(study.id(row)), study.image(row), {decided.begin(), decided.end()}, study.classCount()};
    tile.lines = {text(nameOfSet(study, decided)), tile.id.section('/', -1)};
    const Audit* audit = workspace_.auditing.audit();
    if (audit == nullptr || chips_.checkedId() != Copies || !groupOfCopy_.contains(row)) return tile;
    const std::size_t group = groupOfCopy_.at(row);
    const int label = study.label(row);
    tile.lines = {QString("#%1 in %2").arg(count(group + 1), text(study.setOf(row).name)),
                  label >= 0 ? "is " + text(isolated(study.classes()[label])) : tile.lines[1]};
    tile.isWrong = labelsDiffer(study, audit->duplicates.groups[group]);
    return tile;
}

}  // namespace beliefscope::ui
