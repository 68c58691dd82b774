#include "core/base/named.h"
#include "core/workbench/chart_makers.h"

namespace beliefscope {

ChartAxis ChartAxis::categorical(std::string title, std::vector<std::string> names) {
    const auto count = static_cast<double>(names.size());
    return {std::move(title), -0.5, count - 0.5, false, std::move(names)};
}

Rows ChartInput::outOfDomainRows() const {
    return outOfDomain ? current.evaluation.outOfDomain.at(*outOfDomain).rows : current.evaluation.outOfDomainRows();
}

Rows ChartInput::labelledRows() const {
    Rows rows = current.evaluation.rows;
    std::erase_if(rows, [&](std::size_t row) { return current.study->label(row) < 0; });
    return rows;
}

const std::vector<ChartKind>& chartCatalogue() {
    static const std::vector<ChartKind> charts{
        {"escapes", "Escapes against review",
         "The share of defects that pass, as more good parts are sent to review. Lower is better.", escapeChart, false,
         false, false, true},
        {"pass-matrix", "Passed, by class", "How many of each true class pass, and how many go to review.",
         passMatrixChart, false, true},
        {"risk", "Risk against coverage",
         "The share of accepted answers that lack the true class, as more are accepted. Lower is better.", riskChart,
         true},
        {"roc", "ROC curve",
         "Out-of-domain samples caught against ordinary ones flagged, as the threshold on novelty falls. Higher is "
         "better.",
         rocChart, true, true},
        {"precision", "Precision and recall",
         "The share of flagged samples that are out-of-domain, as more of those are caught. It depends on how many "
         "there are.",
         precisionChart, true, true},
        {"scores", "Score histograms",
         "How strange the method finds each kind of sample. The less they overlap, the better.", histogramChart, false,
         true},
        {"entropy", "Entropy CDF",
         "The share of samples whose probabilities are at most so spread out. An out-of-domain set's curve should stay "
         "low.",
         entropyChart, false, true},
        {"reliability", "Reliability diagram",
         "How often the best class is right at each confidence. Below the diagonal, the method is too confident.",
         reliabilityChart},
        {"sizes", "Set sizes", "How many classes the answers have.", sizeChart, false, true},
        {"class-coverage", "Coverage per class", "The share of each class whose answer holds it, the worst first.",
         classCoverageChart},
        {"confusion", "Confusion matrix",
         "What each true class was answered with: single classes, the commonest sets, and unknown. Samples that pass "
         "or are rejected have columns of their own.",
         confusionChart, false, true},
        {"sweep-alpha", "Sweep over α", "Calibrated belief, as it is allowed more false alarms.", falseAlarmSweep,
         false, true, true},
        {"sweep-q", "Sweep over q", "PCBS, as its bells get narrower.", quantileSweep, false, true, true},
        {"sweep-c", "Sweep over C", "SLUE, as it asks for more evidence. The model is not trained again.",
         priorWeightSweep, false, true, true},
        {"sweep-attack", "Sweep over the attack's ε",
         "Up to 200 images of the data, as each pixel is moved further the way that fools the model most (FGSM).",
         attackSweep, false, false, true}};
    return charts;
}

const ChartKind& findChart(std::string_view name) {
    return findNamed(chartCatalogue(), name, "plot");
}

}  // namespace beliefscope
