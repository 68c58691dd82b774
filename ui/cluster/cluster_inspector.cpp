#include "ui/cluster/cluster_inspector.h"

#include "core/metrics/two_sample.h"
#include "ui/plots/figure_file.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {
namespace {

constexpr int kPictureSide = 72;
constexpr std::size_t kMostBars = 5;

/// Lists the few largest values, such as "1: 0.81, 2: 0.12".
QString largestOf(const std::vector<double>& values) {
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int k) { return values[k]; });
    QStringList parts;
    for (const int k : std::span(order).first(std::min<std::size_t>(3, order.size())))
        parts << QString("%1 in %2").arg(formatNumber(values[k], 2)).arg(k + 1);
    return parts.join(", ");
}

}  // namespace

/// How many samples each set of clusters has.
class GroupList : public RowChart {
public:
    static constexpr std::size_t kMostRows = 40;

    explicit GroupList(const ClusterState& state) : RowChart(20), state_(state) {
        named(this, "clusterGroups", "Groups");
    }

    const std::vector<ClusterGroup>& groups() const { return state_.findings()->rough(state_.rule()).groups; }

    void display() {
        const std::size_t all = state_.findings() ? groups().size() : 0;
        setRowCount(static_cast<int>(std::min(all, kMostRows)), all > kMostRows ? 18 : 0);
    }

private:
    QString nameOf(const ClusterGroup& group) const {
        return group.set.empty() ? "outliers" : text(nameOfClusters(group.set, state_.findings()->settings.clusters));
    }

    QString makeUpOf(const ClusterGroup& group) const {
        const auto [name, samples] = state_.commonestLabelOf(group);
        if (samples == 0) return {};
        if (state_.isPartlyLabelled(group)) return count(samples) + " labelled " + text(name);
        return percent(shareOf(samples, group.members.size()), 0) + ' ' + text(name);
    }

    void paintRow(QPainter& painter, const QRectF& area, int index) const override {
        const ClusterGroup& group = groups()[index];
        const auto current = state_.current();
        if (current && state_.findings()->rough(state_.rule()).sets[*current] == group.set)
            fillRounded(painter, area, theme().selected, 4);
        std::vector<int> markers = group.set.toVector();
        markers.resize(std::clamp<std::size_t>(markers.size(), 1, 4), kOutOfDomain);
        paintMarkers(painter, {area.left() + 11, area.center().y()}, markers, 4);
        const double third = (area.width() - 28) / 3;
        paintText(painter, {area.left() + 22, area.top(), third, area.height()}, nameOf(group), fontOfSize(12),
                  theme().text);
        paintText(painter, {area.left() + 22 + third, area.top(), 1.45 * third, area.height()}, makeUpOf(group),
                  fontOfSize(11), theme().muted);
        paintText(painter, area.adjusted(0, 0, -6, 0), count(group.members.size()), fontOfSize(12), theme().text,
                  Qt::AlignRight);
    }

    void paintFooter(QPainter& painter, const QRectF& area) const override {
        paintText(painter, area.adjusted(22, 0, 0, 0), "The export lists the rest.", fontOfSize(11), theme().muted);
    }

    QString rowTooltip(int index) const override {
        const ClusterGroup& group = groups()[index];
        return tooltip(nameOf(group) + ": " + counted(group.members.size(), "sample") +
                       (makeUpOf(group).isEmpty() ? "" : ", " + makeUpOf(group)) +
                       ".\nClick to select them, the most typical first.");
    }

    const ClusterState& state_;
};

