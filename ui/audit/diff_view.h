#pragma once

#include <QButtonGroup>
#include <QTableWidget>

#include "core/audit/model_difference.h"
#include "ui/widgets/job_notice.h"
#include "ui/widgets/page_view.h"
#include "ui/widgets/path_field.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Two models page: whether a second model is better than the study's, and the samples that it fixed and broke.
class DiffView : public QWidget, public PageView {
public:
    explicit DiffView(Workspace& workspace);

    void enter(const std::string& id) override;
    QWidget& figure() override { return *table_; }
    QWidget& mainView() override { return difference_ ? static_cast<QWidget&>(*grid_) : *file_; }
    QBoxLayout* selectionSlot() override { return right_; }

private:
    enum Chip { Fixed, Broke };

    QWidget* makeLeftPane();
    void compare();
    void display();
    void displaySamples();
    SampleGrid::Tile tileOf(std::size_t row) const;

    Workspace& workspace_;
    JobLane lane_;
    std::shared_ptr<const ModelDifference> difference_;

    PathField* file_ = new PathField(PathField::Kind::AnyFile, "secondModel", "A model, or its saved outputs");
    QPushButton* compare_ = makeButton("Compare", "compareModels", "primary");
    JobNotice* notice_ = new JobNotice(lane_);
    QLabel* verdict_ = named(makeParagraph({}), "diffVerdict");
    QTableWidget* table_ = named(new QTableWidget, "diffClasses", "Accuracy by true class");
    QButtonGroup chips_;
    QLabel* shownClass_ = makeLabel({}, "note");
    SampleGrid* grid_;
    QBoxLayout* right_ = column(nullptr, 0, 0);
};

}  // namespace beliefscope::ui
