#include "ui/opening/preview_pane.h"

#include <QHeaderView>

#include "ui/style/marks.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

constexpr int kViewSide = 84;
constexpr int kViewGap = 8;
constexpr int kMostColumnsShown = 200;

QString questionFor(Question::Topic topic) {
    switch (topic) {
        case Question::Topic::TableKind:
            return "Are these numbers a model's logits, or the samples' attributes? Choose below.";
        case Question::Topic::ModelOutput:
            return "Several of the model's outputs could be the logits. Choose one below.";
        case Question::Topic::Trust: break;
    }
    return "You have not opened this model before, so there is no preview. You will be asked before it is loaded.";
}

QString contentsOf(const StudyPreview& preview) {
    if (preview.kind == TableKind::Images) return counted(preview.samples, "image");
    return counted(preview.samples, "row") + (preview.kind == TableKind::Logits ? " of outputs" : " of attributes");
}

}  // namespace

PreviewPane::PreviewPane() {
    kind_->setPlaceholderText("Logits or attributes?");
    kind_->addItems({"Logits or probabilities", "Attributes"});
    setHelp(kind_, "Logits are a model's scores, one column a class. Attributes are measurements of the samples.");
    output_->setPlaceholderText("Which output is the logits?");
    order_->addItems({"Text order: 1, 10, 2", "Numeric: 1, 2, 10"});
    setHelp(order_, "How the folders were numbered in training. torchvision's ImageFolder takes text order.");
    order_->setMinimumWidth(170);
    styleAsList(*table_);
    table_->setSelectionBehavior(QAbstractItemView::SelectColumns);
    table_->setFixedHeight(134);
    setHelp(table_, "Click a column to make it the class.");
    mapping_->setMinimumHeight(120);
    layOut();
    connectChoices();
    showHint({});
}

void PreviewPane::layOut() {
    column(viewsSection_, 0, 4,
           {viewsTitle_,
            new Drawing({4 * kViewSide + 3 * kViewGap, kViewSide + 18},
                        [this](QPainter& painter, const QRectF& area) { paintViews(painter, area); }),
            steps_});
    QVBoxLayout* table = column(tableSection_, 0, 5, {makeLabel("THE TABLE", "section")});
    table->addLayout(row({kind_, classColumn_}));
    table->addWidget(table_);
    QVBoxLayout* mapping = column(mappingSection_, 0, 5);
    mapping->addLayout(row({makeLabel("LABELS AND CLASSES", "section"), nullptr, order_}));
    mapping->addWidget(mapping_);

    QVBoxLayout* layout = column(this, 14, 10, {status_, warnings_, useSplits_, output_, viewsSection_});
    tableSection_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    layout->addWidget(mappingSection_, 1);
    addAll(layout, {tableSection_, nullptr});
}

void PreviewPane::connectChoices() {
    const auto onChoice = [this](QComboBox* box, std::function<void(int)> take) {
        connect(box, &QComboBox::activated, this, [this, take = std::move(take)](int item) {
            take(item);
            emit choicesChanged();
        });
    };
    onChoice(kind_, [this](int item) { choices_.table.kind = static_cast<TableKind>(item); });
    onChoice(classColumn_,
             [this](int item) { choices_.table.classColumn = classColumn_->itemData(item).toString().toStdString(); });
    onChoice(order_, [this](int item) { choices_.nameOrder = static_cast<NameOrder>(item); });
    onChoice(output_, [this](int item) { choices_.modelOutput = item + 1; });
    onClick(useSplits_, this, [this] { emit splitsChosen(SplitSets(splits_)); });
    connect(table_, &QTableWidget::cellClicked, this,
            [this](int /*row*/, int column) { emit classColumn_->activated(column + 1); });
    connect(mapping_, &MappingTable::corrected, this, [this](const std::string& name, int label) {
        choices_.labelCorrections[name] = label;
        emit choicesChanged();
    });
}

void PreviewPane::applyChoicesTo(StudySpec& spec) const {
    spec.table = choices_.table;
    spec.labelCorrections = choices_.labelCorrections;
    spec.nameOrder = choices_.nameOrder;
    spec.modelOutput = choices_.modelOutput;
}

void PreviewPane::showHint(const QString& hint) {
    lane_.cancel();
    display({});
    status_->setText(hint);
    setRole(status_, "muted");
}

void PreviewPane::request(std::function<StudyPreview(const Job&)> make) {
    status_->setText("Looking at the files…");
    setRole(status_, "muted");
    lane_.replace([this, make = std::move(make)](const Job& job, const JobLane::Post&) {
        return [this, preview = make(job)] { display(preview); };
    });
}