ClusterInspector::ClusterInspector(ClusterState& state)
    : state_(state),
      groups_(new GroupList(state)),
      picture_(new Drawing({kPictureSide, kPictureSide}, [this](QPainter& painter, const QRectF& area) {
          if (const auto row = state_.current())
              paintPicture(painter, area, state_.thumbnails(), *row, state_.collection()->images.at(*row),
                           text(state_.collection()->ids[*row]));
      })) {
    setObjectName("clusterInspector");
    markAsFigure(*this);
    setHelp(figures_,
            "Nonspecificity runs from 0, where every sample is surely in one cluster, to 1, where nothing is known. "
            "The credal Rand index is 1 where no pair of samples contradicts the known classes, which no method sees.");
    QVBoxLayout* words = column(nullptr, 0, 3, {headline_, origin_, nullptr});
    QHBoxLayout* header = row({picture_}, 12);
    header->addLayout(words, 1);
    QVBoxLayout* layout = column(this, 14, 6);
    layout->addLayout(header);
    addAll(layout, {bars_, partitions_});
    layout->addSpacing(8);
    addAll(layout, {makeLabel("ALL SAMPLES", "section"), figures_, groups_});
    layout->addStretch(1);

    connect(&state, &ClusterState::findingsChanged, this, &ClusterInspector::displayFigures);
    connect(&state, &ClusterState::labelsChanged, this, &ClusterInspector::displaySelection);
    connect(&state, &ClusterState::selectionChanged, this, &ClusterInspector::displaySelection);
    connect(&state.thumbnails(), &Thumbnails::arrived, picture_, qOverload<>(&QWidget::update));
    connect(groups_, &RowChart::activated, this, [this](int index) {
        if (const Rows& members = groups_->groups()[index].members; !members.empty())
            state_.selectGroupOf(members.front());
    });
    connect(bars_, &RowChart::activated, this, [this](int index) {
        state_.setLayer({ClusterLayer::Kind::Mass, ClassSet(bars_->explanation().sets[index].classes)}, state_.rule());
    });
    displaySelection();
}

void ClusterInspector::displayFigures() {
    groups_->display();
    const auto& findings = state_.findings();
    if (!findings) return figures_->setText("No clusters yet.");
    QStringList lines{"Nonspecificity " + formatNumber(findings->nonspecificity) + " (0 is all sure)"};
    if (findings->rand)
        lines << "Credal Rand index " + formatNumber(findings->rand->conflict) + " (1 fits the classes)";
    lines << capitalised(text(findClusterMethod(findings->settings.method).objective)) + ' ' +
                 QString::number(findings->clustering.objective, 'g', 4) + " after " +
                 counted(findings->clustering.iterations, "iteration");
    figures_->setText(lines.join('\n'));
}

void ClusterInspector::displaySelection() {
    const auto& findings = state_.findings();
    const auto row = state_.current();
    const auto probe = state_.probe();
    const bool isShown = findings && (row || probe);
    for (QWidget* part : std::initializer_list<QWidget*>{headline_, origin_, bars_, partitions_})
        part->setVisible(isShown);
    picture_->setVisible(isShown && row && !findings->collection->images.empty());
    update();
    if (!isShown) return;

    const Collection& collection = *findings->collection;
    const CredalPartition& all = findings->partition();
    const CredalPartition one = row ? CredalPartition{all.clusterCount, all.sets, all.masses.select(Rows{*row})}
                                    : findings->placedAt(asRow(probe.value()));
    const ClassSet set = roughSet(one, 0, state_.rule());
    const auto nameOf = [count = all.clusterCount](std::span<const int> clusters) {
        return text(nameOfClusters(ClassSet(clusters), count));
    };
    headline_->setText(
        set.empty()
            ? "An outlier"
            : (set.size() == 1 || (std::ssize(set) == all.clusterCount && set.size() > 2) ? "In " : "In cluster ") +
                  nameOf(set.classes()));
    if (row) {
        const std::string label = state_.labelOf(*row);
        origin_->setText("Sample " + breakable(text(collection.ids[*row])) +
                         (label.empty() ? "" : "\nKnown class: " + text(label)));
    } else {
        origin_->setText("A new point at " + formatNumber(probe->x, 2) + ", " + formatNumber(probe->y, 2));
    }
    // A pair of clusters is drawn in both their colours, like its marker.
    const auto coloursOf = [](std::span<const int> clusters) { return std::vector(clusters.begin(), clusters.end()); };
    bars_->display({.classes = {findings, &findings->clusterNames},
                    .nameOf = nameOf,
                    .coloursOf = coloursOf,
                    .colourCount = std::max(3, all.clusterCount),
                    .click = "Click to map this mass."},
                   condensed(explainMasses(one.beliefs(), 0, set, kUnlabelled), kMostBars));
    partitions_->setText(QString("Hard: cluster %1\nFuzzy: %2\nPossibilistic: %3")
                             .arg(one.hard(0) + 1)
                             .arg(largestOf(one.fuzzy(0)), largestOf(one.support(0).plausibility)));
}

}  // namespace beliefscope::ui
