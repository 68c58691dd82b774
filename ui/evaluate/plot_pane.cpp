#include "ui/evaluate/plot_pane.h"

#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

constexpr const char* kWorkingItOut = "Working it out…";

QString outcomeOf(const Analysis& analysis, double share) {
    const Study& study = *analysis.study;
    const Evaluation& evaluation = analysis.evaluation;
    const RejectPoint point = evaluation.curve.at(share);
    if (share == 0) return "Drag the threshold across a plot to reject the most uncertain " + samplesNoun(study) + ".";
    if (point.rejected == 0)
        return "Nothing is rejected yet: equally uncertain samples leave together, and too few are asked for.";
    QString outcome = QString("Rejecting the %1 most uncertain (%2)").arg(count(point.rejected), percent(point.share));
    outcome += point.kept.ada ? QString(" takes ADA from %1 to %2.")
                                    .arg(formatNumber(evaluation.scores.ada), formatNumber(point.kept.ada))
                              : QString(" leaves a mean set size of %1.").arg(formatNumber(point.kept.meanSize, 2));
    if (const auto caught = rejectedShare(analysis.decisions, evaluation.outOfDomainRows(), point))
        outcome += QString(" It also rejects %1 of the out-of-domain %2.").arg(percent(*caught, 0), samplesNoun(study));
    return outcome;
}

}  // namespace

PlotPane::PlotPane(Workspace& workspace, const ComparisonFeed& feed) : workspace_(workspace), feed_(feed) {
    outcome_->setMinimumHeight(36);
    chart_->hide();
    passMatrix_->hide();
    fillChoices();
    QHBoxLayout* outcomeRow = row({outcome_, showRejected_});
    outcomeRow->setStretch(0, 1);
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({kind_, outOfDomain_, methods_, nullptr}));
    layout->addWidget(reject_, 1);
    QHBoxLayout* charts = row({chart_, passMatrix_});
    charts->setStretch(0, 3);
    charts->setStretch(1, 2);
    layout->addLayout(charts, 1);
    layout->addLayout(outcomeRow);

    connect(&feed, &ComparisonFeed::changed, this, &PlotPane::display);
    for (QComboBox* box : {kind_, outOfDomain_}) connect(box, &QComboBox::activated, this, &PlotPane::display);
    connect(&workspace.session, &Session::rejectChanged, this, [this] {
        if (kind() == nullptr) return displayThreshold();
        if (isVisible() && !kind()->isSweep) requestChart();
    });
    connect(&workspace.session, &Session::stopped, this, [this] {
        if (chart_->chart().whyEmpty != kWorkingItOut || workspace_.session.lane(ViewLane::Chart).isBusy()) return;
        asked_ = {};
        chart_->display({.whyEmpty = "The plot was stopped. Choose it again to draw it."});
    });
    connect(reject_, &RejectPlot::shareDragged, this, &PlotPane::dragThreshold);
    for (ChartPlot* plot : {chart_, passMatrix_}) connect(plot, &ChartPlot::picked, this, &PlotPane::follow);
    connect(chart_, &ChartPlot::markerMoved, this, &PlotPane::dragPassThreshold);
    connect(&workspace.session, &Session::analysisChanged, this, &PlotPane::followAnalysis);
    onClick(showRejected_, this, [this] {
        workspace_.selection.leadTo({.group = Group::Rejected, .classIndex = workspace_.selection.filter().classIndex});
    });
}

void PlotPane::fillChoices() {
    kind_->addItem("Reject curves", "");
    for (const ChartKind& chart : chartCatalogue()) {
        kind_->addItem(text(chart.title), text(chart.name));
        kind_->setItemData(kind_->count() - 1, tooltip(text(chart.help)), Qt::ToolTipRole);
    }
    kind_->setMaxVisibleItems(kind_->count());
    kind_->setMinimumWidth(210);
    outOfDomain_->setMinimumWidth(200);
    methods_->setMenu(new QMenu(this));
    methods_->menu()->setToolTipsVisible(true);
    for (const Method& method : methodCatalogue()) {
        QAction* action = drawn_[&method] = methods_->menu()->addAction(text(method.title), this, &PlotPane::display);
        action->setObjectName("curve " + text(method.name));
        action->setToolTip(helpOf(method));
        action->setCheckable(true);
        action->setChecked(isDrawnByDefault(method));
    }
}

const ChartKind* PlotPane::kind() const {
    return kind_->currentIndex() > 0 ? &findChart(chosenName(*kind_)) : nullptr;
}

void PlotPane::choose(const std::string& chart) {
    chooseName(*kind_, chart);
    display();
}

QWidget& PlotPane::figure() const {
    return kind() != nullptr ? static_cast<QWidget&>(*chart_) : *reject_;
}

Analyses PlotPane::others() const {
    Analyses others = feed_.analyses();
    std::erase_if(others, [&](const auto& other) {
        return other == feed_.current() || !drawn_.at(&other->method())->isChecked();
    });
    return others;
}

