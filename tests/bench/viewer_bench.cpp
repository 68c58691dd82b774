// For speed.py: zooms from the whole image to its pixels and back, panning all the way. It prints a line for the
// viewer, one for the viewer with an overlay, and one for Qt's own QGraphicsView. Each has the milliseconds until the
// image is shown, and those of the median and the slowest frame.
//
//     viewer_bench IMAGE MODEL

#include <QApplication>
#include <QComboBox>
#include <QGraphicsPixmapItem>
#include <QGraphicsView>
#include <QImageReader>
#include <iostream>

#include "ui/shell/main_window.h"
#include "ui/style/theme.h"
#include "ui/viewer/image_canvas.h"

namespace beliefscope {
namespace {

constexpr int kFrames = 60;

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// `show` takes a magnification and a centre, in shares of the image.
void printFrames(double opening, double most, const std::function<void(double, QPointF)>& show) {
    std::vector<double> times;
    for (int frame = 0; frame <= kFrames; ++frame) {
        const double share = 1.0 * frame / kFrames;
        times.push_back(millisecondsOf([&] {
            show(std::pow(most, 1 - std::abs(2 * share - 1)), {0.3 + 0.4 * share, 0.4 + 0.2 * share});
        }));
    }
    std::ranges::sort(times);
    std::cout << opening << ' ' << times[kFrames / 2] << ' ' << times.back() << '\n';
}

void measurePeer(const QString& file, QSize size, double most) {
    QGraphicsScene scene;
    QGraphicsView view(&scene);
    view.resize(size);
    view.show();
    QImageReader::setAllocationLimit(0);
    const double opening =
        millisecondsOf([&] { scene.addPixmap(QPixmap(file))->setTransformationMode(Qt::SmoothTransformation); });
    QApplication::processEvents();
    const QRectF image = scene.sceneRect();
    const double fitting = std::min(size.width() / image.width(), size.height() / image.height());
    printFrames(opening, most, [&](double magnification, QPointF centre) {
        view.setTransform(QTransform::fromScale(fitting * magnification, fitting * magnification));
        view.centerOn(centre.x() * image.width(), centre.y() * image.height());
        view.viewport()->repaint();
    });
}

void measure(const char* file, const char* model) {
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    window.resize(1920, 1080);
    window.show();
    const auto settle = [&] {
        for (int round = 0; round < 4; ++round) {
            QApplication::processEvents();
            while (workspace.isBusy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    };
    window.openProject({.spec = {.model = model, .data = file, .usesCache = false}});
    settle();
    const double opening = millisecondsOf([&] {
        window.pages().turnTo("inspect");
        settle();
    });
    QWidget& page = *window.pages().current().widget;
    auto& canvas = *page.findChild<ui::ImageCanvas*>("canvas");
    const double most = 4 / canvas.zoom();
    const auto show = [&](double magnification, QPointF centre) {
        canvas.setView({magnification, centre});
        canvas.repaint();
    };
    printFrames(opening, most, show);
    const double overlaying = millisecondsOf([&] {
        auto& overlay = *page.findChild<QComboBox*>("overlay");
        overlay.setCurrentIndex(static_cast<int>(OverlayKind::Verdicts));
        emit overlay.activated(overlay.currentIndex());
        settle();
    });
    if (!workspace.overlays.shown()->beliefs) throw InputError(workspace.overlays.shown()->reading);
    printFrames(overlaying, most, show);
    measurePeer(file, canvas.size(), most);
}

}  // namespace
}  // namespace beliefscope

int main(int argc, char** argv) try {
    if (argc != 3) throw beliefscope::UsageError("give an image and a model");
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    beliefscope::ui::applyTheme(beliefscope::ui::ThemeMode::Light);
    beliefscope::measure(argv[1], argv[2]);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
