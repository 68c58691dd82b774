#pragma once

#include <QLineEdit>
#include <QMenu>

#include "core/export/selection_export.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The commands for the selected samples: tag, label, pin, export, or make them the reference set.
class SelectionBar : public QWidget {
public:
    explicit SelectionBar(Workspace& workspace);

    /// The same commands as a menu, for the menu bar and for a right click on a tile.
    QMenu& menu() { return *menu_; }

protected:
    /// The Enter that ends typing must not go on to the page, where it may be a command.
    void keyPressEvent(QKeyEvent* /*event*/) override {}

private:
    void fillMenu();
    void fillClasses();
    void display();
    void listTagsToRemove();

    void addTag();
    void chooseLabel(int item);
    void takeTypedLabel();
    void giveLabel(const Words& names);
    void togglePin();
    void makeReference();
    void exportAsCsv();
    void exportAsCopies(FolderBy by);
    ExportedSelection toExport() const;

    Workspace& workspace_;
    QLabel* count_ = named(makeLabel({}, "strong"), "selectedCount");
    QPushButton* all_ = makeButton("Select all", "selectAll", "flat");
    QLineEdit* tag_ = named(new QLineEdit, "addTag");
    QComboBox* label_ = makeComboBox("correctLabel", "Label");
    QPushButton* pin_ = makeButton("Pin", "pin");
    QMenu* menu_ = new QMenu("&Selection", this);
    QMenu* removals_ = nullptr;
    QMenu* copies_ = nullptr;
    QList<QAction*> beliefActions_;  ///< those that need an analysis
    Words classes_;
    bool isGivingLabel_ = false;
};

}  // namespace beliefscope::ui
