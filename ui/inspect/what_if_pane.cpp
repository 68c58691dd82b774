#include "ui/inspect/what_if_pane.h"

#include <QGridLayout>

#include "core/analysis/neighbours.h"
#include "core/run/attack.h"
#include "core/run/runner.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

constexpr int kSliderSteps = 120;
constexpr int kPictureSide = 160;

const std::array<Term, kAlterationCount> kTerms{{
    {"Rotation", "Turns the image clockwise."},
    {"Blur", "A Gaussian blur. Its width σ is a share of the image's short side."},
    {"Noise", "Gaussian noise. Its σ is a share of white."},
    {"Brightness", "Adds this share of white to every pixel."},
    {"Blend", "Fades into the small image: the pinned one or, with none pinned, the nearest of another class."},
    {"Attack", "FGSM: each pixel moves by this share of white, the way that fools the model most."},
}};

QString amountText(Alteration which, double amount) {
    return which == Alteration::Rotation
               ? formatNumber(amount, 0) + "°"
               : percent(amount, which == Alteration::Blur || which == Alteration::Attack ? 1 : 0);
}

double positionOf(Alteration which, double amount) {
    return (amount - rangeOf(which).least) / (rangeOf(which).most - rangeOf(which).least);
}

std::optional<std::size_t> blendPartner(const Analysis& analysis, std::size_t row, std::optional<std::size_t> pinned,
                                        const Job& job) {
    const Study& study = *analysis.study;
    if (pinned && pinned != row && study.image(*pinned).exists()) return pinned;
    Neighbours found = findNeighbours(analysis, row, 100, job);
    found.ofEachClass.insert(found.ofEachClass.end(), found.nearest.begin(), found.nearest.end());
    for (const Neighbour& neighbour : found.ofEachClass) {
        if (study.classOf(neighbour.row) != study.topClass(row) && study.image(neighbour.row).exists())
            return neighbour.row;
    }
    return std::nullopt;
}

}  // namespace

WhatIfPane::WhatIfPane(Workspace& workspace) : workspace_(workspace) {
    setObjectName("whatIf");
    auto* pictures = new Drawing({kPictureSide, kPictureSide},
                                 [this](QPainter& painter, const QRectF& area) { paintPictures(painter, area); });
    setHelp(pictures, "What the network sees, with the sliders' changes.");
    QVBoxLayout* layout = column(this, 0, 5);
    QHBoxLayout* header = row({nullptr, reset_});
    header->insertWidget(0, makeLabel("WHAT IF", "section"), 0, Qt::AlignTop);
    layout->addLayout(header);
    layout->addWidget(pictures, 0, Qt::AlignHCenter);
    layout->addLayout(makeSliders());
    layout->addSpacing(6);
    addAll(layout, {strip_, nullptr});

    onClick(reset_, this, &WhatIfPane::reset);
    connect(strip_, &SweepStrip::dragged, this,
            [this](double position) { sliderOf(swept_).setValue(qRound(position * kSliderSteps)); });
    connect(&workspace.pictures, &Pictures::arrived, pictures, qOverload<>(&QWidget::update));
    displayAmounts();
}

QLayout* WhatIfPane::makeSliders() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    for (int i = 0; i < static_cast<int>(kAlterationCount); ++i) {
        QSlider* slider = sliders_[i] = new QSlider(Qt::Horizontal);
        named(slider, kTerms[i].name.toLower(), kTerms[i].name);
        slider->setRange(0, kSliderSteps);
        slider->setMinimumHeight(20);
        setHelp(slider, kTerms[i].meaning);
        values_[i] = makeLabel({}, "note");
        setScaledWidth(*values_[i], 40);
        values_[i]->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        grid->addWidget(makeLabel(kTerms[i].name), i, 0);
        grid->addWidget(slider, i, 1);
        grid->addWidget(values_[i], i, 2);
        const auto moveThis = [this, i] { move(static_cast<Alteration>(i)); };
        connect(slider, &QSlider::valueChanged, this, moveThis);
        connect(slider, &QSlider::sliderPressed, this, moveThis);
    }
    return grid;
}

void WhatIfPane::forget() {
    for (const ViewLane lane : {ViewLane::Alteration, ViewLane::Sweep}) workspace_.session.lane(lane).cancel();
    analysis_.reset();
    views_.reset();
    amounts_ = {};
    sweep_ = {};
    picture_ = {};
    strip_->display(nullptr, {});
    displayAmounts();
}

void WhatIfPane::display(std::shared_ptr<const Analysis> analysis, std::size_t row, std::optional<std::size_t> pinned) {
    analysis_ = std::move(analysis);
    row_ = row;
    const auto earlier = std::exchange(views_, nullptr);
    workspace_.session.lane(ViewLane::Sweep).cancel();
    workspace_.session.lane(ViewLane::Alteration)
        .replace([this, shown = analysis_, row, pinned, earlier](const Job& job, const JobLane::Post&) {
            const Study& study = *shown->study;
            const ImageRunner& runner = *imageRunnerOf(study);
            const auto other = blendPartner(*shown, row, pinned, job);
            const bool isSame = earlier && earlier->otherRow == other;
            const auto views =
                isSame
                    ? earlier
                    : std::make_shared<const Views>(Views{runner.viewOf(study.image(row)),
                                                          other ? runner.viewOf(study.image(*other)) : Image(), other});
            return [this, views, isSame] {
                if (!isSame) sweep_ = {};
                receiveViews(views);
            };
        });
}

