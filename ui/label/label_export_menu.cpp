#include "ui/label/label_export_menu.h"

#include <QDateTime>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/export/model_export.h"
#include "core/export/samples_csv.h"
#include "core/export/selection_export.h"
#include "core/label/labelled_study.h"
#include "core/project/saved_fit.h"
#include "core/study/options.h"
#include "ui/shell/exports.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

/// The open project as it is at one moment. An export works from this, since the study may change or go meanwhile, and
/// the window's analysis may not have the last label yet.
struct LabelledProject {
    explicit LabelledProject(const Workspace& workspace)
        : project(workspace.session.project()), opened(workspace.session.opened()) {
        project.marks = workspace.marking.marks();
    }

    std::shared_ptr<const Study> study(const Job& job) const { return learnFrom(project.marks, opened, job); }
    void exportModelTo(const fs::path& file, const Job& job) const {
        exportModel(analyse(study(job), project.settings, job), project, file, job);
    }

    Project project;
    std::shared_ptr<const Study> opened;
};

}  // namespace

LabelExportMenu::LabelExportMenu(Workspace& workspace, QWidget* window)
    : QMenu("Export the model or the la&bels", window), workspace_(workspace), session_(workspace.session) {
    addAction("Use the model on &other images…", this, &LabelExportMenu::tryOnImages);
    addAction("Save the &model and its fit…", this, &LabelExportMenu::saveModel);
    addAction("Export one ONNX file for the &line…", this, [this] {
        if (session_.analysis() || hasModel()) askToExportLineModel(workspace_, parentWidget());
    });
    addSeparator();
    addAction("Save the labels as &CSV…", this, &LabelExportMenu::saveLabels);
    addAction("Copy the images into &folders by label…", this, &LabelExportMenu::copyIntoFolders);
    const auto followStudy = [this] {
        for (QAction* action : actions()) action->setEnabled(session_.study() != nullptr);
    };
    followStudy();
    connect(&session_, &Session::studyReplaced, this, followStudy);
}

bool LabelExportMenu::hasModel() {
    const auto why = whyNoModelToExport(*session_.study());
    if (why) emit session_.failed(text(*why));
    return !why;
}

void LabelExportMenu::saveModel() {
    if (!hasModel()) return;
    const LabelledProject now(workspace_);
    const QString ending = text(endingOfExportedModel(*session_.study()));
    const auto file = askForFileToSave(parentWidget(), "Save the model", text(now.opened->title) + ending,
                                       "Models (*" + ending + ')');
    if (!file) return;
    session_.write([now, file](const Job& job) {
        now.exportModelTo(*file, job);
        return Written{"The model is in " + text(file->string()) + ", and its fit in " +
                       text(fitBeside(*file).filename().string())};
    });
}

void LabelExportMenu::tryOnImages() {
    if (!hasModel()) return;
    const LabelledProject now(workspace_);
    const std::string name = fs::path(now.opened->title).filename().string() +
                             QDateTime::currentDateTime().toString("-yyyyMMdd-hhmmss").toStdString();
    const fs::path model = modelsFolder() / (name + endingOfExportedModel(*session_.study()));
    const auto images = askForFolder(parentWidget(), "Choose the images for the model to judge");
    if (!images) return;
    session_.writing().enqueue([this, now, model, images](const Job& job, const JobLane::Post&) {
        now.exportModelTo(model, job);
        Project project{.spec = {.model = model,
                                 .data = *images,
                                 .followsExif = now.project.spec.followsExif,
                                 .device = now.project.spec.device}};
        useSavedFit(project, fitBeside(model));
        return [this, project] {
            emit projectWanted(project);
            emit session_.announced("The model is in " + text(project.spec.model.string()));
        };
    });
}

void LabelExportMenu::saveLabels() {
    const LabelledProject now(workspace_);
    const auto file = askForFileToSave(parentWidget(), "Save the labels", "labels.csv", "Tables (*.csv)");
    if (!file) return;
    session_.write([now, file](const Job& job) {
        requireNoSource(*file, now.project.spec);
        writeFile(*file, labelsCsv(*now.study(job)));
        return Written{"The labels are in " + text(file->string())};
    });
}

void LabelExportMenu::copyIntoFolders() {
    const LabelledProject now(workspace_);
    const auto folder = askForFolder(parentWidget(), "Choose where the folders of copies go");
    if (!folder) return;
    session_.write([now, folder](const Job& job) {
        const auto study = now.study(job);
        const ExportedSelection all{.rows = study->wholeData(),
                                    .marks = marksByRow(now.project.marks, *study),
                                    .sources = now.project.spec,
                                    .study = study};
        const Copies copies = exportCopies(all, FolderBy::Label, *folder, job);
        return Written{"Copied " + counted(copies.count, "image") + " into " + text(folder->string()), copies.skipped};
    });
}

}  // namespace beliefscope::ui