void PreviewPane::display(const StudyPreview& preview) {
    displayStatus(preview);
    displayOutputs(preview);
    displaySplits(preview.splits);
    displayTable(preview);
    views_.clear();
    for (const StudyPreview::View& view : preview.views)
        views_.emplace_back(pictureOf(view.image, 4 * kViewSide), text(view.topClass));
    viewsTitle_->setText(views_.empty() || views_.front().second.isEmpty() ? "WHAT THE NETWORK SEES"
                                                                           : "WHAT THE NETWORK SEES, AND SAYS");
    viewsSection_->setVisible(!views_.empty());
    steps_->setText(text(preview.preprocessing));
    mappingSection_->setVisible(!preview.labelling.matches.empty() && preview.kind != TableKind::Attributes);
    mapping_->display(preview.labelling.matches, preview.classes);
    order_->setVisible(preview.labelling.dependsOnOrder);
    order_->setCurrentIndex(static_cast<int>(choices_.nameOrder));
    update();
}

void PreviewPane::displayStatus(const StudyPreview& preview) {
    if (preview.question) {
        status_->setText(questionFor(*preview.question));
    } else if (!preview.problem.empty()) {
        status_->setText(breakable(text(preview.problem)));
    } else {
        status_->setText(contentsOf(preview) + ", " + count(preview.classes.size()) +
                         (preview.classes.size() == 1 ? " class" : " classes"));
    }
    setRole(status_, preview.problem.empty() || preview.question ? "strong" : "alarm");
    warnings_->setText(breakable("⚠ " + texts(preview.warnings).mid(0, 4).join("\n⚠ ")));
    warnings_->setVisible(!preview.warnings.empty());
}

void PreviewPane::displayOutputs(const StudyPreview& preview) {
    output_->clear();
    for (const std::string& choice : preview.outputChoices) output_->addItem("Output " + text(choice));
    output_->setCurrentIndex(choices_.modelOutput - 1);
    output_->setVisible(!preview.outputChoices.empty());
}

void PreviewPane::displaySplits(const std::optional<SplitSets>& splits) {
    useSplits_->setVisible(splits.has_value());
    if (!splits) return;
    splits_ = *splits;
    const auto nameOf = [](const fs::path& folder) { return '"' + text(folder.filename().string()) + '"'; };
    useSplits_->setText(
        "Examine " + nameOf(splits_.data) +
        (splits_.reference.empty() ? " alone" : ", with " + nameOf(splits_.reference) + " as the reference"));
}

void PreviewPane::displayTable(const StudyPreview& preview) {
    tableSection_->setVisible(preview.table.has_value());
    if (!preview.table) return;
    const TablePreview& table = *preview.table;
    kind_->setVisible(!table.isLabelFile && preview.kind != TableKind::Images);
    kind_->setCurrentIndex(preview.kind          ? static_cast<int>(*preview.kind)
                           : choices_.table.kind ? static_cast<int>(*choices_.table.kind)
                                                 : -1);
    classColumn_->clear();
    classColumn_->addItem("No class column", "none");
    for (std::size_t c = 0; c < table.names.size(); ++c)
        classColumn_->addItem("Class: " + text(table.names[c]), text(table.choices[c]));
    const int chosen = table.layout.classColumn ? static_cast<int>(*table.layout.classColumn) : -1;
    classColumn_->setCurrentIndex(chosen + 1);

    table_->setColumnCount(std::min(static_cast<int>(table.names.size()), kMostColumnsShown));
    table_->setRowCount(static_cast<int>(table.rows.size()));
    table_->setHorizontalHeaderLabels(texts(table.names).mid(0, kMostColumnsShown));
    for (int r = 0; r < table_->rowCount(); ++r) {
        for (int c = 0; c < table_->columnCount(); ++c)
            table_->setItem(r, c, new QTableWidgetItem(text(table.rows[r][c])));
    }
    table_->resizeColumnsToContents();
    table_->clearSelection();
    if (chosen >= 0) table_->selectColumn(chosen);
}

void PreviewPane::paintViews(QPainter& painter, const QRectF& area) const {
    QRectF tile(area.topLeft(), QSizeF(kViewSide, kViewSide));
    for (const auto& [picture, topClass] : views_) {
        paintFitted(painter, tile, picture);
        paintText(painter, QRectF(tile.left(), tile.bottom() + 2, kViewSide + 4, 15), topClass, fontOfSize(11),
                  theme().text);
        tile.translate(kViewSide + kViewGap, 0);
    }
}

}  // namespace beliefscope::ui
