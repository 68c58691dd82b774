#include "ui/viewer/viewer.h"

#include <QComboBox>

#include "core/patches/crops.h"
#include "core/run/runner.h"
#include "core/where/study_places.h"
#include "ui/plots/figure_file.h"
#include "ui/style/class_colours.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/viewer/overlay_painting.h"
#include "ui/viewer/viewer_keys.h"

namespace beliefscope::ui {
namespace {

QString valueAt(const Image& image, Point place) {
    const int x = static_cast<int>(place.x * image.size.width);
    const int y = static_cast<int>(place.y * image.size.height);
    const auto valueOf = [&](int channel) {
        return image.deep.empty() ? 1.0 * image.at(y, x, channel) : double{image.deep[image.indexOf(y, x) + channel]};
    };
    const std::array rgb{valueOf(0), valueOf(1), valueOf(2)};
    const bool isGrey = rgb[0] == rgb[1] && rgb[1] == rgb[2];
    return QString("x %1, y %2: ").arg(x).arg(y) +
           (isGrey ? QString("grey %1").arg(rgb[0]) : QString("RGB %1 %2 %3").arg(rgb[0]).arg(rgb[1]).arg(rgb[2]));
}

}  // namespace

Viewer::Viewer(Workspace& workspace, ViewerBar& bar)
    : workspace_(workspace), bar_(bar), canvas_(new ImageCanvas(workspace)), other_(new ImageCanvas(workspace)) {
    setObjectName("viewer");
    setFocusPolicy(Qt::StrongFocus);
    markAsFigure(*canvas_);
    canvas_->setObjectName("canvas");
    other_->setObjectName("otherCanvas");
    other_->hide();
    for (QLabel* label : {scores_, otherTitle_}) label->hide();
    for (QLabel* label : {reading_, scores_, otherTitle_}) label->setAlignment(Qt::AlignHCenter);
    for (QLabel* label : {facts_, otherTitle_}) label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QVBoxLayout* layout = column(this, 0, 4);
    QHBoxLayout* titles = row({nullptr, otherTitle_}, 6);
    titles->setStretch(0, 1);
    titles->setStretch(1, 1);
    layout->addLayout(titles);
    layout->addLayout(row({canvas_, other_}, 6), 1);
    addAll(layout, {key_, reading_, scores_});
    QHBoxLayout* foot = row({facts_, pixel_, keys_}, 14);
    foot->setStretch(0, 1);
    layout->addLayout(foot);

    canvas_->setOverlay([this](QPainter& painter, const QRectF& image) {
        if (const Overlay* overlay = workspace_.overlays.shown())
            paintOverlay(painter, image, canvas_->rect(), *overlay);
    });
    for (const auto& [one, linked] : {std::pair(canvas_, other_), std::pair(other_, canvas_)}) {
        connect(one, &ImageCanvas::moved, this, [one = one, linked = linked] { linked->setView(one->view()); });
        connect(one, &ImageCanvas::hoverChanged, this, &Viewer::displayPointer);
        connect(one, &ImageCanvas::loaded, this, [this] { other_->setView(canvas_->view()); });
    }
    connect(canvas_, &ImageCanvas::loaded, this, &Viewer::followImage);
    for (const auto signal : {&Session::analysisChanged, &Session::classesChanged})
        connect(&workspace.session, signal, this, &Viewer::followAnalysis);
    connect(&workspace.session, &Session::classesChanged, this, [this] { target_.reset(); });
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        row_ = nearest_ = std::nullopt;
        wantedScale_ = 0;
    });
    for (const auto signal : {&Selection::currentChanged, &Selection::rowsChanged, &Selection::pinChanged})
        connect(&workspace.selection, signal, this, &Viewer::follow);
    connect(&workspace.overlays, &Overlays::changed, this, &Viewer::displayOverlay);
    connectBar();
    followAnalysis();
}

void Viewer::followAnalysis() {
    const auto& analysis = workspace_.session.analysis();
    const bool canMapAll = analysis && analysis->study->isComplete && imageRunnerOf(*analysis->study) != nullptr;
    for (QAction* action : {bar_.score, bar_.save}) action->setEnabled(canMapAll);
    scores_->hide();
}

