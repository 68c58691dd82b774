#include "ui/evaluate/method_table.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

constexpr int kHeaderHeight = 36;
constexpr int kMarginRole = Qt::UserRole + 1;

/// Writes a figure's margin of error after it, in small type.
class MarginDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString margin = index.data(kMarginRole).toString();
        QStyledItemDelegate::paint(painter, option, index);
        if (!margin.isEmpty())
            paintText(*painter, option.rect.adjusted(scaled(44), 2, 0, 0), margin, fontOfSize(10), theme().muted);
    }
};

struct Column {
    Term term;
    std::function<std::optional<double>(const Evaluation&)> value;
    /// Where it has an interval.
    std::optional<Metric> figure;
};

std::vector<Column> dataColumns() {
    const auto score = [](SetScore member) {
        return [member](const Evaluation& result) { return result.scores.*member; };
    };
    return {
        {{"Accuracy\nADA ↑",
          "Average discounted accuracy: a right single class scores 1, a pair that holds the true class ½, and so on.",
          "d = 1/|A| if the true class is in A, else 0"},
         score(&SetScores::ada),
         Metric::Ada},
        {{"Utility\nu65 ↑", "Like ADA, but it rewards caution: a pair that holds the true class scores 0.65.",
          "1.6 d − 0.6 d²"},
         score(&SetScores::u65),
         Metric::U65},
        {{"Set size\nAC", "The mean number of classes in an answer. Unknown counts as 0.", "mean |A|"},
         score(&SetScores::meanSize)},
        {{"Holds truth\ncoverage ↑", "The share of answers that hold the true class."},
         score(&SetScores::coverage),
         Metric::Coverage},
        {{"Unknown\n∅ rate ↓", "The share of ordinary samples that are called unknown."}, score(&SetScores::emptyRate)},
        {{"Calibration\nECE ↓",
          "Expected calibration error: how far the confidence in the best class is from how often it is right.",
          "Σ (share in bin) · |accuracy − confidence|, over 15 bins"},
         [](const Evaluation& result) { return result.ece; }},
        {{"ADA curve\narea ↑",
          "The mean of ADA over all reject rates. It is high where uncertainty picks out the errors."},
         [](const Evaluation& result) { return result.curve.area(&SetScores::ada); },
         Metric::AdaArea},
    };
}

std::vector<Column> detectionColumns(std::optional<std::size_t> set) {
    const auto measure = [set](double Detection::*member) {
        return [set, member](const Evaluation& result) {
            return set ? result.outOfDomain.at(*set).measure(member) : result.meanDetection(member);
        };
    };
    std::vector<Column> columns{
        {{"Separation\nAUROC ↑",
          "The chance that an out-of-domain sample looks stranger than an ordinary one. 0.5 is guessing."},
         measure(&Detection::auroc),
         Metric::Auroc},
        {{"OOD let in\nFPR95 ↓", "The share of out-of-domain samples that are kept when 95% of the ordinary ones are."},
         measure(&Detection::fpr95),
         Metric::Fpr95},
        {{"Finds ordinary\nAUPR-in ↑",
          "Average precision at finding the ordinary samples. It depends on how many of each kind there are."},
         measure(&Detection::auprIn)},
        {{"Finds OOD\nAUPR-out ↑",
          "Average precision at finding the out-of-domain samples. It depends on how many of each kind there are."},
         measure(&Detection::auprOut)}};
    if (set) {
        columns.push_back({{"Unknown\n∅ rate ↑", "The share of these out-of-domain samples that are called unknown."},
                           [set](const Evaluation& result) { return result.outOfDomain.at(*set).emptyRate; }});
    }
    return columns;
}

std::vector<Column> columnsFor(int content) {
    if (content == MethodTable::DataScores) return dataColumns();
    if (content == MethodTable::AllOutOfDomain) return detectionColumns(std::nullopt);
    return detectionColumns(content - MethodTable::FirstOutOfDomainSet);
}

QTableWidgetItem* makeCell(const QString& content, Qt::Alignment alignment, const QString& help = {}) {
    auto* cell = new QTableWidgetItem(content);
    cell->setTextAlignment(alignment | Qt::AlignVCenter);
    cell->setToolTip(help);
    return cell;
}

QTableWidgetItem* figureCell(std::optional<double> value, bool hasMargin, const std::optional<Interval>& interval) {
    QTableWidgetItem* cell = makeCell(formatNumber(value), hasMargin ? Qt::AlignLeft : Qt::AlignHCenter);
    if (!interval) return cell;
    cell->setData(kMarginRole, "±" + formatNumber((interval->high - interval->low) / 2).mid(1));
    cell->setToolTip(
        tooltip("95% bootstrap interval: " + formatNumber(interval->low) + " to " + formatNumber(interval->high)));
    return cell;
}

}  // namespace

MethodTable::MethodTable() {
    named(this, "methodTable", "Methods compared");
    styleAsList(*this);
    setItemDelegate(new MarginDelegate(this));
    horizontalHeader()->setFixedHeight(kHeaderHeight);
    connect(this, &QTableWidget::itemSelectionChanged, this, [this] {
        if (!selectedItems().empty())
            emit methodChosen(selectedItems().front()->data(Qt::UserRole).toString().toStdString());
    });
}

void MethodTable::display(const Analyses& analyses, const Ranking* ranking, const Method& current, int content) {
    const QSignalBlocker quiet(this);
    std::vector<Column> columns = columnsFor(content);
    std::erase_if(columns, [&](const Column& column) {
        return std::ranges::none_of(
            analyses, [&](const auto& analysis) { return column.value(analysis->evaluation).has_value(); });
    });
    const OutOfDomainSet set =
        content >= FirstOutOfDomainSet ? OutOfDomainSet(content - FirstOutOfDomainSet) : std::nullopt;
    const std::vector<std::size_t> order =
        bestFirst(analyses, content == DataScores ? Metric::AdaArea : Metric::Auroc, set);
    const auto width = static_cast<int>(columns.size());
    setColumnCount(width + 1);
    setRowCount(static_cast<int>(analyses.size()));
    setHorizontalHeaderItem(0, makeCell("Method", Qt::AlignLeft));
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int c = 0; c < width; ++c) {
        const Term& term = columns[c].term;
        setHorizontalHeaderItem(c + 1, makeCell(term.name, columns[c].figure ? Qt::AlignLeft : Qt::AlignHCenter,
                                                tooltip(term.meaning, term.formula)));
        setColumnWidth(c + 1, scaled(content != DataScores ? 92 : columns[c].figure ? 78 : 68));
    }
    for (int r = 0; r < rowCount(); ++r) {
        const Analysis& analysis = *analyses[order[r]];
        const Method& method = analysis.method();
        setItem(r, 0,
                makeCell(text(method.title), Qt::AlignLeft, tooltip(text(method.description), text(method.formula))));
        item(r, 0)->setData(Qt::UserRole, text(method.name));
        for (int c = 0; c < width; ++c) {
            const auto which = columns[c].figure;
            setItem(r, c + 1,
                    figureCell(columns[c].value(analysis.evaluation), which.has_value(),
                               which && ranking != nullptr ? ranking->interval(order[r], *which, set) : std::nullopt));
        }
        if (&method == &current) setCurrentCell(r, 0);
    }
    setFixedHeight(kHeaderHeight + verticalHeader()->defaultSectionSize() * rowCount() + 2);
}

}  // namespace beliefscope::ui
