#pragma once

#include "core/analysis/explanation.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows a sample's subjective opinion as a Dirichlet distribution. If another sample is pinned, it also shows the
/// cumulative and averaging fusions of the two.
class OpinionPane : public QWidget {
public:
    OpinionPane();
    void display(std::shared_ptr<const Study> study, const Opinion& opinion, const std::optional<Opinion>& pinned);

private:
    void paintTriangles(QPainter& painter, const QRectF& area) const;

    std::shared_ptr<const Study> study_;
    std::vector<std::pair<QString, Opinion>> shown_;
    QWidget* triangles_;
    QLabel* figures_ = named(makeParagraph({}, "note"), "opinionFigures");
};

}  // namespace beliefscope::ui
