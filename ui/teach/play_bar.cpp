#include "ui/teach/play_bar.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/flow_layout.h"

namespace beliefscope::ui {
namespace {

/// In the order of Tool.
const std::array<Term, 4> kTools{{
    {"Probe",
     "Click in the input space, or drag the ring, to see the sums for that point. Shift and the arrow keys move it "
     "too."},
    {"Paint", "Click to add a point, or drag to spray many."},
    {"Move", "Drag a point to another place."},
    {"Erase", "Drag over points to remove them."},
}};

QIcon iconOfClass(int label) {
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarker(painter, {16, 16}, label, 10);
    return picture;
}

QString progressOf(const Snapshot& snapshot, const PointSet& points) {
    if (!snapshot.maps[0]) return "Paint some points to train on.";
    const Study& study = *snapshot.maps[0]->analysis->study;
    const auto rightOn = [&](const SampleSet& set) { return percent(accuracyOn(study, set).share().value_or(0), 0); };
    const QString training = QString("Step %1 · %2 right").arg(count(snapshot.step), rightOn(*study.reference()));
    return points.test.labels.empty() ? training : training + ", " + rightOn(study.data()) + " on test points";
}

}  // namespace

PlayBar::PlayBar(Playground& playground, PointTools& tools) : playground_(playground), pointTools_(tools) {
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(makeTransport());
    layout->addLayout(makeTools());
    const auto applyLayer = [this] { playground_.setLayer(layer_->layer(), layer_->hasContours()); };
    connect(layer_, &LayerPicker::layerPicked, this, applyLayer);
    connect(layer_, &LayerPicker::contoursPicked, this, applyLayer);
    connect(&playground, &Playground::setupChanged, this, &PlayBar::displaySetup);
    connect(&playground, &Playground::pointsEdited, this, &PlayBar::displaySetup);
    connect(&playground, &Playground::pointsReplaced, this, &PlayBar::followPoints);
    connect(&playground, &Playground::snapshotChanged, this, &PlayBar::displayProgress);
    connect(&playground, &Playground::staged, this,
            [this] { pickTool(static_cast<int>(playground_.points().size() > 0 ? Tool::Probe : Tool::Paint)); });
    pickTool(0);
}

QLayout* PlayBar::makeTransport() {
    QPushButton* step = onClick(makeButton("Step", "stepOnce"), &playground_, &Playground::stepOnce);
    QPushButton* reset = onClick(makeButton("Reset", "resetTraining"), &playground_, &Playground::reset);
    QPushButton* resetViews = onClick(makeButton("Reset zoom", "resetSpaces"), this, &PlayBar::resetViewsWanted);
    setHelp(play_, "Trains the network while you watch.");
    setHelp(step, "One step of training on all the points.");
    setHelp(reset, "Back to the untrained network.");
    setHelp(resetViews, "Scroll to zoom, and drag to pan.");
    step->setAutoRepeat(true);
    progress_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    onClick(play_, this, [this] { playground_.setPlaying(!playground_.isPlaying()); });
    QHBoxLayout* layout = row({play_, step, reset}, 6);
    layout->addSpacing(6);
    layout->addWidget(progress_, 1);
    layout->addWidget(resetViews);
    return layout;
}

QLayout* PlayBar::makeTools() {
    auto* layout = new FlowLayout(6);
    for (const Term& term : kTools) {
        QPushButton* button = makeButton(term.name, "tool " + term.name);
        button->setCheckable(true);
        setHelp(button, term.meaning);
        tools_.addButton(button, static_cast<int>(tools_.buttons().size()));
        layout->addWidget(button);
    }
    paintedClass_->setMinimumContentsLength(7);
    setHelp(undo_, "Takes back the last change to the points.");
    addAll(layout, {paintedClass_, undo_, layer_});
    connect(&tools_, &QButtonGroup::idClicked, this, &PlayBar::pickTool);
    connect(paintedClass_, &QComboBox::currentIndexChanged, this,
            [this](int item) { pointTools_.setPaintedClass(std::max(0, item)); });
    onClick(undo_, &playground_, &Playground::undo);
    return layout;
}

void PlayBar::pickTool(int id) {
    tools_.button(id)->setChecked(true);
    pointTools_.setTool(static_cast<Tool>(id));
    paintedClass_->setVisible(static_cast<Tool>(id) == Tool::Paint);
}

void PlayBar::followPoints() {
    const PointSet& points = playground_.points();
    layer_->setClasses(points.classes);
    paintedClass_->clear();
    for (const std::string& name : points.classes)
        paintedClass_->addItem(iconOfClass(paintedClass_->count()), text(name));
    if (points.size() == 0) pickTool(static_cast<int>(Tool::Paint));
}

void PlayBar::displaySetup() {
    play_->setText(playground_.isPlaying() ? "Pause" : "Play");
    play_->setMinimumWidth(scaled(72));
    undo_->setVisible(playground_.canUndo());
    layer_->setLayer(playground_.request().layer);
    layer_->setContours(playground_.request().withContours);
}

void PlayBar::displayProgress() {
    progress_->setText(progressOf(playground_.snapshot(), playground_.points()));
}

}  // namespace beliefscope::ui
