#include "ui/opening/project_files.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "core/project/drafts.h"
#include "ui/opening/moved_files_dialog.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

constexpr int kMostRecent = 8;
const QString kProjectFilter = QString("BeliefScope projects (*%1)").arg(kProjectEnding);

void remember(const fs::path& file) {
    QStringList files = QStringList(text(file.lexically_normal().string())) + ProjectFiles::recent();
    files.removeDuplicates();
    QSettings().setValue("recent", files.mid(0, kMostRecent));
}

}  // namespace

ProjectFiles::ProjectFiles(Workspace& workspace, QWidget* window, std::function<std::string()> currentTab)
    : QObject(window), workspace_(workspace), window_(window), currentTab_(std::move(currentTab)) {
    connect(&workspace.session, &Session::asked, this, [this](const Project& project, Question::Topic topic) {
        if (topic == Question::Topic::Trust) askForTrust(project);
    });
    const JobLane* exports = &workspace.session.writing();
    connect(exports, &JobLane::failed, this, [this] { quitsAfterExports_ = false; });
    connect(&workspace.session, &Session::skippedInExport, this, [this] { quitsAfterExports_ = false; });
    connect(exports, &JobLane::activityChanged, this, [this, exports] {
        if (!exports->isBusy() && std::exchange(quitsAfterExports_, false))
            QMetaObject::invokeMethod(window_, &QWidget::close, Qt::QueuedConnection);
    });
}

QStringList ProjectFiles::recent() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void ProjectFiles::askToOpen() {
    const QString file =
        QFileDialog::getOpenFileName(window_, "Open a project", QFileInfo(recent().value(0)).path(), kProjectFilter);
    if (!file.isEmpty()) openFile(file.toStdString());
}

void ProjectFiles::openFile(const fs::path& file) try { open(readProject(file)); } catch (const InputError& error) {
    emit workspace_.session.failed(error.what());
}

bool ProjectFiles::open(const Project& project) {
    // Unsaved tags alone need no question, since they are kept in a draft.
    if (hasUnsavedWork(workspace_.session.project()) && !mayLeave()) return false;
    load(project);
    return true;
}

void ProjectFiles::load(const Project& project) {
    const bool wasStored = !project.file.empty() || project.spec.trust == Trust::Ask;
    if (wasStored && !missingFiles(project.spec).empty()) {
        auto* dialog = new MovedFilesDialog(project, window_);
        connect(dialog, &MovedFilesDialog::repaired, this, [this, project](const Project& found) {
            try {
                moveDraft(project, found);
                load(found);
            } catch (const InputError& error) {
                emit workspace_.session.failed(error.what());
            }
        });
        return dialog->open();
    }
    if (!project.file.empty()) remember(project.file);
    emit opening(project);
    workspace_.session.open(project);
}

void ProjectFiles::askForTrust(const Project& project) {
    if (project.spec.trust == Trust::Withheld) {
        emit workspace_.session.openingFailed(
            "This project has no saved outputs, so there is nothing to show without its model.");
        return;
    }
    auto* box = named(new QMessageBox(QMessageBox::Warning, "Load this model?", {}, QMessageBox::Cancel, window_),
                      "trustQuestion");
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    QStringList models{text(project.spec.model.string())};
    for (const fs::path& model : project.spec.moreModels) models << text(model.string());
    box->setText(
        "This project names a model that you have not opened before:\n\n" + breakable(models.join('\n')) +
        "\n\nA model is a program, and can do whatever you can. Load it only if you trust where it came from.");
    for (const Trust trust : {Trust::Withheld, Trust::Given}) {
        QPushButton* button =
            box->addButton(trust == Trust::Given ? "Load the model" : "Open without it", QMessageBox::AcceptRole);
        button->setObjectName(trust == Trust::Given ? "giveTrust" : "withholdTrust");
        Project answered = project;
        answered.spec.trust = trust;
        onClick(button, this, [this, answered] { load(answered); });
    }
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

bool ProjectFiles::hasUnsaved() const {
    return workspace_.session.study() &&
           (workspace_.marking.hasUnsaved() || hasUnsavedWork(workspace_.session.project()));
}

bool ProjectFiles::mayLeave() {
    if (!hasUnsaved()) return true;
    QMessageBox box(QMessageBox::Question, "Save the project?", "Save the project first?",
                    QMessageBox::Save | QMessageBox::Cancel, window_);
    box.setInformativeText(
        "If not, unsaved labels, classes and tags are kept on this computer, and come back when you open the same "
        "study. Everything else is "
        "lost, such as a goal, an ensemble or a chosen reference set.");
    const QAbstractButton* leave = box.addButton("Not now", QMessageBox::DestructiveRole);
    if (box.exec() != QMessageBox::Save) return box.clickedButton() == leave;
    save();
    return !hasUnsaved();
}

bool ProjectFiles::mayAbandonExports() {
    QMessageBox box(QMessageBox::Question, "Wait for the export?", "An export is still being written.",
                    QMessageBox::Cancel, window_);
    box.setInformativeText("If you quit now, its files will be missing or incomplete.");
    QPushButton* wait = box.addButton("Wait, then quit", QMessageBox::AcceptRole);
    const QPushButton* quit = box.addButton("Quit now", QMessageBox::DestructiveRole);
    box.setDefaultButton(wait);
    const JobLane& exports = workspace_.session.writing();
    connect(&exports, &JobLane::activityChanged, &box,
            [&] { box.setText(exports.isBusy() ? box.text() : "The export has ended."); });
    box.exec();
    const bool isWriting = exports.isBusy();
    quitsAfterExports_ = box.clickedButton() == wait && isWriting;
    return box.clickedButton() == quit || (box.clickedButton() == wait && !isWriting);
}

void ProjectFiles::save() {
    const fs::path file = workspace_.session.project().file;
    if (file.empty()) return saveAs();
    saveTo(file);
}

void ProjectFiles::saveAs() {
    const Project& project = workspace_.session.project();
    fs::path suggested = project.file;
    if (suggested.empty())
        suggested =
            (project.spec.data / "..").lexically_normal() / (workspace_.session.study()->title + kProjectEnding);
    if (!project.spec.demo.empty() && project.file.empty()) suggested = suggested.filename();
    if (const auto file = askForFileToSave(window_, "Save the project", text(suggested.string()), kProjectFilter))
        saveTo(*file);
}

void ProjectFiles::saveTo(const fs::path& file) {
    Session& session = workspace_.session;
    if (!session.study() || session.isReplacingProject()) {
        emit session.failed(
            "Nothing was saved, since a study is opening. Save again once it shows; your tags are kept meanwhile.");
        return;
    }
    Project project = session.project();
    const Marks changes = changesBetween(project.marks, workspace_.marking.marks());
    project.view = workspace_.selection.view();
    project.view.tab = currentTab_();
    try {
        session.noteSaved(saveProject(std::move(project), file, changes));
        remember(session.project().file);
        emit session.announced("Saved " + text(file.string()));
    } catch (const InputError& error) {
        emit session.failed(error.what());
    }
}

}  // namespace beliefscope::ui
