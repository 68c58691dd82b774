#pragma once

#include "ui/map/map_frame.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// Axes over a plane that pan and zoom, by mouse or keys. Until the user moves them they follow their home view.
class PlanePlot : public Plot {
    Q_OBJECT

public:
    /// With `isRound`, a unit is as long up as across.
    void setHome(const Bounds& home, bool isRound);
    /// Starts from home, magnified about `centre` or about its own.
    void frameView(double zoom = 1, std::optional<Point> centre = {});
    /// As if the user had moved it there, but with no `moved`.
    void moveTo(const Bounds& bounds);

    Bounds view() const;
    bool isMoved() const { return isMoved_; }
    /// How many times smaller than home the view is.
    double magnification() const { return home_.width() / view().width(); }
    MapFrame frame() const;

signals:
    /// By the user.
    void moved(const beliefscope::Bounds& view);
    /// By anyone.
    void viewChanged();

protected:
    PlanePlot();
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
