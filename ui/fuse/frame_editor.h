#pragma once

#include <QDialog>
#include <QTableWidget>

#include "core/fuse/frame.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Edits the common frame. It has a row for each class of each model, where the user lists its fine classes.
class FrameEditor : public QDialog {
    Q_OBJECT

public:
    explicit FrameEditor(QWidget* parent);

    void edit(std::vector<ModelClasses> models, Refinements refinements);
    void load(const fs::path& file);
    void save(const fs::path& file);

signals:
    void applied(const beliefscope::Refinements& refinements);

private:
    void fill();
    void takeCell(int row);
    /// Builds the frame, and shows either its size or what is wrong with it.
    void check();
    void complain(const QString& message);

    std::vector<ModelClasses> models_;
    Refinements refinements_;
    QTableWidget* table_ = named(new QTableWidget, "frameTable");
    QLabel* status_ = named(makeParagraph({}), "frameStatus");
    QPushButton* apply_ = makeButton("Apply", "applyFrame", "primary");
};

}  // namespace beliefscope::ui
