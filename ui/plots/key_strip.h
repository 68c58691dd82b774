#pragma once

#include <QEvent>
#include <QPainter>
#include <QWidget>

#include "ui/plots/legend.h"

namespace beliefscope::ui {

/// A legend as a widget, which is as high as its lines.
class KeyStrip : public QWidget {
public:
    void display(Legend key) {
        key_ = std::move(key);
        fit();
        update();
    }

private:
    void fit() { setFixedHeight(key_.heightFor(width())); }
    void resizeEvent(QResizeEvent* /*event*/) override { fit(); }
    void changeEvent(QEvent* /*event*/) override { fit(); }
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        key_.paint(painter, rect());
    }

    Legend key_;
};

}  // namespace beliefscope::ui
