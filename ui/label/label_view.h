#pragma once

#include <QButtonGroup>

#include "ui/label/class_list.h"
#include "ui/label/feature_map.h"
#include "ui/label/label_gallery.h"
#include "ui/label/label_queue.h"
#include "ui/label/progress_pane.h"
#include "ui/viewer/image_canvas.h"
#include "ui/widgets/page_view.h"

class QMenu;

namespace beliefscope::ui {

/// The Label page. One key labels the suggested sample, or the selected tiles, and moves on.
class LabelView : public PanedPage {
public:
    LabelView(Workspace& workspace, QMenu& exports);

    void enter(const std::string& id) override;
    void showAlike(const Rows& examples) override;
    QWidget& figure() override;
    QWidget& mainView() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum Mode { Suggested, Random, All, Picked };

    QWidget* makeClassPane();
    QWidget* makeCentre();
    QWidget* makeModelPane(QMenu& exports);
    QPushButton* makeModeChip(Mode mode, const QString& title, const QString& name, const QString& help);
    void connectCommands();
    Mode mode() const { return static_cast<Mode>(modes_.checkedId()); }
    bool showsGallery() const { return mode() >= All; }
    void setMode(Mode mode);
    void showPicked(Rows rows, const QString& title);
    void display();
    QString prompt() const;

    void takeClass(const std::string& name);
    void give(const Words& names);
    void accept();
    void skip();
    void toggleSet();
    void moveOn();

    Workspace& workspace_;
    LabelQueue queue_;
    /// The classes so far, while the user is picking those of a set.
    std::optional<Words> set_;
    QButtonGroup modes_;
    ClassList* classes_;
    ImageCanvas* picture_;
    LabelGallery* gallery_;
    FeatureMap* map_;
    ProgressPane* progress_;
    QLabel* counts_ = named(makeLabel({}, "note"), "labelCounts");
    QLabel* prompt_ = named(makeParagraph({}, "strong"), "labelPrompt");
    QLabel* reason_ = named(makeParagraph({}, "note"), "labelReason");
    QPushButton* accept_ = makeButton("Accept (Space)", "labelAccept");
    QPushButton* type_ = makeButton("Type it (N)", "labelType");
    QPushButton* several_ = makeButton("One of… (O)", "labelSeveral");
    QPushButton* none_ = makeButton("None of these (X)", "labelNone");
    QPushButton* skip_ = makeButton("Skip (S)", "labelSkip");
    QPushButton* rename_ = makeButton("Rename…", "renameClass");
    QPushButton* merge_ = makeButton("Merge…", "mergeClasses");
};

}  // namespace beliefscope::ui
