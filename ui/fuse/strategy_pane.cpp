#include "ui/fuse/strategy_pane.h"

#include "ui/plots/figure_file.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/row_chart.h"

namespace beliefscope::ui {

class StrategyChart : public RowChart {
public:
    StrategyChart() : RowChart(20) {
        named(this, "strategies", "Accuracy of each strategy");
        markAsFigure(*this);
    }

    void display(std::vector<StrategyScore> scores) {
        scores_ = std::move(scores);
        setRowCount(static_cast<int>(scores_.size()), 20);
        setVisible(!scores_.empty());
    }

private:
    bool isTuned() const { return scores_.front().fineTuned.has_value(); }

    void paintRow(QPainter& painter, const QRectF& area, int index) const override {
        const StrategyScore& score = scores_[index];
        const QFont font = fontOfSize(12, index == 0 ? QFont::DemiBold : QFont::Normal);
        const QColor ink = score.isAlone ? theme().muted : theme().text;
        paintText(painter, {4, area.top(), scaled(226) - 8.0, area.height()}, text(score.title), font, ink);
        QRectF track(scaled(226), area.center().y() - 4, area.width() - scaled(226) - scaled(isTuned() ? 124 : 60), 8);
        if (!score.accuracy)
            return paintText(painter, area.adjusted(track.left(), 0, 0, 0), "needs a labelled reference set",
                             fontOfSize(11), theme().muted);
        const QString tuned = score.fineTuned ? " → " + percent(*score.fineTuned) : "";
        paintText(painter, area.adjusted(track.right() + 10, 0, 0, 0), percent(*score.accuracy) + tuned, font, ink);
        fillRounded(painter, track, theme().track, 2);
        fillRounded(painter, {track.topLeft(), QSizeF(track.width() * *score.accuracy, 8)},
                    score.isAlone ? theme().grip : theme().accent, 2);
        if (score.fineTuned)
            painter.fillRect(QRectF(track.left() + track.width() * *score.fineTuned - 1, track.top() - 3, 2, 14),
                             theme().text);
    }

    void paintFooter(QPainter& painter, const QRectF& area) const override {
        paintText(painter, area.adjusted(4, 0, 0, 0),
                  isTuned() ? "Accuracy on the labelled data; the tick and the second figure are after fine-tuning."
                            : "Accuracy on the labelled data.",
                  fontOfSize(11), theme().muted);
    }

    QString rowTooltip(int index) const override { return tooltip(text(scores_[index].description)); }

    std::vector<StrategyScore> scores_;
};

StrategyPane::StrategyPane(FuseState& state) : state_(state), chart_(new StrategyChart) {
    setHelp(fineTune_,
            "Also trains the models' last layers together through the fusion, on the labelled reference set. Your "
            "files are not changed.");
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({compare_, fineTune_, nullptr}, 12));
    layout->addWidget(chart_);
    onClick(compare_, this, [this] { state_.compare(fineTune_->isChecked()); });
    connect(&state, &FuseState::scoresChanged, this, &StrategyPane::display);
    display();
}

void StrategyPane::display() {
    compare_->setEnabled(state_.fusion() != nullptr);
    chart_->display(state_.scores());
}

}  // namespace beliefscope::ui