void Viewer::connectBar() {
    const auto showLook = [this] {
        for (ImageCanvas* canvas : {canvas_, other_}) canvas->setLook(bar_.look());
        displayPointer();
    };
    onClick(bar_.previous, this, [this] { stepSelection(workspace_, -1); });
    onClick(bar_.next, this, [this] { stepSelection(workspace_, 1); });
    onClick(bar_.fit, canvas_, &ImageCanvas::fit);
    onClick(bar_.actualSize, canvas_, &ImageCanvas::showActualSize);
    onClick(bar_.contrast, this, showLook);
    for (QAction* outline : {bar_.seenArea, bar_.masks}) connect(outline, &QAction::toggled, this, showLook);
    onClick(bar_.beside, this, &Viewer::displayOther);
    connect(bar_.overlay, &QComboBox::activated, this, [this] { setOverlay(bar_.overlayKind()); });
    connect(bar_.scan, &QComboBox::activated, this, [this] {
        const OverlayKind kind = bar_.overlayKind();
        wantedScale_ = bar_.scale();
        setOverlay(bar_.scale() > 0 && (kind == OverlayKind::None || kind == OverlayKind::Occlusion)
                       ? OverlayKind::Strange
                       : kind);
    });
    connect(bar_.score, &QAction::triggered, this, &Viewer::scoreMasks);
}

void Viewer::hideEvent(QHideEvent* /*event*/) {
    keepColoursApart(ColourUser::Picture, {});
    // A hidden image would hold its memory.
    for (ImageCanvas* canvas : {canvas_, other_}) canvas->display({});
}

void Viewer::follow() {
    const auto& study = workspace_.session.study();
    if (!isVisible() || !study) return;
    if (row_ != workspace_.selection.current()) {
        row_ = workspace_.selection.current();
        target_.reset();
        bar_.offerScans({}, 0);
    }
    const bool canMap = workspace_.session.analysis() && imageRunnerOf(*study) != nullptr;
    bar_.overlay->setVisible(canMap);
    keys_->setToolTip(tooltip(
        describeMarkingKeys(workspace_) +
        "\n← →: other images\nF: fit\nZ: actual size\nC: contrast\nB: side by side\nO: next overlay\nEsc: go back"));
    canvas_->display(row_);
    displayOther();
    requestOverlay();
    displayOverlay();
}

void Viewer::followImage() {
    const ImageRunner* runner = workspace_.session.analysis() ? imageRunnerOf(*workspace_.session.study()) : nullptr;
    if (runner != nullptr && bar_.scan->count() == 1) {
        const Size input = runner->preprocessing().size.value();
        bar_.offerScans(scanScales(canvas_->image()->size, input), input.width);
        bar_.scan->setCurrentIndex(std::max(0, bar_.scan->findData(wantedScale_)));
        requestOverlay();
    }
    displayPointer();
}

void Viewer::setOverlay(OverlayKind kind) {
    bar_.overlay->setCurrentIndex(static_cast<int>(kind));
    if (kind == OverlayKind::Occlusion) bar_.scan->setCurrentIndex(wantedScale_ = 0);
    target_.reset();
    requestOverlay();
    workspace_.overlays.resume();
}

void Viewer::explainSet(const ClassSet& set) {
    if (bar_.overlayKind() != OverlayKind::Occlusion)
        bar_.overlay->setCurrentIndex(static_cast<int>(set.empty() ? OverlayKind::Strange : OverlayKind::Support));
    target_ = set;
    requestOverlay();
}

void Viewer::requestOverlay() {
    if (isVisible() && row_ && workspace_.session.analysis())
        workspace_.overlays.show(
            *row_, {bar_.overlay->isHidden() ? OverlayKind::None : bar_.overlayKind(), target_, bar_.scale()});
}

void Viewer::displayOverlay() {
    if (!isVisible()) return;
    const Overlay* overlay = workspace_.overlays.shown();
    keepColoursApart(ColourUser::Picture, overlay != nullptr ? mainClassesOf(*overlay) : std::vector<int>());
    key_->display(overlay != nullptr ? keyOfOverlay(*overlay) : Legend());
    // The room for the key and the reading is kept, so that the image stays still from one overlay to the next.
    const bool isWanted = bar_.overlay->isVisible() && bar_.overlayKind() != OverlayKind::None;
    if (isWanted && bar_.overlayKind() == OverlayKind::Verdicts)
        key_->setFixedHeight(std::max(key_->height(), scaled(19)));
    reading_->setVisible(isWanted || !row_);
    reading_->setText(!row_                             ? "Select a sample in the gallery to see it here."
                      : overlay != nullptr              ? text(overlay->reading)
                      : workspace_.overlays.isStopped() ? "The overlay was stopped. Choose it again to start it."
                      : workspace_.session.isOpening() ? "The overlay follows once the network has seen all the images."
                                                       : "Drawing the overlay…");
    canvas_->update();
    displayPointer();
    emit workspace_.selection.subjectChanged();
}

void Viewer::setNearest(std::optional<std::size_t> row) {
    nearest_ = row;
    displayOther();
}

