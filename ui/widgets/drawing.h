#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace beliefscope::ui {

/// A widget of one size that a function paints.
class Drawing : public QWidget {
public:
    Drawing(QSize size, std::function<void(QPainter&, const QRectF&)> draw) : draw_(std::move(draw)) {
        setFixedSize(size);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        draw_(painter, rect());
    }

    std::function<void(QPainter&, const QRectF&)> draw_;
};

}  // namespace beliefscope::ui
