#include "ui/inspect/occlusion_pane.h"

#include "core/run/runner.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

constexpr int kSide = 200;
/// Smaller effects are drawn faintly, not stretched to full colour.
constexpr float kLeastFullEffect = 0.1F;
constexpr float kLeastEffectToTell = 0.005F;

QImage tintsOf(const Matrix<float>& effects) {
    float largest = kLeastFullEffect;
    for (const float effect : effects.values()) largest = std::max(largest, std::abs(effect));
    QImage tints(kOcclusionCells, kOcclusionCells, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < kOcclusionCells; ++y) {
        for (int x = 0; x < kOcclusionCells; ++x) {
            QColor colour = effects(y, x) > 0 ? QColor(0xff7a00) : QColor(0x1e8fff);
            colour.setAlphaF(0.8F * std::abs(effects(y, x)) / largest);
            tints.setPixelColor(x, y, colour);
        }
    }
    return tints;
}

QString readingOf(const Matrix<float>& effects) {
    const auto [least, most] = std::minmax_element(effects.values().begin(), effects.values().end());
    QStringList parts;
    if (*most >= kLeastEffectToTell)
        parts << "Orange speaks for it: covered, it loses up to " + formatNumber(*most, 2) + '.';
    if (-*least >= kLeastEffectToTell) parts << "Blue speaks against: it gains up to " + formatNumber(-*least, 2) + '.';
    return parts.isEmpty() ? "No one part of the image changes this set's mass." : parts.join(' ');
}

}  // namespace

OcclusionPane::OcclusionPane(Workspace& workspace) : workspace_(workspace) {
    setObjectName("occlusion");
    setFixedWidth(kSide);
    reading_->setAlignment(Qt::AlignTop);
    reading_->setMinimumHeight(46);
    setHelp(set_, "The set whose mass is mapped. A click on one of the inspector's bars picks it too.");
    auto* map = new Drawing({kSide, kSide}, [this](QPainter& painter, const QRectF& area) { paintMap(painter, area); });
    map->setToolTip(
        tooltip("An occlusion map: each part of the image is covered in turn, and the network judges it again.",
                "m(A) of the whole image − mean m(A) with this part covered"));
    column(this, 0, 5, {makeLabel("WHY THIS SET", "section"), set_, map, reading_, nullptr});
    connect(set_, &QComboBox::currentIndexChanged, this, &OcclusionPane::displayEffects);
    connect(&workspace.session, &Session::stopped, this, [this] {
        if (!beliefs_ && !workspace_.session.lane(ViewLane::Occlusion).isBusy())
            reading_->setText("The map was stopped. Open this tab again to draw it.");
    });
}

void OcclusionPane::forget() {
    workspace_.session.lane(ViewLane::Occlusion).cancel();
    picture_ = {};
    outputs_.reset();
    beliefs_.reset();
    sets_.clear();
    set_->clear();
    displayEffects();
}

void OcclusionPane::display(const std::shared_ptr<const Analysis>& analysis, std::size_t row) {
    beliefs_.reset();
    if (std::exchange(passes_, analysis->run->passes) != analysis->run->passes) outputs_.reset();
    fillSets(*analysis, row);
    JobLane& lane = workspace_.session.lane(ViewLane::Occlusion);
    lane.replace([this, analysis, row, known = outputs_](const Job& job, const JobLane::Post& post) {
        auto outputs = known;
        if (!outputs) {
            const ImageRunner& runner = *imageRunnerOf(*analysis->study);
            const Image view = runner.viewOf(analysis->study->image(row));
            post([this, picture = pictureOf(view, 4 * kSide)] {
                picture_ = picture;
                update();
            });
            outputs = std::make_shared<const Outputs>(runOcclusions(*analysis, view, job));
        }
        return [this, outputs, beliefs = judgeAs(*analysis, row, *outputs, job).beliefs] {
            outputs_ = outputs;
            beliefs_ = beliefs;
            displayEffects();
        };
    });
}

void OcclusionPane::fillSets(const Analysis& analysis, std::size_t row) {
    const QSignalBlocker quiet(set_);
    const std::vector<SetRow> bars = explainSample(analysis, row).sets;
    // A risk rule may choose a set that has no mass, and so nothing to explain.
    const SetRow first =
        std::ranges::max(bars, {}, [](const SetRow& bar) { return std::pair(bar.isChosen && bar.mass > 0, bar.mass); });
    const ClassSet wanted = sets_.empty() ? ClassSet(first.classes) : sets_[set_->currentIndex()];
    sets_.clear();
    set_->clear();
    for (const SetRow& set : bars) {
        sets_.emplace_back(std::span(set.classes));
        set_->addItem(formatNumber(set.mass, 2) + "  " + text(nameOfSet(*analysis.study, set.classes)));
        if (set.isChosen) set_->setCurrentIndex(set_->count() - 1);
    }
    choose(wanted);
    displayEffects();
}

void OcclusionPane::choose(const ClassSet& set) {
    const auto found = std::find(sets_.begin(), sets_.end(), set);
    if (found != sets_.end()) set_->setCurrentIndex(static_cast<int>(found - sets_.begin()));
}

void OcclusionPane::displayEffects() {
    effects_ = beliefs_ ? occlusionEffects(*beliefs_, sets_[set_->currentIndex()].classes()) : Matrix<float>();
    reading_->setText(beliefs_ ? readingOf(effects_) : "Covering each part in turn…");
    update();
}

void OcclusionPane::paintMap(QPainter& painter, const QRectF& area) const {
    painter.fillRect(area, theme().track);
    if (picture_.isNull()) return;
    // In grey, so that the image's own oranges and blues are not taken for the map's.
    const QRectF placed =
        paintFitted(painter, area, effects_.empty() ? picture_ : picture_.convertToFormat(QImage::Format_Grayscale8));
    if (!effects_.empty()) painter.drawImage(placed, tintsOf(effects_));
}

}  // namespace beliefscope::ui
