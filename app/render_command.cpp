
#include "app/application.h"
#include "app/commands.h"
#include "app/flags.h"
#include "app/scene_options.h"
#include "core/export/summary.h"
#include "core/workbench/charts.h"
#include "ui/plots/figure_file.h"
#include "ui/shell/render.h"
#include "ui/style/theme.h"

namespace beliefscope::app {
namespace {

using ui::View;

struct RenderOptions {
    StudyOptions study;
    LessonOptions lesson;
    std::vector<std::string> scene;
    ui::RenderRequest request;
    ui::ThemeMode theme = ui::ThemeMode::Light;
    bool printsJson = false;
};

QSize parsePixels(Text text) {
    const Size size = parseSize(text);  // parseSize reads HxW, and this flag takes WxH
    if (std::min(size.height, size.width) < 200) throw UsageError("a picture takes at least 200 pixels each way");
    return {size.height, size.width};
}

Scene::Page pageOf(View view) {
    if (view == View::Calculator) return Scene::Page::Calculator;
    if (view == View::Fuse) return Scene::Page::Fuse;
    if (view == View::Cluster) return Scene::Page::Cluster;
    return view > View::Window ? Scene::Page::Playground : Scene::Page::Study;
}

Scene sceneToStartFrom(const ui::RenderRequest& request) {
    return request.lesson ? request.lesson->steps[request.step].scene : Scene{.page = pageOf(request.view)};
}

void render(const RenderOptions& options) {
    ui::RenderRequest request = options.request;
    if (options.printsJson && request.view != View::Map) throw UsageError("--json is for --view map");
    request.lesson = options.lesson.lesson();
    request.step = options.lesson.step();
    request.scene = sceneToStartFrom(request);
    const Project project = setScene(request.scene, options.study, options.scene);
    if (request.view != View::Window && request.scene.page != pageOf(request.view))
        throw UsageError("this scene does not have that view; --view window draws any scene");
    const auto study = request.scene.page == Scene::Page::Study ? openWithProgress(project) : nullptr;

    const auto application = startQtWithoutDisplay();
    ui::applyTheme(options.theme);
    const ui::Rendered rendered = ui::render(project, study, request, ProgressLine().job());
    if (options.printsJson) print(mapJson(rendered.map.get()));
    if (study) printProblems(rendered.analysis ? rendered.analysis->warnings() : study->warnings, study->skipped);
}

/// Adds a flag that is short for --scene KEY=VALUE.
void addSceneFlag(CLI::App& command, RenderOptions& options, Text key, Text typeName, Text help) {
    addFlag(command, "--" + key, typeName, help, [&options, key](Text value) {
        Scene{.page = Scene::Page::Study}.assign(key, value);
        options.scene.push_back(key + '=' + value);
    });
}

/// Adds --view. The name of one of Evaluate's plots selects View::Reject, with that plot in the scene.
void addViewFlag(CLI::App& command, RenderOptions& options) {
    std::string names(kNames<View>);
    for (const ChartKind& chart : chartCatalogue()) names += '|' + chart.name;
    addFlag(command, "--view", "NAME", names, [&options, names](Text name) {
        const bool isChart = parseWord<int>(name, names) >= std::ssize(split(kNames<View>, '|'));
        options.request.view = isChart ? View::Reject : parseWord<View>(name);
        if (isChart) options.scene.push_back("plot=" + name);
    })->required();
}

}  // namespace

void addRenderCommand(CLI::App& program) {
    const auto options = std::make_shared<RenderOptions>();
    ui::RenderRequest& request = options->request;
    CLI::App& command = *program.add_subcommand("render", "Save a picture of a view, with no display");
    addViewFlag(command, *options);
    addFlag(command, "--out", "FILE", "A .png, .pdf or .svg", [&](Text file) {
        ui::checkFigureName(file);
        request.file = file;
    })->required();
    addSceneFlag(command, *options, "sample", "ID", "The sample to show; by default the most uncertain");
    addSceneFlag(command, *options, "space", std::string(kNames<MapSpace>), "The kind of map; by default the best");
    addSceneFlag(command, *options, "tab", std::string(kStudyTabs), "The window's tab");
    command
        .add_option_function<std::vector<std::string>>(
            "--scene",
            [&scene = options->scene](const auto& assignments) {
                std::ranges::copy(assignments, std::back_inserter(scene));
            },
            "A setting as a lesson has them, such as layer=possibility:cat or data=moons; may be repeated")
        ->type_name("KEY=VALUE");
    options->lesson.addTo(command);
    command.add_flag("--json", options->printsJson, "Print the map's agreement as JSON");
    addChoice<ui::ThemeMode>(command, "--theme", options->theme, "Light by default", "light|dark");
    command.add_flag("--present", request.isPresenting, "Large type, as in presentation mode");
    addFlag(command, "--pixels", "WxH", "The picture's size; a PNG has twice as many each way",
            [&](Text text) { request.size = parsePixels(text); });
    options->study.addTo(command);
    command.callback([options] { render(*options); });
}

}  // namespace beliefscope::app
