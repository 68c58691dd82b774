#pragma once

#include "ui/map/map_frame.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// A plot of a plane that can be panned and zoomed by mouse or keyboard. It shows its home view until the user moves
/// it.
class PlanePlot : public Plot {
    Q_OBJECT

public:
    /// Sets the home view. With `hasEqualAxes`, both axes have the same scale.
    void setHome(const Bounds& home, bool hasEqualAxes);
    /// Returns to the home view, magnified by `zoom`. It is centred on `centre` if that is given.
    void frameView(double zoom = 1, std::optional<Point> centre = {});
    /// Moves the view as if the user had done so, but does not emit `moved`.
    void moveTo(const Bounds& bounds);

    Bounds view() const;
    bool isMoved() const { return isMoved_; }
    /// Returns the zoom factor relative to the home view.
    double magnification() const { return home_.width() / view().width(); }
    MapFrame frame() const;

signals:
    /// Emitted when the user pans or zooms.
    void moved(const beliefscope::Bounds& view);
    /// Emitted whenever the view changes, whether by the user or by code.
    void viewChanged();

protected:
    PlanePlot();
    /// Without its axes, the plane fills the widget.
    void setAxesShown(bool areShown);
    void restyle() override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showView(const Bounds& bounds);
    void showHome();
    void followUser();
    Bounds rounded(const Bounds& bounds) const;

    Bounds home_{{0, 0}, {1, 1}};
    bool isRound_ = false;
    double zoom_ = 1;
    std::optional<Point> centre_;
    bool isMoved_ = false;
    bool isShowing_ = false;
    Bounds shown_ = home_;
};

}  // namespace beliefscope::ui
