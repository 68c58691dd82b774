// For speed.py: works the real window, offscreen unless QT_QPA_PLATFORM says otherwise, and prints JSON.
//
//     window_bench                 ends as soon as the fashion demo's images are drawn
//     window_bench DATA [MODEL]    scrolls, filters and lassos, and times each turn of the GUI thread

#include <nlohmann/json.hpp>

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTest>
#include <fstream>
#include <iostream>
#include <numbers>
#include <thread>

#include "ui/map/map_plot.h"
#include "ui/shell/main_window.h"
#include "ui/views/gallery.h"

namespace beliefscope {
namespace {

using Json = nlohmann::ordered_json;

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianMilliseconds(int repeats, const std::function<void()>& work) {
    std::vector<double> times(repeats);
    for (double& time : times) time = millisecondsOf(work);
    std::ranges::sort(times);
    return times[repeats / 2];
}

double megabytesOf(const std::string& field) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != field + ':') {
    }
    status >> word;
    return std::stod(word) * 1024 / 1e6;
}

/// The system keeps the peak only of all resident pages, among them the code of shared libraries.
class OwnMemory {
public:
    double peak() const { return peak_; }

private:
    std::atomic<double> peak_ = 0;
    std::jthread watcher_{[this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); QThread::msleep(5)) peak_ = std::max(peak(), megabytesOf("RssAnon"));
    }};
};

/// A turn is all that the event loop does before it could take the user's next input.
class Session {
public:
    Session() {
        window.resize(1280, 720);
        window.show();
        QObject::connect(&workspace.session, &ui::Session::openingFailed,
                         [](const QString& why) { qFatal("%s", qPrintable(why)); });
    }

    void turnUntil(const std::function<bool()>& isDone) {
        do {
            longest_ = std::max(longest_, millisecondsOf([] { QApplication::processEvents(); }));
            QThread::msleep(1);
        } while (!isDone());
    }

    void act(const std::string& kind, const std::function<void()>& action) {
        longest_ = millisecondsOf([&] {
            action();
            QApplication::processEvents();
        });
        for (int round = 0; round < 4; ++round) turnUntil([&] { return !workspace.isBusy(); });
        stalls[kind] = std::max(stalls.value(kind, 0.0), longest_);
    }

    double longestTurn() const { return longest_; }

    template <class Widget>
    Widget& find(const QString& name) {
        return *window.pages().page("images").widget->findChild<Widget*>(name);
    }

    ui::Workspace workspace;
    ui::MainWindow window{workspace};
    Json stalls = Json::object();

private:
    double longest_ = 0;
};

void browse(Session& session) {
    auto& gallery = session.find<ui::Gallery>("gallery");
    QScrollBar& bar = *gallery.verticalScrollBar();
    for (int step = 0; step < 40; ++step)
        session.act("scrolling",
                    [&] { bar.setValue(step % 4 == 0 ? bar.maximum() / 40 * step : bar.value() + bar.pageStep()); });
    session.act("selecting", [&] { QTest::keyClick(&gallery, Qt::Key_End); });
    session.act("selecting", [&] { session.workspace.selection.selectAll(); });
    for (const char* group : {"Sure", "One of several", "Unknown", "Wrong", "All"})
        session.act("filtering", [&] { session.find<QPushButton>(QString("group ") + group).click(); });
    for (const char* search : {"1", "12", ""})
        session.act("filtering", [&] { session.find<QLineEdit>("search").setText(search); });
    for (const char* name : {"order", "classFilter"}) {
        auto& box = session.find<QComboBox>(name);
        for (const int index : {1, 2, 0}) {
            session.act("filtering", [&] {
                box.setCurrentIndex(index);
                emit box.activated(index);
            });
        }
    }
    for (const int step : {10, 40, 0})
        session.act("rejecting", [&] { session.find<QSlider>("reject").setValue(step); });
}

