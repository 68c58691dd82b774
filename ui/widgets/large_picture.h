#pragma once

#include <QWidget>
#include <optional>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// One sample of the open study, as large as there is room for. Its thumbnail stands in while the image is decoded.
class LargePicture : public QWidget {
public:
    explicit LargePicture(Workspace& workspace);
    void display(std::optional<std::size_t> row);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Workspace& workspace_;
    std::optional<std::size_t> row_;
    QImage picture_;
    JobLane loading_;
};

}  // namespace beliefscope::ui