void WhatIfPane::receiveViews(std::shared_ptr<const Views> views) {
    views_ = std::move(views);
    sliderOf(Alteration::Blend).setEnabled(views_->otherRow.has_value());
    const bool hasGradients = imageRunnerOf(*analysis_->study)->network().hasGradients;
    sliderOf(Alteration::Attack).setEnabled(hasGradients);
    setHelp(&sliderOf(Alteration::Attack), hasGradients ? kTerms.back().meaning : QString(kNoGradients));
    requestVerdict();
    requestSweep();
}

void WhatIfPane::move(Alteration which) {
    const auto [least, most] = rangeOf(which);
    amounts_[which] =
        (least * (kSliderSteps - sliderOf(which).value()) + most * sliderOf(which).value()) / kSliderSteps;
    const bool isNewSweep = std::exchange(swept_, which) != which;
    displayAmounts();
    requestVerdict();
    if (isNewSweep) requestSweep();
}

void WhatIfPane::reset() {
    amounts_ = {};
    displayAmounts();
    requestVerdict();
    requestSweep();
}

void WhatIfPane::displayAmounts() {
    for (std::size_t i = 0; i < kAlterationCount; ++i) {
        const auto which = static_cast<Alteration>(i);
        const QSignalBlocker quiet(sliders_[i]);
        sliders_[i]->setValue(qRound(kSliderSteps * positionOf(which, amounts_[which])));
        values_[i]->setText(amountText(which, amounts_[which]));
    }
    reset_->setEnabled(amounts_ != Alterations());
    strip_->setAxis(amountText(swept_, rangeOf(swept_).least),
                    "belief by " + kTerms[static_cast<std::size_t>(swept_)].name.toLower(),
                    amountText(swept_, rangeOf(swept_).most));
    strip_->setPosition(positionOf(swept_, amounts_[swept_]));
    update();
}

void WhatIfPane::requestVerdict() {
    if (!views_) return;
    workspace_.session.lane(ViewLane::Alteration)
        .follow([this, analysis = analysis_, row = row_, views = views_, amounts = amounts_](const Job& job,
                                                                                             const JobLane::Post&) {
            const Image view = changedView(*analysis->study, row, views->own, views->other, amounts);
            const QImage picture = pictureOf(view, 4 * kPictureSide);
            std::optional<Subject> subject;
            if (amounts != Alterations()) {
                const Outputs outputs = runViews(*analysis->study, analysis->run->passes, 1,
                                                 [&](std::size_t) { return Image(view); }, {job.stop});
                const Judgement judged = judgeAs(*analysis, row, outputs, job);
                subject = {explain(*analysis, Assessment{.beliefs = judged.beliefs, .accord = judged.accord},
                                   judged.decisions, 0, analysis->study->label(row)),
                           row,
                           {},
                           picture};
            }
            return [this, picture, subject] {
                picture_ = picture;
                update();
                workspace_.selection.setStandIn(subject);
            };
        });
}

void WhatIfPane::requestSweep() {
    if (!views_) return;
    Sweep wanted{amounts_, swept_, analysis_->run->passes};
    wanted.amounts[swept_] = 0;
    if (wanted.amounts == sweep_.amounts && wanted.swept == sweep_.swept && wanted.passes == sweep_.passes)
        wanted.outputs = sweep_.outputs;
    if (!wanted.outputs) strip_->display(nullptr, {});
    workspace_.session.lane(ViewLane::Sweep)
        .replace(
            [this, analysis = analysis_, row = row_, views = views_, wanted](const Job& job, const JobLane::Post&) {
                Sweep sweep = wanted;
                if (!sweep.outputs)
                    sweep.outputs = std::make_shared<const Outputs>(
                        runSweep(*analysis, row, views->own, views->other, sweep.amounts, sweep.swept, job));
                return [this, analysis, sweep, beliefs = judgeAs(*analysis, row, *sweep.outputs, job).beliefs] {
                    sweep_ = sweep;
                    strip_->display(analysis->study, beliefs);
                };
            });
}

void WhatIfPane::paintPictures(QPainter& painter, const QRectF& area) {
    painter.fillRect(area, theme().track);
    if (!picture_.isNull()) paintFitted(painter, area, picture_);
    if (swept_ != Alteration::Blend || !views_ || !views_->otherRow) return;
    const QRectF corner(area.bottomRight() - QPointF(44, 44), QSizeF(44, 44));
    painter.fillRect(corner.adjusted(-2, -2, 0, 0), theme().panel);
    workspace_.pictures.paint(painter, corner, *views_->otherRow);
}

}  // namespace beliefscope::ui
