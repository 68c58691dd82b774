#include "ui/shell/exports.h"

#include <QMessageBox>
#include <QPointer>

#include "core/base/files.h"
#include "core/export/export.h"
#include "core/export/line_export.h"
#include "core/study/options.h"
#include "ui/evaluate/report.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

/// What the file promises is too long for the status strip, and should be read before the file is used.
void showLineReport(const fs::path& file, const ScriptReport& report, QWidget* window) {
    QStringList paragraphs = text(report.result).split('\n');
    for (const std::string& warning : report.warnings) paragraphs << "⚠ " + text(warning);
    paragraphs.prepend("Wrote " + text(file.filename().string()) + '.');
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Exported for the line", {}, QMessageBox::Ok, window);
    box->setObjectName("lineReport");
    box->setTextFormat(Qt::PlainText);
    box->setText(paragraphs.join("\n\n"));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setModal(false);
    box->show();
}

}  // namespace

void askToExportResults(Workspace& workspace, QWidget* window, bool withPlaces) {
    const auto mapper = withPlaces ? workspace.overlays.mapper() : nullptr;
    const auto analysis = workspace.session.analysis();
    Project project = workspace.session.project();
    project.marks = workspace.marking.marks();
    const auto audit = workspace.auditing.sharedAudit();
    const auto folder = askForResultsFolder(window);
    if (!folder) return;
    workspace.session.write([folder, analysis, audit, project, mapper](const Job& job) {
        Audit checks = auditOf(*analysis, job, audit.get());
        if (mapper) checks.places = std::make_shared<const StudyPlaces>(mapAllPlaces(*analysis, *mapper, false, job));
        exportResults(*analysis, checks, project, *folder, job);
        return Written{"The results are in " + text(folder->string())};
    });
}

void askToExportLineModel(Workspace& workspace, QWidget* window) {
    Session& session = workspace.session;
    const auto analysis = session.analysis();
    const Project project = session.project();
    if (!analysis) return;
    if (const auto why = whyNoLineModel(*analysis)) return emit session.failed(text(*why));
    const auto file = askForFileToSave(window, "Export for the production line", "line.onnx", "ONNX models (*.onnx)");
    if (!file) return;
    session.write([file, analysis, project, parent = QPointer(window)](const Job& job) {
        const ScriptReport report = exportLineModel(*analysis, project, *file, job);
        return Written{"The file is in " + text(file->string()), {}, [=] {
                           if (parent) showLineReport(*file, report, parent);
                       }};
    });
}

void askToWriteReport(Workspace& workspace, Effort effort, QWidget* window) {
    Session& session = workspace.session;
    const auto analysis = session.analysis();
    const auto audit = workspace.auditing.sharedAudit();
    Project project = session.project();
    project.marks = workspace.marking.marks();
    const auto file = askForFileToSave(window, "Write a report", "report.html", "Web pages (*.html)");
    if (!file) return;
    // The figures are drawn on the GUI thread, between two jobs.
    session.writing().enqueue([&session, file, analysis, audit, project, effort](const Job& job, const JobLane::Post&) {
        requireNoSource(*file, project.spec);
        return [&session, file, content = gatherReport(project, analysis, effort, job, audit.get())] {
            session.write([file, html = reportHtml(content)](const Job& /*job*/) {
                writeFile(*file, html);
                return Written{"The report is in " + text(file->string())};
            });
        };
    });
}

}  // namespace beliefscope::ui
