#include "ui/train/train_dialog.h"

#include "ui/plots/chart_plot.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostBaseRates = 10;

using ValueOf = std::function<std::optional<double>(const Epoch&)>;

Chart chartOver(const TrainingReport& report, const std::string& title, bool isShare,
                const std::vector<std::pair<std::string, ValueOf>>& lines) {
    Chart chart{{"epoch", 0, 1.0 * report.epochCount, false}, {title, 1e300, 0, isShare}};
    for (const auto& [name, valueIn] : lines) {
        ChartSeries series{name, report.epochCount <= 30 ? ChartSeries::Shape::DottedLine : ChartSeries::Shape::Line};
        for (const Epoch& epoch : report.epochs) {
            const auto value = valueIn(epoch);
            if (!value) continue;
            series.points.push_back({static_cast<double>(series.points.size() + 1), *value});
            chart.up.low = std::min(chart.up.low, 0.97 * *value);
            chart.up.high = std::max(chart.up.high, 1.02 * *value + 1e-6);
        }
        if (!series.points.empty()) chart.series.push_back(std::move(series));
    }
    return chart;
}

Chart curvesOf(const TrainingReport& report, const std::string& title, double LossAndAccuracy::*figure) {
    return chartOver(report, title, figure == &LossAndAccuracy::accuracy,
                     {{"training", [figure](const Epoch& epoch) { return epoch.training.*figure; }},
                      {"unseen", [figure](const Epoch& epoch) {
                           return epoch.validation ? std::optional(*epoch.validation.*figure) : std::nullopt;
                       }}});
}

Chart baseRatesOf(const TrainingReport& report) {
    std::vector<std::pair<std::string, ValueOf>> lines;
    for (std::size_t k = 0; k < std::min(report.classes.size(), kMostBaseRates); ++k)
        lines.emplace_back(report.classes[k], [k](const Epoch& epoch) { return epoch.baseRate.at(k); });
    return chartOver(report, "base rate", true, lines);
}

ChartPlot* makePlot(const QString& name) {
    auto* plot = named(new ChartPlot, name);
    plot->setMinimumSize(260, 200);
    return plot;
}

}  // namespace

TrainDialog::TrainDialog(QWidget* parent)
    : JobDialog(parent, "train", "Train a model"),
      loss_(makePlot("trainLossPlot")),
      accuracy_(makePlot("trainAccuracyPlot")),
      baseRates_(makePlot("trainBaseRatePlot")) {
    message_->setMinimumHeight(54);
    progress_->setFixedWidth(160);
    form_->setFixedWidth(500);
    auto* plots = new QGridLayout;
    plots->addWidget(loss_, 0, 0);
    plots->addWidget(accuracy_, 0, 1);
    plots->addWidget(baseRates_, 1, 0, 1, 2);
    QHBoxLayout* body = row({}, 18);
    body->addWidget(form_, 0, Qt::AlignTop);
    body->addLayout(plots, 1);
    QVBoxLayout* layout = column(this, 20, 10);
    layout->addLayout(body, 1);
    layout->addWidget(message_);
    layout->addLayout(row({progress_, stage_, nullptr, cancel_, open_, start_}));
    start_->setDefault(true);
    resize(1140, 560);

    onClick(cancel_, this, &TrainDialog::reject);
    onClick(start_, this, &TrainDialog::accept);
    onClick(open_, this, [this] {
        QDialog::accept();
        emit projectWanted(trained_);
    });
    connect(&lane_, &JobLane::activityChanged, this, &TrainDialog::displayActivity);
    connect(&lane_, &JobLane::failed, this, [this](const QString& cause) { say(capitalised(cause), "alarm"); });
    displayCurves({});
    displayActivity();
}

void TrainDialog::displayActivity() {
    const Progress& progress = lane_.progress();
    showProgress(*progress_, isBusy(), progress);
    stage_->setText(isBusy() ? text(progress.stage) : "");
    form_->setEnabled(!isBusy());
    start_->setEnabled(!isBusy());
    open_->setVisible(!isBusy() && !trained_.spec.model.empty());
    cancel_->setText(isBusy() ? "Cancel" : "Close");
}

void TrainDialog::displayCurves(const TrainingReport& report) {
    const bool isEmpty = report.epochs.empty();
    loss_->display(isEmpty ? Chart{.whyEmpty = "The loss appears here as the network learns."}
                           : curvesOf(report, "loss", &LossAndAccuracy::loss));
    accuracy_->display(isEmpty ? Chart{.whyEmpty = "Its accuracy appears here."}
                               : curvesOf(report, "accuracy", &LossAndAccuracy::accuracy));
    const bool hasBaseRates = !isEmpty && !report.epochs.back().baseRate.empty();
    baseRates_->setVisible(hasBaseRates);
    if (hasBaseRates) baseRates_->display(baseRatesOf(report));
    say(isEmpty ? QString() : text(describeEpoch(report)), "");
}

void TrainDialog::accept() try {
    const TrainingRequest request = form_->request();
    if (!mayWrite(request.out, "Train")) return;
    start(request);
} catch (const UsageError& error) {
    say(capitalised(error.what()) + '.', "alarm");
}

void TrainDialog::start(const TrainingRequest& request) {
    trained_ = {};
    displayCurves({});
    lane_.replace([this, request](const Job& job, const JobLane::Post& post) {
        const auto show = [&](const TrainingReport& report) { post([this, report] { displayCurves(report); }); };
        return [this, request, report = trainModel(request, job, show)] { finish(request, report); };
    });
}

void TrainDialog::finish(const TrainingRequest& request, const TrainingReport& report) {
    const StudySpec& given = request.spec;
    const bool hasValidation = !given.reference.empty();
    trained_.spec = {.model = request.out,
                     .data = hasValidation ? given.reference : given.data,
                     .labels = hasValidation ? "" : given.labels,
                     .table = given.table,
                     .device = given.device};
    if (request.options.loss == Loss::Ds) trained_.settings.rule = "owa";
    if (givesEvidence(request.options.loss) || request.options.loss == Loss::Ds)
        trained_.settings.method = wordFor(request.options.loss);
    warnedOf_.clear();
    QStringList lines{text(describeEpoch(report)) + ". Saved as " + text(request.out.string()) + '.'};
    if (!hasValidation) lines << "It opens on the data that it was trained on, which flatters it.";
    if (!report.skipped.empty())
        lines << counted(report.skipped.size(), "sample") + " skipped, such as " + text(report.skipped.front().reason);
    say((lines + texts(report.warnings).mid(0, 3)).join('\n'), "");
    displayActivity();
}

}  // namespace beliefscope::ui
