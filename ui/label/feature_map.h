#pragma once

#include <QWidget>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// A small map of the data on which each sample lies among its neighbours. A labelled sample is a marker, and
/// any other is a dot in the colour of the model's answer. It needs no model.
class FeatureMap : public QWidget {
    Q_OBJECT

public:
    explicit FeatureMap(Workspace& workspace);
    QPointF pixelOf(std::size_t place) const;
    const Rows& rows() const { return rows_; }

signals:
    /// The user drew around these samples, or clicked one.
    void picked(const Rows& rows);

protected:
    void showEvent(QShowEvent* /*event*/) override { request(); }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void request();
    void paintSamples(QPainter& painter, const Study& study) const;

    Workspace& workspace_;
    /// The size of the study that was last asked for, and whether it was complete.
    std::pair<std::size_t, bool> asked_;
    Rows rows_;
    Matrix<float> positions_;
    Bounds bounds_;
    QPolygonF lasso_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
