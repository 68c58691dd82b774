#include "ui/fuse/fuse_view.h"

#include "core/base/files.h"
#include "core/fuse/fusion_text.h"
#include "ui/fuse/fuse_inspector.h"
#include "ui/fuse/strategy_pane.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

constexpr int kSettingsWidth = 260;
constexpr int kBeliefsWidth = 310;

enum Order { MostConflict, LeastConflict, WrongOnly };

SampleGrid::Tile tileOf(const Fusion& fusion, std::size_t sample) {
    const int decided = fusion.verdicts.decided[sample];
    const ClassSet& truth = fusion.truths[sample];
    const bool isWrong = fusion.isWrong(sample);
    const QString id = text(fusion.panel->study.id(sample));
    return {.id = id,
            .image = fusion.panel->study.image(sample),
            .classes = decided == kNoDecision ? std::vector<int>() : std::vector{decided},
            .classCount = fusion.frame.classCount(),
            .lines = {decided == kNoDecision ? "no decision" : text(fusion.frame.classes[decided]),
                      "conflict " + formatNumber(fusion.verdicts.conflict[sample], 2),
                      truth.empty() ? id.section('/', -1) : (isWrong ? "✗ is " : "✓ ") + text(fusion.nameOf(truth))},
            .isWrong = isWrong};
}

}  // namespace

FuseView::FuseView(Workspace& workspace)
    : session_(workspace.session),
      state_(workspace),
      samples_(new SampleGrid("fusedSamples", workspace, state_.thumbnails(), 92, 3)),
      notice_(new JobNotice(state_.lane())),
      inspector_(new FuseInspector(state_)) {
    setObjectName("fuseView");

    layOut(scrollingPane(makeSettings(), kSettingsWidth), kSettingsWidth, makeCentre(),
           scrollingPane(inspector_, kBeliefsWidth), kBeliefsWidth);

    connect(&state_, &FuseState::changed, this, &FuseView::display);
    connect(&state_, &FuseState::selectionChanged, this, [this] { samples_->setCurrent(state_.current()); });

    connect(&state_.lane(), &JobLane::activityChanged, this, [this] {
        if (!state_.fusion()) displaySamples();
    });
    connect(notice_, &JobNotice::stopped, &state_, &FuseState::followStop);
    connect(samples_, &SampleGrid::picked, &state_, &FuseState::select);
    connect(order_, &QComboBox::activated, this, [this] {
        displaySamples();
        if (!samples_->rows().empty()) state_.select(samples_->rows().front());
    });
    connect(dialog_, &PanelDialog::chosen, &state_, &FuseState::openChosen);
    connect(editor_, &FrameEditor::applied, this, [this](const Refinements& refinements) {
        state_.setSettings({refinements, state_.settings().parameters});
    });
    display();
}

/// The child widgets refer to the state, so they must be deleted before it.
FuseView::~FuseView() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* FuseView::makeSettings() {
    QPushButton* open = makeButton("Open your models…", "openPanel");
    QPushButton* demo = onClick(makeButton("Demo", "fuseDemo"), this, [this] { state_.stage({}); });
    auto* panel = new QWidget;
    QVBoxLayout* layout = column(panel, 14, 6, {title_, about_});
    layout->addLayout(row({open, demo}, 6));
    for (const auto& section : {std::vector<QWidget*>{makeLabel("MODELS", "section"), models_, bases_, parameters_},
                                std::vector<QWidget*>{makeLabel("COMMON FRAME", "section"), frame_, editFrame_},
                                std::vector<QWidget*>{export_}}) {
        layout->addSpacing(10);
        for (QWidget* part : section) layout->addWidget(part);
    }
    layout->addStretch();

    onClick(open, this, [this] {
        dialog_->suggest(state_.suggestion());
        dialog_->open();
    });
    onClick(editFrame_, this, [this] { editor_->edit(state_.panel()->modelClasses(), state_.settings().refinements); });
    connect(parameters_, &ParameterForm::edited, this, [this](const std::string& name, double value) {
        FusionSettings settings = state_.settings();
        settings.parameters[name] = value;
        state_.setSettings(settings);
    });
    onClick(export_, this, &FuseView::askToExport);
    return panel;
}