void Viewer::displayOther() {
    // The selection tells of a new study before the Inspect page can withdraw the old one's neighbour.
    if (const auto& study = workspace_.session.study(); !study || nearest_ >= study->size()) nearest_.reset();
    const auto pinned = workspace_.selection.pinned();
    const bool isPinned = pinned && pinned != row_;
    const auto row = !bar_.beside->isChecked() || !isVisible() ? std::nullopt : isPinned ? pinned : nearest_;
    other_->setVisible(bar_.beside->isChecked());
    other_->display(row);
    otherTitle_->setVisible(bar_.beside->isChecked());
    otherTitle_->clear();
    if (!row) return;
    const Study& study = *workspace_.session.study();
    const QString role = isPinned ? "Pinned" : study.reference() != nullptr ? "Nearest reference" : "Nearest other";
    otherTitle_->setText(role + (study.hasLogits() ? ": " + text(isolated(study.classes()[study.classOf(*row)])) +
                                                         (study.label(*row) < 0 ? "?" : "")
                                                   : ""));
    other_->setToolTip(tooltip(text(study.id(*row))));
}

void Viewer::displayPointer() {
    if (!isVisible() || !workspace_.session.study()) return;
    QStringList facts{placeInGallery(workspace_)};
    if (row_ && !workspace_.session.analysis()) facts << text(isolated(workspace_.session.study()->id(*row_)));
    if (const Image* image = canvas_->image())
        facts << QString("%1×%2 at %3").arg(image->size.width).arg(image->size.height).arg(percent(canvas_->zoom(), 0));
    if (canvas_->isCropped() && bar_.look().showsSeenArea) facts << "dashed: what the network saw";
    if (canvas_->hasMask() && bar_.look().showsMask) facts << "green: the mask";
    facts.removeAll({});
    facts_->setText(facts.join(" · "));
    const ImageCanvas& under = other_->hovered() ? *other_ : *canvas_;
    const auto pointed = under.hovered();
    pixel_->setText(pointed ? valueAt(*under.image(), *pointed) : "");

    const Overlay* overlay = workspace_.overlays.shown();
    const auto place = canvas_->hovered();
    const auto cell =
        overlay != nullptr && overlay->beliefs && place ? overlay->beliefs->strength().cellAt(*place) : std::nullopt;
    if (cell)
        workspace_.selection.setStandIn(
            Subject{.explanation = overlay->beliefs->explanationAt(*overlay->analysis->study, *cell),
                    .row = row_,
                    .isPlace = true});
    if (std::exchange(isShowingPlace_, cell.has_value()) && !cell) workspace_.selection.setStandIn({});
}

void Viewer::scoreMasks() {
    workspace_.session.write(
        [this, analysis = workspace_.session.analysis(), mapper = workspace_.overlays.mapper()](const Job& job) {
            QString scores = text(describeMaskScores(mapAllPlaces(*analysis, *mapper, false, job)));
            if (scores.isEmpty()) scores = "No image of the data has a mask beside it, such as a.png for a.jpg.";
            return Written{.news = scores, .then = [this, analysis, scores] {
                               scores_->setText(scores);
                               scores_->setVisible(analysis == workspace_.session.analysis());
                           }};
        });
}

void Viewer::keyPressEvent(QKeyEvent* event) {
    if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return QWidget::keyPressEvent(event);
    if (takeMarkingKey(workspace_, *event)) return;
    switch (event->key()) {
        case Qt::Key_Left:
        case Qt::Key_Up:
        case Qt::Key_PageUp: return stepSelection(workspace_, -1);
        case Qt::Key_Right:
        case Qt::Key_Down:
        case Qt::Key_PageDown: return stepSelection(workspace_, 1);
        case Qt::Key_Plus:
        case Qt::Key_Equal: return canvas_->zoomBy(1.5, QRectF(canvas_->rect()).center());
        case Qt::Key_Minus: return canvas_->zoomBy(1 / 1.5, QRectF(canvas_->rect()).center());
        case Qt::Key_F: return canvas_->fit();
        case Qt::Key_Z: return canvas_->showActualSize();
        case Qt::Key_C: return bar_.contrast->click();
        case Qt::Key_B: return bar_.beside->click();
        // Occlusion is too slow to be passed on the way.
        case Qt::Key_O:
            return setOverlay(static_cast<OverlayKind>((bar_.overlay->currentIndex() + 1) %
                                                       static_cast<int>(OverlayKind::Occlusion)));
        case Qt::Key_Escape: return emit workspace_.selection.lookEnded();
        default: QWidget::keyPressEvent(event);
    }
}

}  // namespace beliefscope::ui
