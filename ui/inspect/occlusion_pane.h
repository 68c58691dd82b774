#pragma once

#include "core/analysis/probe.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Why this set: the parts of the image that a set's mass rests on.
class OcclusionPane : public QWidget {
    Q_OBJECT

public:
    explicit OcclusionPane(Workspace& workspace);

    /// The network does not run again until `forget`.
    void display(const std::shared_ptr<const Analysis>& analysis, std::size_t row);
    void forget();
    void choose(const ClassSet& set);
    /// Empty until they are known.
    const Matrix<float>& effects() const { return effects_; }

private:
    void fillSets(const Analysis& analysis, std::size_t row);
    void displayEffects();
    void paintMap(QPainter& painter, const QRectF& area) const;

    Workspace& workspace_;
    QImage picture_;
    std::shared_ptr<const Outputs> outputs_;
    Passes passes_;  ///< those that `outputs_` has
    std::optional<Beliefs> beliefs_;
    std::vector<ClassSet> sets_;
    Matrix<float> effects_;
    QComboBox* set_ = makeComboBox("occludedSet", "Set to explain");
    QLabel* reading_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