void FuseView::askToExport() {
    const auto fusion = state_.fusion();
    const auto file = askForFileToSave(this, "Export the fused results", "fused.csv", "Tables (*.csv)");
    if (!file) return;
    session_.write([file, fusion](const Job& /*job*/) {
        requireNotOverwriting(fusion->panel->files, *file);
        writeFile(*file, fusionCsv(*fusion));
        return Written{"The fused results are in " + text(file->string())};
    });
}

QWidget* FuseView::makeCentre() {
    order_->addItems({"Most conflict first", "Least conflict first", "Wrong answers only"});
    setScaledWidth(*order_, 170);
    figures_->setMinimumWidth(1);
    auto* centre = new QWidget;

    QVBoxLayout* layout = column(centre, 0, 8);

    layout->addLayout(row({order_, figures_, nullptr}, 12));
    layout->addWidget(samples_, 1);
    addAll(layout, {new StrategyPane(state_), notice_});
    return centre;
}

void FuseView::display() {
    const auto& panel = state_.panel();
    const auto& fusion = state_.fusion();
    title_->setText(panel ? breakable(text(panel->study.title)) : "Fuse");
    about_->setText(panel && !panel->study.about.empty()
                        ? text(panel->study.about)
                        : "Models with different classes, combined by Dempster's rule.");
    QStringList lines;
    std::map<ModelMasses::Basis, QStringList> byBasis;
    for (std::size_t m = 0; panel && m < panel->models().size(); ++m) {
        const QString name = breakable(text(panel->models()[m].name));
        lines << name + ": " + count(panel->models()[m].classes.size()) + " classes";
        if (fusion) byBasis[fusion->modelMasses[m].basis] << name;
    }
    models_->setText(panel ? lines.join('\n') : "None are open yet.");
    lines.clear();
    for (const auto& [basis, names] : byBasis)
        lines << (byBasis.size() == 1 ? "Each" : names.join(", ") + ": each") + " gets its masses from " +
                     text(describeBasis(basis)) + '.';
    bases_->setText(lines.join(' '));
    parameters_->display(fusionParameters(), state_.settings().parameters, models_);
    frame_->setText(fusion ? count(fusion->frame.classes.size()) + " fine classes: " +
                                 classesThatFit(fusion->frame.classes,
                                                ClassSet::all(fusion->frame.classCount()).classes(), font(), 620)
                           : "It lists the classes of all the models.");
    editFrame_->setEnabled(panel != nullptr);
    export_->setEnabled(fusion != nullptr);
    notice_->setWarnings(fusion ? fusion->warnings : std::vector<std::string>());
    displaySamples();
}

void FuseView::displaySamples() {
    const auto& fusion = state_.fusion();
    figures_->clear();
    const bool needsModels = !state_.panel() && !state_.lane().isBusy();
    if (!fusion)
        return samples_->display({}, {},
                                 needsModels ? "Fusing takes two models. Click “Open your models…” to add one." : "");
    const auto accuracy = fusion->accuracy().share();
    figures_->setText(counted(fusion->size(), "sample") + (accuracy ? " · accuracy " + percent(*accuracy) : "") +
                      " · mean conflict " + formatNumber(fusion->meanConflict(), 2));
    Rows rows = fusion->byConflict;
    if (order_->currentIndex() == LeastConflict) std::ranges::reverse(rows);
    if (order_->currentIndex() == WrongOnly)
        std::erase_if(rows, [&](std::size_t sample) { return !fusion->isWrong(sample); });
    samples_->display(
        std::move(rows), [fusion](std::size_t sample) { return tileOf(*fusion, sample); },
        "No labelled sample has a wrong answer.", state_.studyRows());
}

}  // namespace beliefscope::ui
