#include "ui/shell/render.h"

#include <QApplication>

#include "ui/cluster/cluster_view.h"
#include "ui/evaluate/evaluate_view.h"
#include "ui/evaluate/plot_pane.h"
#include "ui/fuse/fuse_view.h"
#include "ui/map/map_view.h"
#include "ui/plots/figure_file.h"
#include "ui/shell/main_window.h"
#include "ui/teach/calculator_view.h"
#include "ui/teach/loss_plot.h"
#include "ui/teach/playground_page.h"
#include "ui/teach/spaces_figure.h"
#include "ui/teach/working_sheet.h"
#include "ui/views/inspector.h"
#include "ui/views/table_page.h"

namespace beliefscope::ui {
namespace {

/// Views hear of a study only if they are made before it is opened, so each function makes its view first.
class Renderer {
public:
    Renderer(const Project& project, std::shared_ptr<const Study> study, const RenderRequest& request, const Job& job)
        : project_(project), study_(std::move(study)), request_(request), scene_(request.scene) {
        const auto fail = [this](const QString& message) { failure_ = message; };
        QObject::connect(&workspace_.session, &Session::failed, fail);
        QObject::connect(&workspace_.background, &Background::failed, fail);
        QObject::connect(&workspace_.session, &Session::activityChanged, [this, job] {
            if (const JobLane* lane = workspace_.session.busyLane()) job.report(lane->progress());
        });
        scene_.plays = false;
    }

    Rendered render() {
        if (request_.view == View::Window) {
            drawWindow();
        } else if (request_.view == View::Calculator) {
            CalculatorView view;
            saveWhole(view, staged(view), 1000);
        } else if (request_.view == View::Fuse) {
            FuseView view(workspace_);
            saveWhole(view, staged(view), 340);
        } else if (request_.view == View::Cluster) {
            ClusterView view(workspace_);
            save(view, staged(view), {800, 640});
        } else if (!study_) {
            drawPlayground();
        } else if (study_->needsLabels()) {
            throw InputError(whyCannotRun(project_.settings, *study_).value());
        } else if (!study_->hasOutputs()) {
            drawTable();
        } else if (request_.view == View::Map) {
            drawMap();
        } else if (request_.view == View::Beliefs) {
            drawBeliefs();
        } else {
            drawPlot();
        }
        return {workspace_.session.analysis(), map_};
    }

private:
    void drawWindow() {
        MainWindow window(workspace_);
        window.presentation().setPresenting(request_.isPresenting);
        if (study_) open();
        if (request_.lesson) window.lessonBar().showText(*request_.lesson, request_.step);
        window.stage(scene_);
        save(window, window, {1280, 720});
    }

    void drawTable() {
        if (request_.view != View::Map)
            throw InputError("a table of attributes has no beliefs without a model; --view map draws its scatter");
        TablePage page(workspace_.session);
        open();
        save(page, page.figure(), {800, 720});
    }

    void drawMap() {
        MapView view(workspace_);
        open();
        view.stage(scene_.map);
        if (scene_.sample.empty()) view.hideSelection();
        save(view, view.figure(), {scene_.map.compare.empty() ? 800 : 1200, 720});
        map_ = view.figure().plot(0).map();
    }

    void drawBeliefs() {
        constexpr int kWidth = 400;
        Inspector inspector(workspace_);
        open();
        save(inspector, inspector, {kWidth, inspector.heightForWidth(kWidth)});
    }

    void drawPlot() {
        EvaluateView view(workspace_);
        open();
        view.plots().choose(scene_.plot);
        show(view);
        if (const std::string& why = view.plots().chart().chart().whyEmpty; !why.empty()) throw InputError(why);
        save(view, view.plots().figure(), scene_.plot.empty() ? QSize(1000, 400) : QSize(640, 460));
    }

    /// Shows a page with the scene, and returns its figure.
    QWidget& staged(auto& page) {
        page.stage(scene_);
        show(page);
        if (const QString problem = page.problem(); !problem.isEmpty()) throw InputError(problem.toStdString());
        return page.figure();
    }

    void drawPlayground() {
        PlaygroundPage page(workspace_.background);
        if (!scene_.probe) page.spaces().hideProbe();
        staged(page);
        WorkingSheet& working = page.workingSheet();
        switch (request_.view) {
            case View::Loss: return save(page, page.lossPlot(), {800, 300});
            case View::Bells: return savePart(page, working.bells(), {520, 420}, "bells");
            case View::Staircase: return savePart(page, working.staircase(), {420, 240}, "nested sets");
            case View::WorkedExample: return saveWhole(page, working, 380);

            default: return save(page, page.spaces(), {1000, 540});
        }
    }

    void open() {
        const bool isTable = !study_->hasOutputs();
        if (isTable && !scene_.sample.empty()) study_->sampleNamed(scene_.sample);
        if (isTable && scene_.map.space.value_or(MapSpace::Pca) != MapSpace::Pca)
            throw InputError("this study has no such map; a table of attributes has pca");
        if (!isTable && scene_.map.space) requireSpace(*study_, *scene_.map.space);
        Project project = project_;
        project.showsGivenLabels = true;  // any labels that count are in the study already
        workspace_.session.adopt(project, study_);
        settle();
        if (!isTable) workspace_.selection.stage(scene_.group, scene_.sample);
    }

    void savePart(QWidget& top, QWidget& part, QSize size, const std::string& what) {
        if (part.isHidden()) throw InputError("this method has no " + what + " to draw; pcbs has");
        save(top, part, size);
    }

    /// Saves a figure at the height of its content.
    void saveWhole(QWidget& top, QWidget& figure, int width) {
        figure.setFixedWidth(request_.size ? request_.size->width() : width);
        settle();
        save(top, figure,
             {width, figure.hasHeightForWidth() ? figure.heightForWidth(width) : figure.sizeHint().height()});
    }

    void save(QWidget& top, QWidget& figure, QSize size) {
        figure.setFixedSize(request_.size.value_or(size));
        show(top);
        figure.grab();  // images are requested only when they are painted
        settle();
        saveFigure(figure, request_.file);
    }

    void show(QWidget& top) {
        top.setAttribute(Qt::WA_DontShowOnScreen);
        top.show();
        settle();
    }

    /// Waits for all jobs. A job's result may change a layout, which may start another job.
    void settle() {
        for (int idleTurns = 0; idleTurns < 4;) {
            const bool isBusy = workspace_.isBusy();
            QApplication::processEvents(isBusy ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
            idleTurns = isBusy ? 0 : idleTurns + 1;
        }
        if (failure_) throw InputError(failure_->toStdString());
    }

    const Project& project_;
    std::shared_ptr<const Study> study_;
    const RenderRequest& request_;
    Scene scene_;
    Workspace workspace_;
    std::optional<QString> failure_;
    std::shared_ptr<const StudyMap> map_;
};

}  // namespace

Rendered render(const Project& project, std::shared_ptr<const Study> study, const RenderRequest& request,
                const Job& job) {
    if (request.isPresenting) setLargeType(true);
    return Renderer(project, std::move(study), request, job).render();
}

}  // namespace beliefscope::ui
