#include "ui/views/study_panel.h"

#include "core/analysis/reference_checks.h"
#include "core/methods/catalogue.h"
#include "core/run/demos.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

constexpr int kSliderSteps = 200;

QString rejectionOf(const Analysis& analysis, const RejectPoint& point) {
    if (point.rejected == 0) return "Nothing is rejected.";
    const std::size_t outOfDomain = countRejected(analysis.decisions, analysis.evaluation.outOfDomainRows(), point);
    return QString("The %1 most uncertain (%2)").arg(count(point.rejected), percent(point.share)) +
           (outOfDomain > 0 ? QString(", and %1 out-of-domain.").arg(count(outOfDomain)) : ".");
}

QString factsOf(const Study& study) {
    const ModelOutputs& model = study.model();
    QStringList lines{!study.hasLogits()   ? "A table of attributes"
                      : model.name.empty() ? "Saved outputs"
                                           : text(model.name)};
    if (model.head && !model.head->added.bias.empty())
        lines << (model.isBackbone ? "with a head from your labels" : "with classes from your labels");
    if (!model.engine.empty())
        lines << text(model.engine) + " on " +
                     (model.device == kCpu ? QString("CPU") : "GPU " + text(model.device.name()));
    lines << QString("%1 %2%3, %4 classes")
                 .arg(count(study.wholeData().size()), samplesNoun(study), study.isComplete ? "" : " so far",
                      count(study.classes().size()));
    std::size_t outOfDomain = 0;
    for (const SampleSet& set : study.sets) outOfDomain += set.size() - study.inDomainRows(set).size();
    if (outOfDomain > 0) lines << count(outOfDomain) + " out-of-domain";
    if (const std::size_t trained = study.data().size() - study.untrained(study.data().rows()).size(); trained > 0)
        lines << count(trained) + " trained the model" +
                     (model.head && !model.isBackbone ? " (yours, and some that it picked)" : "") +
                     ", so the metrics leave them out";
    if (study.models.size() > 1) lines << "An ensemble of " + counted(study.models.size(), "model");
    if (study.attack > 0) lines << "⚠ Under attack: FGSM, ε = " + formatNumber(study.attack);
    if (model.cached > 0) lines << "From the cache: " + count(model.cached) + " of " + count(study.size());
    return lines.join('\n');
}

}  // namespace

StudyPanel::StudyPanel(Workspace& workspace)
    : session_(workspace.session), marking_(workspace.marking), findings_(new FindingsList(workspace)) {
    setHelp(fit_,
            "A reference set holds ordinary samples, from which the method learns what ordinary looks like. "
            "Cross-fitting uses the data itself instead, a part at a time. A temperature above 1 means that the model "
            "was too confident, and has been softened.");
    reject_->setRange(0, kSliderSteps - 2);
    reject_->setMinimumHeight(20);
    setHelp(reject_,
            "Sets aside this share of the data, the most uncertain first, as one would for a person to check.");
    setHelp(givenLabels_,
            "Your labels and classes count in every view and figure. This sets them aside for a while, and shows the "
            "model as it was.");
    setHelp(draw_, "Samples that you picked are no fair test. Random ones calibrate the model and measure it.");
    onClick(draw_, &workspace.selection, &Selection::randomLabelsWanted);
    connect(givenLabels_, &QCheckBox::clicked, &session_, &Session::setShowsGivenLabels);
    listLosses(*loss_);
    layOut();
    connectControls();
    connect(&session_, &Session::analysisChanged, this, &StudyPanel::displayStudy);
    connect(&session_, &Session::settingsChanged, this, &StudyPanel::displaySettings);
    connect(&session_, &Session::rejectChanged, this, &StudyPanel::displayReject);
    connect(&session_, &Session::stopped, this, &StudyPanel::displayStudy);
}

void StudyPanel::layOut() {
    QVBoxLayout* layout = column(this, 14, 6);
    const auto addSection = [&](QWidget* heading, std::initializer_list<QWidget*> parts) {
        layout->addWidget(heading);
        for (QWidget* part : parts) layout->addWidget(part);
        layout->addSpacing(10);
    };
    addSection(title_, {about_, facts_, loss_, givenLabels_, unguaranteed_, draw_});
    addSection(makeLabel("METHOD", "section"), {settings_.method, settings_.methodParameters, fit_, undoReference_});
    addSection(makeLabel("DECISION RULE", "section"), {settings_.rule, settings_.ruleParameters});
    addSection(makeLabel("REJECT", "section"), {reject_, rejected_});
    addSection(makeLabel("WORTH A LOOK", "section"), {findings_});
    layout->addStretch();
}

void StudyPanel::connectControls() {
    connect(loss_, &QComboBox::activated, this, &StudyPanel::retrain);
    onClick(undoReference_, this, [this] { session_.chooseReference({}); });
    connect(&settings_, &SettingsControls::edited, this,
            [this](const Settings& settings) { session_.setSettings(settings); });
    connect(reject_, &QSlider::valueChanged, this,
            [this](int step) { session_.setRejectShare(1.0 * step / kSliderSteps); });
}

void StudyPanel::retrain(int lossIndex) {
    StudySpec spec = session_.spec();
    spec.demoLoss = static_cast<Loss>(lossIndex);
    session_.reopen(spec);
}

void StudyPanel::displayStudy() {
    if (!session_.analysis()) return;
    const Analysis& analysis = *session_.analysis();
    const Study& study = *analysis.study;
    title_->setText(text(study.title));
    about_->setText(text(study.about));
    about_->setVisible(!study.about.empty());
    facts_->setText(factsOf(study));
    facts_->setToolTip(study.model().preprocessing.empty()
                           ? QString()
                           : tooltip("The network sees " + text(study.model().preprocessing) + "."));
    loss_->setVisible(!session_.spec().demo.empty() && findDemo(session_.spec().demo).trains);
    loss_->setCurrentIndex(static_cast<int>(session_.spec().demoLoss));
    fit_->setText(text(describeFit(analysis)));
    undoReference_->setVisible(!session_.spec().referenceSamples.empty());
    displayLabels(study);
    setRole(fit_, analysis.run->basis == FitBasis::CrossFit ? "caution" : "note");
    displaySettings();
    settings_.offerFor(study);
    displayReject();
}

void StudyPanel::displayLabels(const Study& study) {
    const bool showsGiven = session_.project().showsGivenLabels;
    givenLabels_->setVisible(!study.model().isBackbone &&
                             ((showsGiven && !marking_.marks().empty()) || session_.study() != session_.opened()));
    givenLabels_->setChecked(showsGiven);
    const Words classes = study.model().head ? classesWithoutGuarantee(study) : Words();
    unguaranteed_->setText("There is no guarantee yet for " + breakable(text(listInWords(classes, "or", 3))) + '.');
    for (QWidget* part : std::initializer_list<QWidget*>{unguaranteed_, draw_}) part->setVisible(!classes.empty());
}

void StudyPanel::displaySettings() {
    settings_.display(session_.settings());
}

void StudyPanel::displayReject() {
    const QSignalBlocker quiet(reject_);
    reject_->setValue(
        qRound((session_.rejectShare() > 0 ? session_.rejectShare() : session_.rejectPoint().share) * kSliderSteps));
    if (session_.analysis()) rejected_->setText(rejectionOf(*session_.analysis(), session_.rejectPoint()));
}

}  // namespace beliefscope::ui
