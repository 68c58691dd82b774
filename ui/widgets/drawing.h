#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace beliefscope::ui {

/// A widget that a function paints.
class Drawing : public QWidget {
public:
    using Painting = std::function<void(QPainter&, const QRectF&)>;

    explicit Drawing(Painting draw) : draw_(std::move(draw)) {}
    Drawing(QSize size, Painting draw) : Drawing(std::move(draw)) { setFixedSize(size); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        draw_(painter, rect());
    }

    Painting draw_;
};

}  // namespace beliefscope::ui
