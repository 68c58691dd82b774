#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace beliefscope::ui {

/// A widget that a function paints.
class Drawing : public QWidget {
public:
    using Draw = std::function<void(QPainter&, const QRectF&)>;

    explicit Drawing(Draw draw) : draw_(std::move(draw)) {}
    Drawing(QSize size, Draw draw) : Drawing(std::move(draw)) { setFixedSize(size); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        draw_(painter, rect());
    }

    Draw draw_;
};

}  // namespace beliefscope::ui
