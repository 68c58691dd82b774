#pragma once

#include "core/audit/spot_check.h"
#include "ui/state/workspace.h"
#include "ui/viewer/image_canvas.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows random samples of the data one at a time for the user to label, and the accuracy that those labels give.
class SpotCheckPane : public QWidget {
public:
    explicit SpotCheckPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { display(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    void display();
    void label(const std::string& name);

    Workspace& workspace_;
    Rows order_;
    std::optional<std::size_t> row_;
    ImageCanvas* picture_;
    QLabel* question_ = named(makeParagraph({}), "spotQuestion");
    QPushButton* right_ = makeButton("Right (Y)", "spotRight", "primary");
    QComboBox* other_ = makeComboBox("spotOther", "The true class");
    QPushButton* none_ = makeButton("None of the classes (X)", "spotNone");
    QLabel* result_ = named(makeParagraph({}), "spotResult");
};

}  // namespace beliefscope::ui
