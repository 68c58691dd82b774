#pragma once

#include <qcustomplot.h>

#include "ui/plots/legend.h"

namespace beliefscope::ui {

/// A QCustomPlot in the theme's colours, with a legend beneath it and layers that are painted by functions.
class Plot : public QCustomPlot {
    Q_OBJECT

public:
    /// Paints `figure`, which is a plot or holds plots, at its size on screen. Lines and text stay vectors on a vector
    /// device.
    static void paintFigure(QWidget& figure, QPaintDevice& device);

protected:
    Plot();

    /// Clipped to `area`, or to the whole plot where that is null.
    void addPainting(const QString& layerName, QCPAxisRect* area, std::function<void(QPainter&)> painting);
    void setKey(Legend key);
    /// True within `paintFigure`, where hints for the mouse are out of place.
    bool isFigure() const { return isFigure_; }
    /// Applies the theme, and queues a replot.
    virtual void restyle();

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void makeRoomForKey();

    Legend key_;
    bool isFigure_ = false;
};

}  // namespace beliefscope::ui
