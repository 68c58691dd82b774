#include "ui/train/train_dialog.h"

#include "core/study/options.h"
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

Chart resultsByClassOf(const TrainingReport& report) {
    Chart chart{ChartAxis::categorical({}, report.classes), {"right", 0, 1}};
    ChartSeries bars{report.testSamples > 0 ? "test samples" : "validation samples", ChartSeries::Shape::Bars};
    for (std::size_t k = 0; k < report.byClass.size(); ++k) {
        const Count& right = report.byClass[k];
        const auto place = static_cast<double>(k);
        bars.points.push_back({place, right.share()});
        const QString result = count(right.events) + " of " + count(right.trials);
        chart.spots.push_back({{{place - 0.4, 0}, {place + 0.4, 1}}, report.classes[k] + ": " + result.toStdString()});
        if (report.classes.size() <= 8) chart.across.names[k] += " (" + count(right.trials).toStdString() + ')';
    }
    chart.series = {bars};
    return chart;
}

ChartPlot* makePlot(const QString& name) {
    auto* plot = named(new ChartPlot, name);
    plot->setMinimumSize(260, 150);
    return plot;
}

}  // namespace

TrainDialog::TrainDialog(QWidget* parent)
    : JobDialog(parent, "train", "Train a model"),
      loss_(makePlot("trainLossPlot")),
      accuracy_(makePlot("trainAccuracyPlot")),
      baseRates_(makePlot("trainBaseRatePlot")),
      byClass_(makePlot("trainClassPlot")) {
    message_->setMinimumHeight(54);
    progress_->setFixedWidth(160);
    form_->setFixedWidth(560);
    auto* plots = new QGridLayout(new QWidget);
    plots->setContentsMargins(0, 0, 0, 0);
    plots->addWidget(loss_, 0, 0);
    plots->addWidget(accuracy_, 0, 1);
    plots->addWidget(baseRates_, 1, 0, 1, 2);
    plots->addWidget(byClass_, 2, 0, 1, 2);
    side_->addWidget(scrollingPane(preview_, 400));
    side_->addWidget(plots->parentWidget());
    QHBoxLayout* body = row({}, 18);
    body->addWidget(form_, 0, Qt::AlignTop);
    body->addWidget(side_, 1);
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
    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(form_, &TrainForm::changed, &pause_, qOverload<>(&QTimer::start));
    connect(&pause_, &QTimer::timeout, this, &TrainDialog::requestPreview);
    connect(preview_, &PreviewPane::choicesChanged, this, &TrainDialog::requestPreview);
    displayCurves({});
    displayActivity();
    requestPreview();
}

TrainingRequest TrainDialog::request() const {
    TrainingRequest request = form_->request();
    request.spec.labelCorrections = preview_->choices().labelCorrections;
    return request;
}

void TrainDialog::requestPreview() try {
    side_->setCurrentIndex(0);
    const fs::path samples = form_->request().spec.data;
    if (std::exchange(preview_->choices().data, samples) != samples) forgetAnswersAbout("data", preview_->choices());
    TrainingRequest wanted = request();
    wanted.spec.device = kCpu;
    preview_->request([wanted](const Job& job) { return previewTraining(wanted, job); });
} catch (const UsageError& error) {
    preview_->showHint(capitalised(error.what()) + '.');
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
    byClass_->setVisible(!report.byClass.empty());
    if (!report.byClass.empty()) byClass_->display(resultsByClassOf(report));
    say(isEmpty ? QString() : text(describeEpoch(report)), "");
}

void TrainDialog::accept() try {
    const TrainingRequest wanted = request();
    if (wanted.out.empty()) throw UsageError("say where to save the model");
    if (mayWrite(wanted.out, "Train")) start(wanted);
} catch (const UsageError& error) {
    say(capitalised(error.what()) + '.', "alarm");
}

void TrainDialog::start(const TrainingRequest& request) {
    trained_ = {};
    pause_.stop();
    side_->setCurrentIndex(1);
    displayCurves({});
    lane_.replace([this, request](const Job& job, const JobLane::Post& post) {
        const auto show = [&](const TrainingReport& report) { post([this, report] { displayCurves(report); }); };
        return [this, request, report = trainModel(request, job, show)] { finish(request, report); };
    });
}

void TrainDialog::finish(const TrainingRequest& request, const TrainingReport& report) {
    displayCurves(report);
    trained_.spec = report.study;
    if (request.options.loss == Loss::Ds) trained_.settings.rule = "owa";
    if (givesEvidence(request.options.loss) || request.options.loss == Loss::Ds)
        trained_.settings.method = wordFor(request.options.loss);
    warnedOf_.clear();
    QStringList lines{text(describeResult(report)) + " Saved as " + text(request.out.string()) + '.'};
    if (report.byClass.empty()) lines << "It opens on the data that it was trained on, which flatters it.";
    if (!report.skipped.empty())
        lines << counted(report.skipped.size(), "sample") + " skipped, such as " + text(report.skipped.front().reason);
    say((lines + texts(report.warnings).mid(0, 3)).join('\n'), "");
    displayActivity();
}

}  // namespace beliefscope::ui
