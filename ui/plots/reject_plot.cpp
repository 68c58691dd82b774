#include "ui/plots/reject_plot.h"

#include "ui/plots/figure_file.h"
#include "ui/style/marks.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kTitleHeight = 46;
/// Past this share a handful of samples is left, whose noise should not set the scale.
constexpr double kLastShareForScale = 0.9;
constexpr double kFinestStep = 0.001;

QPen oraclePen() {
    return {theme().anything, 1.2};
}

void fillGraph(QCPGraph& graph, const RejectCurve& curve, SetScore score, std::optional<QCPRange>& scale) {
    for (const RejectPoint& point : curve.points(kFinestStep)) {
        const auto value = point.kept.*score;
        if (!value) continue;
        graph.addData(100 * point.share, *value);
        if (!scale) scale = QCPRange(*value, *value);
        if (point.share <= kLastShareForScale) scale->expand(*value);
    }
    // The last samples may be tied, and cannot leave one by one: the score then stays as it is.
    if (graph.dataCount() > 0) graph.addData(100, graph.dataMainValue(graph.dataCount() - 1));
}

}  // namespace

RejectPlot::RejectPlot()
    : panels_{{{"Accuracy (ADA)", &SetScores::ada},
               {"Utility (u65)", &SetScores::u65},
               {"Mean set size", &SetScores::meanSize}}} {
    markAsFigure(*this);
    setMinimumHeight(240);
    setObjectName("rejectPlot");
    setAccessibleName("Reject curves");
    setCursor(Qt::SizeHorCursor);
    plotLayout()->clear();
    plotLayout()->setColumnSpacing(0);
    for (Panel& panel : panels_) setUpPanel(panel);
    RejectPlot::restyle();
}

void RejectPlot::setUpPanel(Panel& panel) {
    panel.area = new QCPAxisRect(this);
    plotLayout()->addElement(0, static_cast<int>(&panel - panels_.data()), panel.area);
    panel.area->setMinimumMargins({38, kTitleHeight, 16, 0});
    for (QCPAxis* axis : panel.area->axes()) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
    }
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const int share : {0, 25, 50, 75, 100}) ticker->addTick(share, QString::number(share) + '%');
    panel.across()->setTicker(ticker);
    panel.across()->setRange(0, 100);
    panel.across()->setLabel("rejected");
    panel.up()->ticker()->setTickStepStrategy(QCPAxisTicker::tssReadability);
    addPainting("overlay", nullptr, [this, &panel](QPainter& painter) {
        paintTitle(painter, panel);
        paintThreshold(painter, panel);
    });
}

void RejectPlot::display(std::shared_ptr<const Analysis> current, Analyses others) {
    current_ = std::move(current);
    others_ = std::move(others);
    restyle();
}

void RejectPlot::setShare(double share) {
    share_ = share;
    if (isVisible()) layer("overlay")->replot();
}

void RejectPlot::restyle() {
    clearGraphs();
    Legend key;
    if (current_) {
        for (const Panel& panel : panels_) addCurves(panel);
        key.addLine(text(current_->method().title), methodPen(current_->method(), true));
        if (!current_->evaluation.oracle.empty()) key.addLine("its best possible", oraclePen());
        for (const auto& other : others_) key.addLine(text(other->method().title), methodPen(other->method(), false));
    }
    setKey(std::move(key));
    Plot::restyle();
}

void RejectPlot::addCurves(const Panel& panel) {
    std::optional<QCPRange> scale;
    const auto add = [&](const RejectCurve& curve, const QPen& pen) {
        QCPGraph* graph = addGraph(panel.across(), panel.up());
        graph->setPen(pen);
        graph->setAdaptiveSampling(false);
        fillGraph(*graph, curve, panel.score, scale);
    };
    if (panel.score != &SetScores::meanSize) add(current_->evaluation.oracle, oraclePen());
    for (const auto& other : others_) add(other->evaluation.curve, methodPen(other->method(), false));
    add(current_->evaluation.curve, methodPen(current_->method(), true));

    const QCPRange range = scale.value_or(QCPRange(0, 1));
    const double margin = std::max(0.04 * range.size(), 0.005);
    panel.up()->setRange(range.lower - margin, range.upper + margin);
}

void RejectPlot::paintTitle(QPainter& painter, const Panel& panel) const {
    const QRectF line(panel.area->left(), panel.area->top() - kTitleHeight + 6, panel.area->width() + 12, 18);
    const auto value = current_ ? current_->evaluation.curve.at(share_).kept.*panel.score : std::nullopt;
    paintText(painter, line, panel.title + (value ? "  " + formatNumber(value) : ""), fontOfSize(13, QFont::DemiBold),
              theme().text);
    if (!current_ || current_->evaluation.scores.*panel.score) return;
    const bool hasData = current_->evaluation.scores.meanSize.has_value();
    paintTag(painter, panel.area->center(), hasData ? "needs labels" : "no data yet", fontOfSize(12), theme().muted,
             theme().panel);
}

void RejectPlot::paintThreshold(QPainter& painter, const Panel& panel) const {
    if (!current_ || !(current_->evaluation.scores.*panel.score)) return;
    const QRectF area = panel.area->rect();
    const double x = panel.across()->coordToPixel(100 * share_);
    QColor shade = theme().accent;
    shade.setAlphaF(0.08F);
    painter.fillRect(QRectF(area.topLeft(), QPointF(x, area.bottom())), shade);
    painter.setPen(QPen(theme().accent, 1.5));
    painter.drawLine(QLineF(x, area.top() - 4, x, area.bottom()));

    const RejectPoint point = current_->evaluation.curve.at(share_);
    const auto value = point.kept.*panel.score;
    const QString handle = QString(isFigure() ? "%1" : "◂ %1 ▸").arg(percent(share_));
    const QFont font = fontOfSize(11, QFont::DemiBold);
    const double rightmost = panel.area->outerRect().right() - tagArea({}, handle, font).width() / 2;
    paintTag(painter, {std::min(x, rightmost), area.top() - 11}, handle, font, Qt::white, theme().accentFill);
    if (!value || !panel.up()->range().contains(*value)) return;
    painter.setPen(QPen(theme().panel, 1.5));
    painter.setBrush(methodPen(current_->method(), true).color());
    painter.drawEllipse(QPointF(panel.across()->coordToPixel(100 * point.share), panel.up()->coordToPixel(*value)), 5,
                        5);
}

void RejectPlot::requestShare(double share) {
    emit shareDragged(std::clamp(std::round(share * 200) / 200, 0.0, kLargestShare));
}

void RejectPlot::mousePressEvent(QMouseEvent* event) {
    for (const Panel& panel : panels_) {
        if (event->button() == Qt::LeftButton && panel.area->outerRect().contains(event->pos())) dragged_ = &panel;
    }
    mouseMoveEvent(event);
}

void RejectPlot::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_ != nullptr) requestShare(dragged_->across()->pixelToCoord(event->position().x()) / 100);
}

void RejectPlot::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return Plot::keyPressEvent(event);
    requestShare(share_ + (event->key() == Qt::Key_Left ? -0.01 : 0.01));
}

}  // namespace beliefscope::ui
