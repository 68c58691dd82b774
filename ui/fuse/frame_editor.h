#pragma once

#include <QDialog>
#include <QTableWidget>

#include "core/fuse/frame.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A row for each class of each model, in which the user says what it is made of.
class FrameEditor : public QDialog {
    Q_OBJECT

public:
    explicit FrameEditor(QWidget* parent);

    void edit(std::vector<ModelClasses> models, Refinements refinements);
    void load(const std::filesystem::path& file);
    void save(const std::filesystem::path& file);

signals:
    void applied(const beliefscope::Refinements& refinements);

private:
    void fill();
    void takeCell(int row);
    /// Builds the frame, and says what it comes to or what is wrong with it.
    void check();
    void complain(const QString& message);

    std::vector<ModelClasses> models_;
    Refinements refinements_;
    QTableWidget* table_ = new QTableWidget;
    QLabel* status_ = makeParagraph({});
    QPushButton* apply_ = makeButton("Apply", "applyFrame", "primary");
};

}  // namespace beliefscope::ui