void PlotPane::display() {
    reject_->setVisible(kind() == nullptr);
    chart_->setVisible(kind() != nullptr);
    const bool movesThreshold =
        kind() != nullptr && kind()->movesPassThreshold && feed_.current() && feed_.current()->pass;
    chart_->setMarkerMovable(movesThreshold);
    passMatrix_->setVisible(movesThreshold && feed_.current()->evaluation.labelled > 0);
    if (!feed_.current()) {
        asked_ = {};
        chart_->display({});
        return reject_->display(nullptr, {});
    }
    for (const auto& [method, action] : drawn_) {
        action->setVisible(std::ranges::any_of(
            feed_.analyses(), [wanted = method](const auto& one) { return &one->method() == wanted; }));
        action->setEnabled(method != &feed_.current()->method());
    }
    const auto& sets = feed_.current()->evaluation.outOfDomain;
    const int chosen = outOfDomain_->currentIndex();
    outOfDomain_->clear();
    outOfDomain_->addItem("All out-of-domain sets");
    for (const OutOfDomainResult& set : sets) outOfDomain_->addItem("Out-of-domain: " + text(set.name));
    outOfDomain_->setCurrentIndex(chosen > 0 && chosen < outOfDomain_->count() ? chosen : 0);
    outOfDomain_->setVisible(kind() != nullptr && kind()->usesOutOfDomain && sets.size() > 1);
    methods_->setVisible(kind() == nullptr || kind()->compares);
    showRejected_->hide();
    if (kind() != nullptr) return requestChart();
    asked_ = {};
    reject_->display(feed_.current(), others());
    displayThreshold();
}

void PlotPane::requestChart() {
    const ChartKind* chart = kind();
    if (!feed_.current()) return;
    const QString noun = samplesNoun(*feed_.current()->study);
    outcome_->setText(text(chart->help) + (chart->movesPassThreshold ? " Drag across the curve to move the threshold."
                                           : chart->isSweep ? " Click a value to use it and see its " + noun + '.'
                                                            : " Click a part to see its " + noun + '.'));
    const decltype(asked_) wanted{chart, feed_.current(), outOfDomain_->currentIndex(), shownShare()};
    const auto before = std::exchange(asked_, wanted);
    if (before == wanted && !chart->compares) return;
    if (std::get<0>(before) != chart || chart->isSweep) chart_->display({.whyEmpty = kWorkingItOut});
    const OutOfDomainSet set =
        outOfDomain_->currentIndex() > 0 ? OutOfDomainSet(outOfDomain_->currentIndex() - 1) : std::nullopt;
    workspace_.session.schedule(
        workspace_.session.lane(ViewLane::Chart), [this, chart, current = feed_.current(), beside = others(), set,
                                                   share = shownShare()](const Job& job, const JobLane::Post&) {
            const ChartInput input{*current, beside, set, share};
            return [this, made = chart->make(input, job),
                    matrix = chart->movesPassThreshold ? findChart("pass-matrix").make(input, job) : Chart()] {
                chart_->display(made);
                if (!passMatrix_->isHidden()) passMatrix_->display(matrix);
            };
        });
}

double PlotPane::shownShare() const {
    const Analysis& source = *feed_.source();
    const double asked = workspace_.session.rejectShare();
    if (!feed_.isNarrowed()) return asked > 0 ? asked : source.rejectPoint(0).share;
    const bool isAsDragged = asked > 0 && asked == shareUnderSameThreshold(*feed_.current(), draggedShare_, source);
    return isAsDragged ? draggedShare_ : shareUnderSameThreshold(source, asked, *feed_.current());
}

void PlotPane::displayThreshold() {
    if (!feed_.current()) return;
    const double share = shownShare();
    reject_->setShare(share);
    outcome_->setText(outcomeOf(*feed_.current(), share));
    showRejected_->setVisible(feed_.current()->evaluation.curve.at(share).rejected > 0);
}

/// There is one threshold for all the data, whatever the filter.
void PlotPane::dragThreshold(double share) {
    if (!feed_.current()) return;
    draggedShare_ = share;
    workspace_.session.setRejectShare(
        feed_.isNarrowed() && share > 0 ? shareUnderSameThreshold(*feed_.current(), share, *feed_.source()) : share);
    displayThreshold();
}

void PlotPane::dragPassThreshold(double reviewShare) {
    if (!feed_.current() || !feed_.current()->pass) return;
    Settings settings = workspace_.session.settings();
    settings.passThreshold = passThresholdAt(*feed_.current(), reviewShare);
    workspace_.session.setSettings(settings);
}

/// Shows the plot that says most about the analysis, unless the user has chosen another.
void PlotPane::followAnalysis() {
    const auto& analysis = workspace_.session.analysis();
    if (!analysis) return;
    const Study& study = *analysis->study;
    const bool isNewBatch = study.isComplete && study.reference() != nullptr && analysis->evaluation.labelled == 0;
    const std::string before = std::exchange(suggested_, analysis->pass ? "escapes" : isNewBatch ? "scores" : "");
    if (before != suggested_ && chosenName(*kind_) == before) choose(suggested_);
}

void PlotPane::follow(const ChartSpot& spot) {
    Session& session = workspace_.session;
    if (spot.attack) {
        StudySpec spec = session.spec();
        spec.attack = *spot.attack;
        session.reopen(spec);
    } else if (spot.settings) {
        session.setSettings(*spot.settings);
        emit workspace_.selection.galleryWanted();
    } else if (!spot.rows.empty()) {
        workspace_.selection.leadToRows(spot.rows);
    }
}

}  // namespace beliefscope::ui
