#include "ui/teach/working_sheet.h"

#include "ui/plots/figure_file.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/teach/working_charts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

WorkedStep headingOfLogits(const WorkedExample& working) {
    const auto inWords = [](Point point) {
        return QString("(%1, %2)").arg(formatNumber(point.x, 2), formatNumber(point.y, 2));
    };
    return {"The network's scores (logits)",
            QString("input %1 → features %2").arg(inWords(working.point), inWords(working.features)).toStdString()};
}

}  // namespace

WorkingSheet::WorkingSheet(const Playground& playground) : playground_(playground) {
    setRole(named(this, "working"), "pane");
    markAsFigure(*this);
    logits_ = makeChart("logits", [](QPainter& painter, const QRectF& area, const WorkedExample& working,
                                     const Study& study) { paintLogits(painter, area, working, study.classes()); });
    bells_ =
        makeChart("bells", [this](QPainter& painter, const QRectF& area, const WorkedExample& working, const Study&) {
            paintBells(painter, area, working, playground_.snapshot().bells);
        });
    staircase_ = makeChart("staircase", paintStaircase);
    QVBoxLayout* layout = column(this, 0, 2);
    layout->setContentsMargins(14, 0, 14, 12);
    addAll(layout, {decision_, logits_, beforeBells_, bells_, ofMethod_, staircase_, masses_, nullptr});
    connect(&playground, &Playground::workingChanged, this, &WorkingSheet::display);
    display();
}

QWidget* WorkingSheet::makeChart(const QString& name, Chart chart) {
    auto* drawing = new Drawing([this, chart = std::move(chart)](QPainter& painter, const QRectF& area) {
        painter.fillRect(area, theme().panel);
        if (const auto& working = playground_.working())
            chart(painter, area.adjusted(1, 1, -1, -1), *working, *playground_.snapshot().maps[0]->analysis->study);
    });
    drawing->setObjectName(name);
    markAsFigure(*drawing);
    return drawing;
}

void WorkingSheet::display() {
    const std::optional<WorkedExample>& working = playground_.working();
    for (QWidget* part : {logits_, static_cast<QWidget*>(ofMethod_), static_cast<QWidget*>(masses_)})
        part->setVisible(working.has_value());
    for (QWidget* part : {static_cast<QWidget*>(beforeBells_), bells_})
        part->setVisible(working && !working->heights.empty());
    staircase_->setVisible(working && !working->staircase.empty());
    if (!working)
        return decision_->display({{"No points yet", "The sums for the probe appear here once there are two."}});

    const auto classCount = static_cast<int>(working->logits.size());
    logits_->setFixedHeight(scaled(17) * classCount + 2);
    bells_->setFixedHeight(scaled(16 + classCount * std::clamp(280 / classCount, 26, 38)));
    staircase_->setFixedHeight(scaled(150));
    decision_->display({{"At the probe: " + working->explanation.headline}, headingOfLogits(*working)});
    beforeBells_->display(
        {{"Where each class has its logits", "A bell covers the training points' histogram. The dot is the probe."}});
    std::vector<WorkedStep> steps = working->ofMethod;
    if (!working->staircase.empty()) steps.push_back({"The possibilities, highest first"});
    ofMethod_->display(steps);
    masses_->display(working->staircase.empty() ? std::vector{working->decision}
                                                : std::vector{working->masses, working->decision});
    update();
}

}  // namespace beliefscope::ui
