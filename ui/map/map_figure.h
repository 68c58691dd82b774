#pragma once

#include "ui/map/map_plot.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

class KeyStrip;

/// One map, or two side by side, above a legend and a caption. This is the widget that is saved as a picture.
class MapFigure : public QWidget {
public:
    /// `names` are the plots' object names.
    MapFigure(const std::array<QString, 2>& names, Background& background);

    MapPlot& plot(std::size_t index) const { return *plots_.at(index); }
    const std::array<MapPlot*, 2>& plots() const { return plots_; }
    /// Sets the titles above the two plots. If `second` is empty, only one plot is shown, without a title.
    void setTitles(const QString& first, const QString& second);
    void setKey(Legend key);
    void setCaption(const QString& caption);

private:
    std::array<MapPlot*, 2> plots_;
    std::array<QLabel*, 2> titles_{makeParagraph({}, "strong"), makeParagraph({}, "strong")};
    std::array<QWidget*, 2> panes_{new QWidget, new QWidget};
    KeyStrip* key_;
    QLabel* caption_ = named(makeParagraph({}, "note"), "caption");
};

}  // namespace beliefscope::ui
