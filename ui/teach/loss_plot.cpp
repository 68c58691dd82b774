#include "ui/teach/loss_plot.h"

#include "ui/plots/figure_file.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

LossPlot::LossPlot() {
    setObjectName("lossPlot");
    setAccessibleName("Loss curve");
    setMinimumHeight(96);
    setFocusPolicy(Qt::NoFocus);
    markAsFigure(*this);
    yAxis->setLabel("loss");
    yAxis->ticker()->setTickCount(2);
    // Under the plot, a key and an axis's name would take half of its height.
    addPainting("legend", nullptr, [this](QPainter& painter) {
        const QRectF line(axisRect()->left(), 2, axisRect()->width(), scaled(19));
        key_.paint(painter, line);
        paintText(painter, {0, axisRect()->bottom() + 7.0, axisRect()->left() - 12.0, 1.0 * scaled(14)}, "step",
                  fontOfSize(12), theme().muted, Qt::AlignRight);
    });
    setPlottingHint(QCP::phFastPolylines);
    LossPlot::restyle();
}

void LossPlot::display(const LossHistory& history) {
    const QString overfitting =
        "; training lowers it. Where it rises on the test points while it falls on the training points, the network is "
        "learning them by heart.";
    setToolTip(history.isSquaredError
                   ? tooltip("The squared error is how far the best bets are from the true classes" + overfitting,
                             "mean of ½ Σ (BetP(k) − [k is true])²")
                   : tooltip("Cross-entropy is how surprised the network is by the true classes" + overfitting,
                             "mean of −log softmax(o) at the true class"));
    QVector<QCPGraphData> training;
    QVector<QCPGraphData> test;
    QVector<QCPGraphData> centre;
    for (const StepLoss& loss : history.training) {
        const auto step = static_cast<double>(training.size());
        if (loss.centre > 0) centre << QCPGraphData(step, loss.centre);
        training << QCPGraphData(step, loss.crossEntropy);
    }
    for (const auto& [step, loss] : history.test) test << QCPGraphData(step, loss);
    training_->data()->set(training, true);
    test_->data()->set(test, true);
    centre_->data()->set(centre, true);
    xAxis->setRange(0, std::max(50.0, 1.02 * static_cast<double>(training.size())));
    yAxis->setRange(0, 1);
    yAxis->rescale();
    yAxis->setRange(0, 1.05 * yAxis->range().upper);
    showKey();
    replot(rpQueuedReplot);
}

void LossPlot::showKey() {
    key_ = {};
    key_.addLine("training points", training_->pen());
    if (test_->dataCount() > 0) key_.addLine("unseen test points", test_->pen());
    if (centre_->dataCount() > 0) key_.addLine("center term", centre_->pen());
}

void LossPlot::restyle() {
    training_->setPen(QPen(theme().text, 1.5));
    test_->setPen(QPen(theme().accent, 1.5, Qt::DashLine));
    centre_->setPen(QPen(theme().caution, 1.5));
    axisRect()->setMinimumMargins({scaled(54), scaled(20), 12, 0});
    showKey();
    Plot::restyle();
}

}  // namespace beliefscope::ui
