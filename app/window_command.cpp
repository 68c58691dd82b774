#include <QScreen>

#include "app/application.h"
#include "app/commands.h"
#include "app/flags.h"
#include "app/scene_options.h"
#include "ui/shell/main_window.h"

namespace beliefscope::app {
namespace {

constexpr const char* kTeachingGroup = "Teaching";

void requireDisplay() {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(variable)) return;
    }
    throw InputError("there is no display to open the window on; the commands analyze and render need none");
}

struct WindowOptions {
    StudyOptions study;
    LessonOptions lesson;
    bool showsPlayground = false;
    bool isPresenting = false;
};

void runWindow(const WindowOptions& options, bool namesStudy) {
    Project project = namesStudy ? options.study.project() : Project();
    project.showsGivenLabels = false;
    const std::optional<Lesson> lesson = options.lesson.lesson();
    if (namesStudy && (lesson || options.showsPlayground))
        throw UsageError("--lesson and --playground cannot be used with a study's flags");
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
    if (options.showsPlayground) window.pages().turnTo("playground");
    if (lesson) window.lessonBar().open(*lesson, options.lesson.step());
    window.presentation().setPresenting(options.isPresenting);
    QApplication::exec();
}

}  // namespace

void addWindowCommand(CLI::App& program) {
    const auto options = std::make_shared<WindowOptions>();
    program.option_defaults()->group(kTeachingGroup);
    options->lesson.addTo(program);
    program.add_flag("--playground", options->showsPlayground, "Start in the playground");
    program.add_flag("--present", options->isPresenting, "Start in presentation mode");
    options->study.addTo(program);
    options->study.addPositionalProject(program);
    // A flag before a command's name would go to the window and be ignored, so it is refused.
    for (CLI::App* command : program.get_subcommands(nullptr)) {
        command->preparse_callback([&program](std::size_t /*remaining*/) {
            if (program.parse_order().empty()) return;
            throw UsageError(program.parse_order().front()->get_name() + " goes after the command's name");
        });
    }
    program.callback([&program, options] {
        const auto isOfStudy = [](const CLI::Option* option) { return option->get_group() != kTeachingGroup; };
        if (program.get_subcommands().empty())
            runWindow(*options, std::ranges::any_of(program.parse_order(), isOfStudy));
    });
}

}  // namespace beliefscope::app
