#pragma once

#include "core/run/preview.h"
#include "ui/opening/mapping_table.h"
#include "ui/state/job_lane.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The right half of the Open and Train dialogs. It shows how the files are understood, and has controls to correct
/// that.
class PreviewPane : public QWidget {
    Q_OBJECT

public:
    PreviewPane();

    /// Starts a preview off the GUI thread.
    void request(std::function<StudyPreview(const Job&)> make);
    /// Shows a hint in place of a preview.
    void showHint(const QString& hint);
    /// Call it when the files have changed, since the preview is then of others.
    void forget() { showHint("Looking at the files…"); }
    void stop() { lane_.cancel(); }
    bool isBusy() const { return lane_.isBusy(); }

    /// The user's answers: the table options, the label mapping, the order of names and the model's output.
    StudySpec& choices() { return choices_; }
    void applyChoicesTo(StudySpec& spec) const;

signals:
    void choicesChanged();
    void splitsChosen(const beliefscope::SplitSets& sets);

private:
    void layOut();
    void connectChoices();
    void display(const StudyPreview& preview);
    void displayStatus(const StudyPreview& preview);
    void displaySplits(const std::optional<SplitSets>& splits);
    void displayTable(const StudyPreview& preview);
    void displayOutputs(const StudyPreview& preview);
    void paintViews(QPainter& painter, const QRectF& area) const;

    StudySpec choices_;
    std::vector<std::pair<QImage, QString>> views_;
    SplitSets splits_;

    QPushButton* useSplits_ = makeButton({}, "useSplits");
    QLabel* status_ = named(makeParagraph({}), "previewStatus");
    QComboBox* output_ = makeComboBox("modelOutput", "The model's output");
    QLabel* viewsTitle_ = makeLabel({}, "section");
    QWidget* viewsSection_ = new QWidget;
    QLabel* steps_ = named(makeParagraph({}, "note"), "previewSteps");
    QWidget* tableSection_ = new QWidget;
    QComboBox* kind_ = makeComboBox("tableKind", "What the numbers are");
    QComboBox* classColumn_ = makeComboBox("classColumn", "Class column");
    QTableWidget* table_ = new QTableWidget;
    QWidget* mappingSection_ = new QWidget;
    QComboBox* order_ = makeComboBox("nameOrder", "Order of the classes");
    MappingTable* mapping_ = new MappingTable;
    QLabel* warnings_ = named(makeParagraph({}, "caution"), "previewWarnings");
    JobLane lane_;
};

}  // namespace beliefscope::ui
