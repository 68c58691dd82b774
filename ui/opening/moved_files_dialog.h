#pragma once

#include <QDialog>

#include "core/project/project.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/path_field.h"

namespace beliefscope::ui {

/// Asks where a project's missing files are. Finding one finds those that moved with it. It deletes itself.
class MovedFilesDialog : public QDialog {
    Q_OBJECT

public:
    MovedFilesDialog(Project project, QWidget* parent);
    void accept() override;

signals:
    void repaired(const beliefscope::Project& project);

private:
    void fillOthers(std::size_t index);

    Project project_;
    std::vector<fs::path> missing_;
    std::vector<PathField*> fields_;
    QLabel* problem_ = makeParagraph({}, "alarm");
};

}  // namespace beliefscope::ui
