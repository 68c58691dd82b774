#pragma once

#include <QSlider>

#include "ui/inspect/sweep_strip.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A pane of sliders that alter the image. The inspector's bars show the altered image's beliefs, and a strip shows
/// them over the whole range of one slider.
class WhatIfPane : public QWidget {
public:
    explicit WhatIfPane(Workspace& workspace);

    /// Shows a sample. The blend slider fades toward `pinned` or, if nothing is pinned, toward the nearest image of
    /// another class.
    void display(std::shared_ptr<const Analysis> analysis, std::size_t row, std::optional<std::size_t> pinned);
    /// Forgets the sample and resets the sliders.
    void forget();

private:
    struct Views {
        Image own;
        Image other;
        std::optional<std::size_t> otherRow;
    };
    struct Sweep {
        Alterations amounts;
        Alteration swept = Alteration::Rotation;
        Passes passes;
        std::shared_ptr<const Outputs> outputs;
    };

    QLayout* makeSliders();
    void receiveViews(std::shared_ptr<const Views> views);
    void move(Alteration which);
    void reset();
    void displayAmounts();
    void requestVerdict();
    void requestSweep();
    void paintPictures(QPainter& painter, const QRectF& area);
    QSlider& sliderOf(Alteration which) const { return *sliders_[static_cast<std::size_t>(which)]; }

    Workspace& workspace_;
    std::shared_ptr<const Analysis> analysis_;
    std::size_t row_ = 0;
    std::shared_ptr<const Views> views_;
    Alterations amounts_;
    Alteration swept_ = Alteration::Rotation;
    Sweep sweep_;  ///< the last sweep that was run
    QImage picture_;

    std::array<QSlider*, kAlterationCount> sliders_{};
    std::array<QLabel*, kAlterationCount> values_{};
    QPushButton* reset_ = makeButton("Reset", "resetWhatIf", "flat");
    SweepStrip* strip_ = new SweepStrip;
};

}  // namespace beliefscope::ui
