#include "ui/opening/mapping_table.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTimer>

#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

enum Column { Name, Samples, Class };
constexpr std::size_t kMostRows = 5000;

}  // namespace

/// Makes a list of classes only for the row that is being edited, since there may be a thousand rows and classes.
class MappingTable::Chooser : public QStyledItemDelegate {
public:
    explicit Chooser(MappingTable* table) : QStyledItemDelegate(table), table_(table) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        QComboBox* box = makeComboBox("mappedClass", "Class");
        box->setParent(parent);
        box->addItems(table_->choices_);
        const LabelMatch match = table_->matches_[index.row()];
        box->setCurrentIndex(match.label - kOutOfDomain);
        connect(box, &QComboBox::activated, table_,
                [table = table_, match](int item) { emit table->corrected(match.name, item + kOutOfDomain); });
        QTimer::singleShot(0, box, &QComboBox::showPopup);
        return box;
    }
    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}
    void setModelData(QWidget* /*editor*/, QAbstractItemModel* /*model*/, const QModelIndex& /*index*/) const override {
    }

private:
    MappingTable* table_;
};

MappingTable::MappingTable() : QTableWidget(0, 3) {
    named(this, "mapping", "How folders map to classes");
    styleAsList(*this);
    setHorizontalHeaderLabels({"Folder or label", "All sets", "Class (click to change)"});
    horizontalHeaderItem(Samples)->setToolTip("Its samples in the data and in the reference set together.");
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(Samples, QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(Class, QHeaderView::Fixed);
    setTextElideMode(Qt::ElideMiddle);  // the end of a path names its class
    setColumnWidth(Class, 176);
    setItemDelegateForColumn(Class, new Chooser(this));
    const auto change = [this](int row) { editItem(item(row, Class)); };
    connect(this, &QTableWidget::cellClicked, this, change);
    connect(this, &QTableWidget::cellActivated, this, change);
}

void MappingTable::display(std::vector<LabelMatch> matches, const std::vector<std::string>& classes) {
    // If the names are the same as before, the rows keep their order, so a row that was just corrected does not move.
    const auto placeOf = [&](const LabelMatch& match) {
        const auto before =
            std::ranges::find_if(matches_, [&](const LabelMatch& old) { return old.name == match.name; });
        return std::pair(before - matches_.begin(), match.label >= 0);
    };
    matches.resize(std::min(matches.size(), kMostRows));
    std::multimap<std::pair<std::ptrdiff_t, bool>, LabelMatch> ordered;
    for (const LabelMatch& match : matches) ordered.emplace(placeOf(match), match);
    matches_.clear();
    for (const auto& [place, match] : ordered) matches_.push_back(match);

    choices_ = QStringList{"out-of-domain", "no label"};
    for (std::size_t k = 0; k < classes.size(); ++k)
        choices_ << text(isolated(classes[k])) + " (class " + QString::number(k) + ")";
    if (state() == EditingState) reset();
    setRowCount(static_cast<int>(matches_.size()));
    for (int row = 0; row < rowCount(); ++row) {
        const LabelMatch& match = matches_[row];
        setItem(row, Name, new QTableWidgetItem(text(match.name)));
        setItem(row, Samples, new QTableWidgetItem(count(match.samples)));
        setItem(row, Class, new QTableWidgetItem(choices_[match.label - kOutOfDomain]));
        if (match.label < 0) item(row, Class)->setForeground(theme().caution);
    }
}

}  // namespace beliefscope::ui
