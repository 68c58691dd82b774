#pragma once

#include "core/study_map/scatter.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// A scatter plot of a table's samples, coloured by class. It pans and zooms, and a click picks a sample.
class ScatterPlot : public Plot {
    Q_OBJECT

public:
    ScatterPlot();

    /// Shows the samples at `positions`. A null study clears the plot.
    void display(std::shared_ptr<const Study> study, Matrix<float> positions, const Attributes::Column& across,
                 const Attributes::Column& up);
    const Matrix<float>& positions() const { return positions_; }
    void setCurrent(std::optional<std::size_t> row);
    QPointF pixelOf(std::size_t row) const;

signals:
    void picked(std::size_t row);

private:
    void paintSamples(QPainter& painter) const;
    void pickNear(QPointF pixel);

    std::shared_ptr<const Study> study_;
    Matrix<float> positions_;
    std::optional<std::size_t> current_;
};

}  // namespace beliefscope::ui
