#include "ui/views/table_page.h"

#include <QHeaderView>

#include "core/methods/catalogue.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

/// The table's rows. The columns are the id, the class and the attributes.
class RowsModel : public QAbstractTableModel {
public:
    explicit RowsModel(std::shared_ptr<const Study> study) : study_(std::move(study)) {}

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(study_->size()); }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(study_->attributes().columns.size()) + 2;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole) return {};
        const int label = study_->label(index.row());
        if (index.column() == 0) return text(study_->id(index.row()));
        if (index.column() == 1) return label >= 0 ? text(study_->classes()[label]) : "–";
        const QString cell = text(study_->attributes().textAt(index.row(), index.column() - 2));
        return cell.isEmpty() ? "?" : cell;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole || orientation == Qt::Vertical) return {};
        return section > 1 ? text(study_->attributes().columns[section - 2].name) : section == 0 ? "id" : "class";
    }

private:
    std::shared_ptr<const Study> study_;
};

}  // namespace

TablePage::TablePage(Session& session) : session_(session) {
    setRole(named(this, "tablePage"), "pane");
    styleAsList(*rows_);
    rows_->setFixedHeight(176);
    rows_->horizontalHeader()->setStretchLastSection(true);
    QVBoxLayout* centre = column(nullptr, 12, 8);
    centre->addWidget(plot_, 1);
    centre->addWidget(rows_);
    QHBoxLayout* layout = row({makePanel()}, 0);
    layout->addLayout(centre, 1);
    setLayout(layout);

    connect(&session, &Session::studyReplaced, this, &TablePage::followStudy);
    for (QComboBox* box : {across_, up_}) connect(box, &QComboBox::activated, this, &TablePage::requestScatter);
    connect(plot_, &ScatterPlot::picked, rows_, [this](std::size_t row) { rows_->selectRow(static_cast<int>(row)); });
}

QWidget* TablePage::makePanel() {
    QPushButton* change = makeButton("Change the class column…", "changeTable");
    onClick(change, this, &TablePage::changeWanted);
    auto* panel = new QWidget;
    panel->setFixedWidth(248);
    QVBoxLayout* layout = column(panel, 14, 6);
    QLabel* note = makeParagraph(
        "These are attributes, not a model's outputs, so there are no beliefs yet. Get them by a method below, or open "
        "the table with a model that was trained on rows like these.",
        "note");
    addAll(layout, {title_, facts_, note, change});
    layout->addSpacing(10);
    addAll(layout, {makeLabel("ACROSS", "section"), across_, upTitle_, up_, description_});
    layout->addSpacing(10);
    addUses(*layout);
    layout->addStretch();
    return panel;
}

void TablePage::addUses(QBoxLayout& layout) {
    layout.addWidget(makeLabel("LEARN FROM IT", "section"));
    const auto add = [&](const QString& title, const QString& name, const QString& help, const auto& action) {
        QPushButton* button = makeButton(title, name);
        setHelp(button, help);
        onClick(button, this, action);
        layout.addWidget(button);
    };
    add("Classify by neighbours", "classifyByNeighbours", text(findMethod("eknn").description),
        [this] { classify("eknn"); });
    add("Classify by prototypes", "classifyByPrototypes", text(findMethod("enn").description),
        [this] { classify("enn"); });
    add("Find clusters", "clusterTable", "Groups the rows by their attributes, with no regard to their classes.",
        [this] { emit clusterWanted(); });
    add("Train on two columns…", "trainOnTable",
        "Takes the table to the playground, where a small network learns its classes.", [this] {
            if (across_->currentIndex() == 0) return emit playgroundWanted({}, {});
            emit playgroundWanted(across_->currentText().toStdString(), up_->currentText().toStdString());
        });
}

void TablePage::classify(const std::string& method) {
    Project project = session_.project();
    project.spec.classifiesTable = true;
    project.settings.method = method;
    project.isChanged = true;
    session_.open(project);
}

void TablePage::followStudy() {
    const auto& study = session_.study();
    const bool isTable = study && !study->hasOutputs();
    auto model = isTable ? std::make_unique<RowsModel>(study) : nullptr;
    rows_->setModel(model.get());
    model_ = std::move(model);
    plot_->display(nullptr, {}, {}, {});
    plot_->setCurrent({});
    if (!isTable) return;
    connect(rows_->selectionModel(), &QItemSelectionModel::currentRowChanged, plot_, [this](const QModelIndex& index) {
        plot_->setCurrent(index.isValid() ? std::optional<std::size_t>(index.row()) : std::nullopt);
    });
    const auto& columns = study->attributes().columns;
    title_->setText(text(study->title));
    facts_->setText(counted(study->size(), "sample") + ", " + counted(columns.size(), "attribute") + '\n' +
                    (study->classes().empty()
                         ? "No classes"
                         : count(study->classes().size()) + (study->classCount() == 1 ? " class" : " classes")));
    across_->clear();
    up_->clear();
    across_->addItem("All attributes (PCA)");
    for (const Attributes::Column& column : columns) {
        for (QComboBox* box : {across_, up_}) box->addItem(text(column.name));
    }
    across_->setCurrentIndex(columns.size() > 2 ? 0 : 1);
    up_->setCurrentIndex(columns.size() > 1 ? 1 : 0);
    requestScatter();
}

void TablePage::requestScatter() {
    const int across = across_->currentIndex() - 1;
    for (QWidget* part : std::initializer_list<QWidget*>{upTitle_, up_}) part->setVisible(across >= 0);
    session_.lane(ViewLane::Map)
        .replace(
            [this, study = session_.study(), across, up = up_->currentIndex()](const Job& job, const JobLane::Post&) {
                return [this, study, across, up,
                        scatter = across < 0 ? scatterByPca(*study, job) : scatterOfColumns(*study, across, up)] {
                    const auto& columns = study->attributes().columns;
                    if (across < 0)
                        plot_->display(study, scatter.positions, {"first principal component"},
                                       {"second principal component"});
                    if (across >= 0) plot_->display(study, scatter.positions, columns[across], columns[up]);
                    description_->setText(text(scatter.description));
                };
            });
}

}  // namespace beliefscope::ui
