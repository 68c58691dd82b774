#include "ui/cluster/shepard_plot.h"

#include "ui/plots/figure_file.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

ShepardPlot::ShepardPlot() {
    setObjectName("shepardPlot");
    setAccessibleName("Shepard plot");
    setToolTip(
        tooltip("Each dot is a pair of samples. The nearer the dots lie to the diagonal, the better the masses reflect "
                "the distances. EVCLUS and NN-EVCLUS aim for just that; the other methods do not.",
                "φ = 1 − exp(−ln 20 · D²/d₀²);  κ = Σ mᵢ(A) mⱼ(B) over A ∩ B = ∅"));
    markAsFigure(*this);
    xAxis->setLabel("how unlike the two are (φ)");
    yAxis->setLabel("conflict between their masses (κ)");
    for (QCPAxis* axis : {xAxis, yAxis}) axis->setRange(-0.02, 1.02);
    addPainting("main", axisRect(), [this](QPainter& painter) {
        const auto pixelOf = [this](double x, double y) {
            return QPointF(xAxis->coordToPixel(x), yAxis->coordToPixel(y));
        };
        QColor ink = theme().accent;
        ink.setAlphaF(pairs_.size() > 500 ? 0.3F : 0.8F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        for (const ShepardPoint& pair : pairs_)
            painter.drawEllipse(pixelOf(pair.dissimilarity, pair.conflict), 2.4, 2.4);
        painter.setPen(QPen(theme().text, 1.2, Qt::DashLine));
        painter.drawLine(pixelOf(0, 0), pixelOf(1, 1));
    });
    ShepardPlot::restyle();
}

void ShepardPlot::display(std::vector<ShepardPoint> pairs) {
    pairs_ = std::move(pairs);
    replot(rpQueuedReplot);
}

void ShepardPlot::restyle() {
    Legend key;
    key.addLine("a perfect fit; each dot is a pair of samples", QPen(theme().text, 1.2, Qt::DashLine));
    setKey(std::move(key));
    Plot::restyle();
}

}  // namespace beliefscope::ui