void lasso(Session& session, ui::MapPlot& plot, double reach) {
    const QRect area = plot.frame().area;
    const auto corner = [&](int step) {
        const double angle = step * std::numbers::pi / 50;
        return area.center() +
               QPointF(std::cos(angle) * area.width(), std::sin(angle) * area.height()).toPoint() * reach;
    };
    session.act("lassoing", [&] { QTest::mousePress(&plot, Qt::LeftButton, Qt::ShiftModifier, corner(0)); });
    for (int step = 1; step < 100; ++step) {
        QMouseEvent move(QEvent::MouseMove, corner(step), plot.mapToGlobal(corner(step)), Qt::NoButton, Qt::LeftButton,
                         {});
        QApplication::sendEvent(&plot, &move);
    }
    session.act("lassoing", [&] { QTest::mouseRelease(&plot, Qt::LeftButton, Qt::ShiftModifier, corner(99)); });
    if (!session.workspace.selection.filter().lasso) throw std::runtime_error("the lasso caught nothing");
    session.act("lassoing", [&] { session.find<QPushButton>("lassoed").click(); });
}

/// Plain dots in one colour, with no field under them, which is the least that it could be asked to draw.
double redrawByPeer(const ui::MapPlot& own) {
    QCustomPlot plot;
    plot.resize(own.size());
    plot.show();
    QCPGraph* graph = plot.addGraph();
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle({QCPScatterStyle::ssDisc, 3});
    graph->setAdaptiveSampling(false);
    const MapLayout& layout = *own.map()->layout;
    QVector<QCPGraphData> points;
    for (const std::size_t row : layout.rows) points.append({layout.positions(row, 0), layout.positions(row, 1)});
    graph->data()->set(points);
    plot.rescaleAxes();
    return medianMilliseconds(3, [&] { plot.replot(QCustomPlot::rpImmediateRefresh); });
}

Json measure(const StudySpec& spec) {
    const OwnMemory memory;
    Session session;
    const double opening = millisecondsOf([&] {
        session.window.openProject({.spec = spec});
        session.turnUntil(
            [&] { return session.workspace.session.analysis() && !session.workspace.session.isOpening(); });
    });
    session.stalls["opening"] = session.longestTurn();
    const double auditing = millisecondsOf([&] { session.act("checking", [] {}); });
    browse(session);
    session.act("opening the map", [&] { session.window.pages().turnTo("map"); });
    auto& plot = session.find<ui::MapPlot>("mapPlot");
    for (const double reach : {0.1, 0.45}) lasso(session, plot, reach);
    for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_Left, Qt::Key_Right, Qt::Key_Minus})
        session.act("panning", [&] { QTest::keyClick(&plot, key); });

    const Analysis& analysis = *session.workspace.session.analysis();
    const SharedOutputs& outputs = analysis.study->outputs();
    const std::size_t numbers = outputs.size() * (outputs.logits.columns() + outputs.features.columns()) +
                                analysis.study->size() + analysis.beliefs().masses().values().size() +
                                analysis.beliefs().order().values().size();
    Json result{{"samples", analysis.study->size()},
                {"opening_seconds", opening / 1000},
                {"checking_seconds", auditing / 1000},
                {"stalls", session.stalls},
                {"peak_megabytes", megabytesOf("VmHWM")},
                {"own_megabytes", memory.peak()},
                {"array_megabytes", 4 * static_cast<double>(numbers) / 1e6},
                {"redraw", medianMilliseconds(9, [&] { plot.replot(QCustomPlot::rpImmediateRefresh); })}};
    result["peer_redraw"] = redrawByPeer(plot);
    return result;
}

void drawDemo() {
    Session session;
    session.window.openProject({.spec = {.demo = "fashion"}});
    session.turnUntil([&] { return session.workspace.pictures.isBusy(); });
    session.turnUntil([&] { return !session.workspace.pictures.isBusy(); });
    session.window.repaint();
    std::cout << "{}" << std::endl;
    std::_Exit(0);
}

}  // namespace
}  // namespace beliefscope

int main(int argc, char** argv) try {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    beliefscope::ui::applyTheme(beliefscope::ui::ThemeMode::Light);
    if (argc == 1) beliefscope::drawDemo();
    std::cout << beliefscope::measure({.model = argc > 2 ? argv[2] : "", .data = argv[1], .usesCache = false})
              << std::endl;
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
