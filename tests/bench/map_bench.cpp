// Times the real window on Qt's offscreen platform, or on a display where QT_QPA_PLATFORM names one: frames a second
// while the playground trains, and the wait for a field after a zoom. The peer is the plain way to draw the same
// network: LibTorch on the whole 256×256 grid, and its top class in a QCustomPlot colour map, with no beliefs at all.

#include <fmt/core.h>

#include <QApplication>

#include "core/base/statistics.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/run/open_study.h"
#include "ui/shell/main_window.h"
#include "ui/teach/playground_page.h"
#include "ui/teach/spaces_figure.h"

namespace beliefscope {
namespace {

constexpr int kSteps = 400;
constexpr int kZooms = 15;

double millisecondsSince(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void settle(const ui::Workspace& workspace) {
    for (int turn = 0; turn < 4; ++turn) {
        QApplication::processEvents();
        waitUntil([&] { return !workspace.isBusy(); });
    }
}

/// Counts the fields that a plot has drawn.
class FrameCounter : public QObject {
public:
    explicit FrameCounter(ui::MapPlot& plot) : last_(plot.field()) {
        connect(&plot, &QCustomPlot::afterReplot, this, [this, &plot] {
            if (std::exchange(last_, plot.field()) != plot.field()) ++frames;
        });
    }

    int frames = 0;

private:
    std::shared_ptr<const Field> last_;
};

void timeTraining(ui::Workspace& workspace, ui::MainWindow& window, const std::string& method) {
    window.stage({.settings = {.method = method}, .map = {.contours = true}, .steps = 0});
    settle(workspace);
    ui::Playground& playground = window.findChild<ui::PlaygroundPage*>()->playground();
    const FrameCounter counter(window.findChild<ui::PlaygroundPage*>()->spaces().plot(0));
    QElapsedTimer timer;
    timer.start();
    playground.setPlaying(true);
    waitUntil([&] { return playground.snapshot().step >= kSteps; });
    fmt::print("  {:<11} {:5.1f} fps\n", method, 1000 * counter.frames / millisecondsSince(timer));
    playground.setPlaying(false);
    settle(workspace);
}

void timeZoom(ui::Workspace& workspace, ui::MapPlot& plot, const std::string& name) {
    settle(workspace);
    std::vector<double> coarse;
    std::vector<double> finest;
    for (int zoom = 0; zoom < kZooms; ++zoom) {
        const FrameCounter counter(plot);
        QElapsedTimer timer;
        timer.start();
        QKeyEvent key(QEvent::KeyPress, zoom % 2 == 0 ? Qt::Key_Plus : Qt::Key_Minus, {});
        QApplication::sendEvent(&plot, &key);
        waitUntil([&] { return counter.frames > 0; });
        coarse.push_back(millisecondsSince(timer));
        settle(workspace);
        finest.push_back(millisecondsSince(timer));
    }
    std::ranges::sort(coarse);
    std::ranges::sort(finest);
    const std::vector<int> sides = fieldSides(*plot.map());
    fmt::print("  {:<24} first field ({}²) drawn in {:.0f} ms, at worst {:.0f}; finest ({}²) in {:.0f} ms\n", name,
               sides.front(), coarse[kZooms / 2], coarse.back(), sides.back(), finest[kZooms / 2]);
}

void timeDemoZoom(ui::Workspace& workspace, ui::MainWindow& window, const std::string& demo, const std::string& name) {
    window.openProject({.spec = {.demo = demo}, .settings = initialSettings({.demo = demo}), .view = {.tab = "map"}});
    timeZoom(workspace, *window.findChild<ui::MapPlot*>("mapPlot"), name);
}

void timePeer() {
    const LabelledPoints points = drawFourClass(2 * kFourClassSeed);
    MlpTrainer trainer(2, 4, {.seed = kFourClassSeed});
    const auto network = loadTorchScript(trainer.torchScript(), "peer", {.inputShapes = {{2}}, .device = kCpu});
    QCustomPlot plot;
    plot.resize(700, 500);
    plot.show();
    auto* colours = new QCPColorMap(plot.xAxis, plot.yAxis);  // owned by the plot
    colours->data()->setSize(kLiveFieldSide, kLiveFieldSide);
    colours->data()->setRange({0, 5}, {0, 5});
    colours->setDataRange({0, 3});
    QElapsedTimer timer;
    timer.start();
    for (int step = 0; step < kSteps; step += 2) {
        trainer.train(points.points, points.labels, 2);
        const Matrix<float> logits = network->run(Grid{{{-4, -4}, {8, 8}}, kLiveFieldSide}.centres()).logits;
        for (int cell = 0; cell < kLiveFieldSide * kLiveFieldSide; ++cell)
            colours->data()->setCell(cell % kLiveFieldSide, cell / kLiveFieldSide, argmax(logits.row(cell)));
        plot.replot();
        QApplication::processEvents();
    }
    const double frame = millisecondsSince(timer) / (kSteps / 2.0);
    fmt::print("The peer, with one field of the top class: {:.1f} fps, or {:.0f} ms a field\n", 1000 / frame, frame);
}

void run() {
    ui::applyTheme(ui::ThemeMode::Light);
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    window.resize(1280, 720);
    window.show();
    fmt::print("Training the four-class network, with two fields of {0}×{0}, contours, loss and working:\n",
               kLiveFieldSide);
    for (const char* method : {"pcbs", "calibrated", "pcmo", "msp"}) timeTraining(workspace, window, method);
    fmt::print("After a zoom (median of {}):\n", kZooms);
    timeDemoZoom(workspace, window, "four-class", "four-class, exact map");
    timeDemoZoom(workspace, window, "fashion", "fashion, learned map");
    timePeer();
}

}  // namespace
}  // namespace beliefscope

int main(int argc, char** argv) try {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    beliefscope::run();
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
