#include "ui/shell/model_menu.h"

#include <QFileDialog>
#include <QInputDialog>

#include "core/open/trust.h"
#include "core/project/saved_fit.h"
#include "core/run/attack.h"
#include "core/run/runner.h"
#include "core/study/options.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

const QString kFitFilter = "Saved fits (*.npz);;All files (*)";

}  // namespace

ModelMenu::ModelMenu(Session& session, QWidget* window) : QMenu("&Model", window), session_(session) {
    const auto always = [](const Study&) { return true; };
    addAction("&Train a model…", this, &ModelMenu::trainingWanted);
    addSeparator();
    addEntry(
        "Add models for an &ensemble…", [](const Study& study) { return !runnerOf(study).models.empty(); },
        [this] { askForModels(); });
    addEntry(
        "Keep the first model &only", [](const Study& study) { return study.models.size() > 1; },
        [this] { change([](StudySpec& spec) { spec.moreModels.clear(); }); });
    addEntry(
        "Mark the outputs as e&vidence", [](const Study& study) { return !study.model().prior; },
        [this] { change([](StudySpec& spec) { spec.givesEvidence = true; }); });
    addEntry(
        "U&nmark them", [this](const Study&) { return session_.spec().givesEvidence; },
        [this] { change([](StudySpec& spec) { spec.givesEvidence = false; }); });
    addSeparator();
    addEntry(
        "&Attack the data (FGSM)…", [](const Study& study) { return !whyNoAttack(study); }, [this] { askForAttack(); });
    setToolTipsVisible(true);
    connect(this, &QMenu::aboutToShow, this, [this, attack = actions().back()] {
        attack->setToolTip(session_.analysis() ? text(whyNoAttack(*session_.study()).value_or("")) : "");
    });
    addEntry(
        "En&d the attack", [](const Study& study) { return study.attack > 0; },
        [this] { change([](StudySpec& spec) { spec.attack = 0; }); });
    addSeparator();
    addEntry("&Group the classes by a file…", always, [this] {
        const QString file = QFileDialog::getOpenFileName(parentWidget(), "A table of classes and their groups");
        if (!file.isEmpty()) change([&](StudySpec& spec) { spec.groups = file.toStdString(); });
    });
    addEntry(
        "Use t&he usual groups", [this](const Study&) { return !session_.spec().groups.empty(); },
        [this] { change([](StudySpec& spec) { spec.groups.clear(); }); });
    addSeparator();
    addEntry("&Save the fit and threshold…", always, [this] { askToSaveFit(); });
    addEntry("&Use a saved fit…", always, [this] {
        const QString file = QFileDialog::getOpenFileName(parentWidget(), "Use a saved fit", {}, kFitFilter);
        if (!file.isEmpty()) useFit(file.toStdString());
    });
    addEntry(
        "Sto&p using it", [](const Study& study) { return study.savedFit() != nullptr; },
        [this] { change([](StudySpec& spec) { spec.fit.clear(); }); });
}

void ModelMenu::addEntry(const QString& title, const std::function<bool(const Study&)>& isOffered,
                         const std::function<void()>& act) {
    QAction* action = addAction(title, this, act);
    action->setEnabled(false);
    connect(&session_, &Session::analysisChanged, action,
            [this, action, isOffered] { action->setEnabled(session_.analysis() && isOffered(*session_.study())); });
}

void ModelMenu::change(const std::function<void(StudySpec&)>& edit) {
    StudySpec spec = session_.spec();
    edit(spec);
    session_.reopen(spec);
}

void ModelMenu::askForModels() {
    std::vector<fs::path> files;
    for (const QString& file : QFileDialog::getOpenFileNames(parentWidget(), "Models of the same classes"))
        files.emplace_back(file.toStdString());
    if (!files.empty()) addModels(files);
}

void ModelMenu::addModels(const std::vector<fs::path>& files) try {
    // The user chose these, so they are trusted. That does not extend to the project's other models.
    for (const fs::path& file : files) rememberTrust(fingerprintOf(file));
    change([&](StudySpec& spec) { spec.moreModels.insert(spec.moreModels.end(), files.begin(), files.end()); });
} catch (const InputError& error) {
    emit session_.failed(error.what());
}

void ModelMenu::askForAttack() {
    bool isAccepted = false;
    const double epsilon = QInputDialog::getDouble(parentWidget(), "Attack the data",
                                                   "How far each pixel moves (ε), as a share of white:", 0.03, 0.004, 1,
                                                   3, &isAccepted, {}, 0.01);
    if (isAccepted) change([&](StudySpec& spec) { spec.attack = epsilon; });
}

void ModelMenu::askToSaveFit() {
    const auto analysis = session_.analysis();  // the study may go while the dialog is open
    const Project project = session_.project();
    const auto file = askForFileToSave(parentWidget(), "Save the fit", "fit.npz", kFitFilter);
    if (!file) return;
    session_.write([file, analysis, project](const Job& /*job*/) {
        requireNoSource(*file, project.spec);
        saveFit(*analysis, project.rejectShare, *file);
        return Written{"The fit is in " + text(file->string())};
    });
}

void ModelMenu::useFit(const fs::path& file) try {
    Project project = session_.project();
    useSavedFit(project, file);
    project.view = {};
    project.isChanged = true;
    session_.open(project);
} catch (const InputError& error) {
    emit session_.failed(error.what());
}

}  // namespace beliefscope::ui
