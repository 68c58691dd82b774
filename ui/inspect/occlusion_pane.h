#pragma once

#include "core/analysis/probe.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The "Why this set" pane. Its occlusion map shows which parts of the image a set's mass depends on.
class OcclusionPane : public QWidget {
public:
    explicit OcclusionPane(Workspace& workspace);

    /// Shows a sample's map. The network's outputs are cached, so call `forget` before showing another sample.
    void display(const std::shared_ptr<const Analysis>& analysis, std::size_t row);
    void forget();
    void choose(const ClassSet& set);
    /// Returns how much covering each cell lowers the set's mass. It is empty until that has been computed.
    const Matrix<float>& effects() const { return effects_; }

private:
    void fillSets(const Analysis& analysis, std::size_t row);
    void displayEffects();
    void paintMap(QPainter& painter, const QRectF& area) const;

    Workspace& workspace_;
    QImage picture_;
    std::shared_ptr<const Outputs> outputs_;
    Passes passes_;  ///< the passes that `outputs_` was computed with
    std::optional<Beliefs> beliefs_;
    std::vector<ClassSet> sets_;
    Matrix<float> effects_;
    QComboBox* set_ = makeComboBox("occludedSet", "Set to explain");
    QLabel* reading_ = named(makeParagraph({}, "note"), "occlusionReading");
};

}  // namespace beliefscope::ui
