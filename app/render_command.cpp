#include <QLoggingCategory>

#include "app/application.h"
#include "app/commands.h"
#include "app/flags.h"
#include "core/data/preprocessing.h"
#include "ui/plots/figure_file.h"
#include "ui/render.h"
#include "ui/style/theme.h"

namespace beliefscope::app {
namespace {

struct RenderOptions {
    StudyOptions study;
    ui::RenderRequest request;
    ui::ThemeMode theme = ui::ThemeMode::Light;
};

QSize parsePixels(const std::string& text) {
    const Size size = parseSize(text);  // it reads height first; a picture is named width first
    if (std::min(size.height, size.width) < 200) throw UsageError("a picture takes at least 200 pixels each way");
    return {size.height, size.width};
}

void render(const RenderOptions& options) {
    const Project project = options.study.project();
    const auto study = openWithProgress(project.spec);

    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_SCALE_FACTOR", "2");  // a plot inside the window is drawn at the screen's resolution
    QLoggingCategory::setFilterRules("default.warning=false");  // that platform warns of each thing a desktop would do
    const auto application = startQt();
    ui::applyTheme(options.theme);
    const auto analysis = ui::render(project, study, options.request);
    printProblems(analysis ? analysis->warnings() : study->warnings, study->skipped);
}

}  // namespace

void addRenderCommand(CLI::App& program) {
    using ui::Tab;
    using ui::View;
    const auto options = std::make_shared<RenderOptions>();
    ui::RenderRequest& request = options->request;
    CLI::App& command = *program.add_subcommand("render", "Save a picture of a view, with no display");
    addChoice<View>(
        command, "--view", request.view,
        {{"beliefs", View::Beliefs}, {"map", View::Map}, {"reject", View::Reject}, {"window", View::Window}},
        "What to draw")
        ->required();
    addFlag(command, "--out", "FILE", "A .png, .pdf or .svg", [&](const std::string& file) {
        ui::checkFigureName(file);
        request.file = file;
    })->required();
    addFlag(command, "--sample", "ID", "The sample to show; by default the most doubtful",
            [&](const std::string& id) { request.sample = id; });
    addChoice<MapSpace>(command, "--space", request.space,
                        {{"input", MapSpace::Input}, {"features", MapSpace::Feature}, {"pca", MapSpace::Pca}},
                        "The map's plane");
    addChoice<Tab>(command, "--tab", request.tab,
                   {{"images", Tab::Images}, {"map", Tab::Map}, {"evaluate", Tab::Evaluate}, {"inspect", Tab::Inspect}},
                   "The window's tab");
    addChoice<ui::ThemeMode>(command, "--theme", options->theme,
                             {{"light", ui::ThemeMode::Light}, {"dark", ui::ThemeMode::Dark}}, "Light by default");
    addFlag(command, "--pixels", "WxH", "The picture's size; a PNG has twice as many each way",
            [&](const std::string& text) { request.size = parsePixels(text); });
    options->study.addTo(command);
    command.callback([options] { render(*options); });
}

}  // namespace beliefscope::app
