#include "ui/audit/diff_view.h"

#include <QHeaderView>

#include "core/workbench/difference_text.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

DiffView::DiffView(Workspace& workspace)
    : workspace_(workspace), grid_(new SampleGrid("diffSamples", workspace, workspace.pictures.thumbnails(), 132, 3)) {
    setRole(this, "ruled");
    workspace.background.waitFor(lane_);
    QPushButton* fixed = makeButton("Fixed", "diffFixed", "chip");
    QPushButton* broke = makeButton("Broke", "diffBroke", "chip");
    setHelp(fixed, "The first model is wrong on these, and the second is right.");
    setHelp(broke, "The first model is right on these, and the second is wrong.");
    for (const auto& [id, chip] : {std::pair(Fixed, fixed), {Broke, broke}}) {
        chip->setCheckable(true);
        chips_.addButton(chip, id);
    }
    fixed->setChecked(true);

    auto* samples = new QWidget;
    setRole(samples, "pane");
    QVBoxLayout* layout = column(samples, 12, 8);
    layout->addLayout(row({fixed, broke, shownClass_, nullptr}));
    layout->addWidget(grid_, 1);
    right_->addWidget(samples, 1);
    QHBoxLayout* panes = row({makeLeftPane()}, 1);
    panes->addLayout(right_, 1);
    setLayout(panes);

    onClick(compare_, this, &DiffView::compare);
    connect(file_, &PathField::entered, compare_, &QPushButton::click);
    connect(file_, &PathField::changed, this, [this] { compare_->setEnabled(!file_->path().empty()); });
    connect(&chips_, &QButtonGroup::idClicked, this, &DiffView::displaySamples);
    connect(table_, &QTableWidget::itemSelectionChanged, this, &DiffView::displaySamples);
    connect(grid_, &SampleGrid::picked, grid_, &SampleGrid::setCurrent);
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        lane_.cancel();
        difference_ = nullptr;
        file_->setPath(workspace_.session.project().against);
        display();
    });
}

QWidget* DiffView::makeLeftPane() {
    auto* pane = new QWidget;
    setRole(pane, "pane");
    setScaledWidth(*pane, 610);
    styleAsList(*table_);
    QVBoxLayout* layout = column(pane, 12, 8, {makeLabel("IS A SECOND MODEL BETTER?", "section"), file_});
    layout->addLayout(row({compare_, nullptr}));
    addAll(layout, {notice_, verdict_});
    layout->addWidget(table_, 100);
    layout->addStretch(1);
    return pane;
}

void DiffView::enter(const std::string& /*id*/) {
    if (!difference_) display();
}

void DiffView::compare() {
    difference_ = nullptr;
    display();
    Session& session = workspace_.session;
    lane_.replace([this, study = session.study(), spec = session.spec(), file = fs::absolute(file_->path())](
                      const Job& job, const JobLane::Post&) {
        return [this, file,
                found = std::make_shared<const ModelDifference>(
                    differenceOf(study, openSecondModel(*study, spec, file, job)))] {
            difference_ = found;
            chips_.button(found->overall.gain() < 0 ? Broke : Fixed)->setChecked(true);
            workspace_.session.keepSecondModel(file);
            display();
        };
    });
}

void DiffView::display() {
    const QSignalBlocker quiet(table_);
    compare_->setEnabled(!file_->path().empty());
    notice_->setWarnings(difference_ ? difference_->second.warnings : std::vector<std::string>());
    verdict_->setText(difference_ ? text(difference_->verdict()) + "\n\nBelow, the first model is " +
                                        text(difference_->study->model().name) + ", and the second is " +
                                        text(difference_->second.name) + '.'
                                  : "Choose a second model. It runs on the study's labelled data, and the two are "
                                    "compared sample by sample.");
    table_->setVisible(difference_ != nullptr);
    table_->setRowCount(0);
    if (difference_) {
        const TextGrid grid = classGrid(*difference_);
        table_->setColumnCount(static_cast<int>(grid.rows.front().size()));
        table_->setRowCount(static_cast<int>(grid.rows.size()) - 1);
        table_->setHorizontalHeaderLabels(texts(grid.rows.front()));
        for (int r = 0; r < table_->rowCount(); ++r) {
            for (int c = 0; c < table_->columnCount(); ++c) {
                table_->setItem(r, c, new QTableWidgetItem(text(grid.rows[r + 1][c])));
                table_->item(r, c)->setTextAlignment((c == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
                table_->horizontalHeaderItem(c)->setTextAlignment(Qt::Alignment(table_->item(r, c)->textAlignment()));
            }
        }
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
        table_->selectRow(0);
    }
    displaySamples();
}

void DiffView::displaySamples() {
    for (QAbstractButton* chip : chips_.buttons()) chip->setVisible(difference_ != nullptr);
    shownClass_->clear();
    if (!difference_)
        return grid_->display({}, {}, "The samples that the second model fixes and breaks will show here.");
    const int place = table_->currentRow();
    const int k = place > 0 ? difference_->classesByChange().at(place - 1) : -1;
    const Difference& shown = k < 0 ? difference_->overall : difference_->byClass[k];
    shownClass_->setText(k < 0 ? "in all classes; click a class to narrow it"
                               : "among the true " + text(isolated(difference_->study->classes()[k])));
    chips_.button(Fixed)->setText("Fixed " + count(shown.fixed.size()));
    chips_.button(Broke)->setText("Broke " + count(shown.broke.size()));
    const Rows& rows = chips_.checkedId() == Fixed ? shown.fixed : shown.broke;
    grid_->display(
        rows, [this](std::size_t row) { return tileOf(row); }, "There are none.",
        rowRange(0, difference_->study->size()));
    grid_->setCurrent(rows.empty() ? std::nullopt : std::optional(rows.front()));
}

SampleGrid::Tile DiffView::tileOf(std::size_t row) const {
    const Study& study = *difference_->study;
    const int label = study.label(row);
    const auto answer = [&](const QString& model, int k) {
        return (k == label ? "✓ " : "✗ ") + model + text(isolated(difference_->second.classes[k]));
    };
    return {text(study.id(row)),
            study.image(row),
            {label},
            study.classCount(),
            {"is " + text(isolated(study.classes()[label])), answer("1st: ", study.topClass(row)),
             answer("2nd: ", difference_->second.answers[row])},
            difference_->second.answers[row] != label};
}

}  // namespace beliefscope::ui
