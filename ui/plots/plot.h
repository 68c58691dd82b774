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

    /// Adds a painting function to a layer. It is clipped to `area`, or to the whole plot if that is null.
    void addPainting(const QString& layerName, QCPAxisRect* area, std::function<void(QPainter&)> painting);
    void setKey(Legend key);
    /// Returns true during `paintFigure`, so that mouse hints can be left out of an exported figure.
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
