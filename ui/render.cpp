#include "ui/render.h"

#include <QApplication>

#include "ui/main_window.h"
#include "ui/plots/figure_file.h"
#include "ui/views/evaluate_view.h"
#include "ui/views/inspector.h"
#include "ui/views/map_view.h"
#include "ui/views/table_page.h"

namespace beliefscope::ui {
namespace {

class Renderer {
public:
    explicit Renderer(const RenderRequest& request) : request_(request) {
        QObject::connect(&workspace_.session, &Session::failed, [this](const QString& message) { failure_ = message; });
    }

    /// Views hear of a study only if they are made before it is opened.
    void open(const Project& project, std::shared_ptr<const Study> study) {
        const auto row = request_.sample ? study->findSample(*request_.sample) : std::nullopt;
        if (request_.sample && !row) {
            throw InputError("there is no sample named \"" + *request_.sample + "\"; ids look like \"" +
                             study->ids[study->data().begin] + "\"");
        }
        const auto spaces = study->hasOutputs() ? mapSpacesOf(*study) : std::vector{MapSpace::Pca};
        if (request_.space && std::find(spaces.begin(), spaces.end(), *request_.space) == spaces.end()) {
            throw InputError(
                "this study has no such map: input needs a model of 2-D points, features needs 2 features, "
                "and pca is for all other models");
        }
        workspace_.session.adopt(project, std::move(study));
        settle();
        if (row && workspace_.session.analysis()) workspace_.selection.select(*row);
    }

    void save(QWidget& top, QWidget& figure, QSize size) {
        top.setAttribute(Qt::WA_DontShowOnScreen);
        figure.setFixedSize(request_.size.value_or(size));
        top.show();
        settle();
        figure.grab();  // painting is what asks for the images
        settle();
        saveFigure(figure, request_.file);
    }

    Workspace& workspace() { return workspace_; }

private:
    void settle() {
        QApplication::processEvents();
        while (workspace_.isBusy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
        if (failure_) throw InputError(failure_->toStdString());
    }

    const RenderRequest& request_;
    Workspace workspace_;
    std::optional<QString> failure_;
};

}  // namespace

std::shared_ptr<const Analysis> render(const Project& project, std::shared_ptr<const Study> study,
                                       const RenderRequest& request) {
    Renderer renderer(request);
    const auto open = [&] { renderer.open(project, std::move(study)); };
    if (!study->hasOutputs() && request.view != View::Window) {
        if (request.view != View::Map)
            throw InputError("a table of attributes has no beliefs without a model; --view map draws its scatter");
        TablePage page(renderer.workspace().session);
        open();
        renderer.save(page, page.plot(), {800, 720});
    } else if (request.view == View::Beliefs) {
        constexpr int kWidth = 400;
        Inspector inspector(renderer.workspace());
        open();
        renderer.save(inspector, inspector, {kWidth, inspector.heightForWidth(kWidth)});
    } else if (request.view == View::Map) {
        MapView view(renderer.workspace());
        open();
        if (request.space) view.chooseSpace(*request.space);
        if (!request.sample) view.plot().hideCurrent();
        renderer.save(view, view.plot(), {800, 720});
    } else if (request.view == View::Reject) {
        EvaluateView view(renderer.workspace());
        open();
        renderer.save(view, view.plot(), {1000, 400});
    } else {
        MainWindow window(renderer.workspace());
        open();
        if (request.space) window.studyPage().chooseMapSpace(*request.space);
        if (request.tab) window.studyPage().showTab(*request.tab);
        renderer.save(window, window, {1280, 720});
    }
    return renderer.workspace().session.analysis();
}

}  // namespace beliefscope::ui
