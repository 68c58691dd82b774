#include "ui/map/map_figure.h"

#include <QLabel>

#include "ui/plots/figure_file.h"
#include "ui/plots/key_strip.h"

namespace beliefscope::ui {

MapFigure::MapFigure(const std::array<QString, 2>& names, Background& background)
    : plots_{new MapPlot(names[0], background), new MapPlot(names[1], background)}, key_(new KeyStrip) {
    setRole(this, "pane");
    markAsFigure(*this);
    setFocusProxy(plots_[0]);
    caption_->setAlignment(Qt::AlignHCenter);
    QHBoxLayout* pair = row({}, 4);
    for (std::size_t index = 0; index < 2; ++index) {
        titles_.at(index)->setAlignment(Qt::AlignHCenter);
        QVBoxLayout* pane = column(panes_.at(index), 0, 0, {titles_.at(index)});
        pane->addWidget(plots_.at(index), 1);
        panes_.at(index)->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        pair->addWidget(panes_.at(index), 1);
    }
    QVBoxLayout* layout = column(this, 6, 2);
    layout->addLayout(pair, 1);
    addAll(layout, {key_, caption_});
    setTitles({}, {});
    setCaption({});
}

void MapFigure::setTitles(const QString& first, const QString& second) {
    titles_[0]->setText(first);
    titles_[1]->setText(second);
    titles_[0]->setVisible(!second.isEmpty());
    panes_[1]->setVisible(!second.isEmpty());
}

void MapFigure::setKey(Legend key) {
    key_->display(std::move(key));
}

void MapFigure::setCaption(const QString& caption) {
    caption_->setText(caption);
    caption_->setVisible(!caption.isEmpty());
}

}  // namespace beliefscope::ui
