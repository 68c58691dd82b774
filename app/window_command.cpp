#include <QScreen>

#include "app/application.h"
#include "app/commands.h"
#include "app/flags.h"
#include "ui/main_window.h"

namespace beliefscope::app {
namespace {

void requireDisplay() {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(variable)) return;
    }
    throw InputError("there is no display to open the window on; the commands analyze and render need none");
}

void runWindow(const StudyOptions& options, bool namesStudy) {
    const Project project = namesStudy ? options.project() : Project();
    requireDisplay();

    const auto application = startQt();
    ui::applyTheme(ui::savedTheme());
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    const QSize roomy(1440, 880);
    window.resize(roomy.boundedTo(window.screen()->availableSize()));
    if (window.size() != roomy) window.setWindowState(Qt::WindowMaximized);
    window.show();
    if (namesStudy) window.openProject(project);
    QApplication::exec();
}

}  // namespace

void addWindowCommand(CLI::App& program) {
    const auto options = std::make_shared<StudyOptions>();
    options->addTo(program);
    options->addPositionalProject(program);
    // Such a flag would go to the window, and be lost on the command.
    for (CLI::App* command : program.get_subcommands(nullptr)) {
        command->preparse_callback([&program](std::size_t /*remaining*/) {
            if (program.parse_order().empty()) return;
            throw UsageError(program.parse_order().front()->get_name() + " goes after the command's name");
        });
    }
    program.callback([&program, options] {
        if (program.get_subcommands().empty()) runWindow(*options, !program.parse_order().empty());
    });
}

}  // namespace beliefscope::app
