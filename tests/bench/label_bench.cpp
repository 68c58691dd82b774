// For speed.py: labels samples in the real window, and prints the seconds that each label took to be followed by new
// beliefs on screen, and to be on disk.
//
//     label_bench FEATURES.npz TRUTH.npz LABELS

#include <QApplication>
#include <QElapsedTimer>
#include <iostream>

#include "core/io/arrays/saved_outputs.h"
#include "ui/shell/main_window.h"
#include "ui/style/theme.h"

int main(int argc, char** argv) try {
    using namespace beliefscope;
    if (argc != 4) throw UsageError("give the features, the truth, and the number of labels");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    ui::applyTheme(ui::ThemeMode::Light);
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    window.resize(1280, 720);
    window.show();
    const auto waitUntil = [](const auto& isDone) {
        while (!isDone()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    const std::vector<int> truth = readSavedOutputs(argv[2]).labels;
    window.openProject({.spec = {.data = argv[1]}});
    for (int label = 0; label < std::stoi(argv[3]); ++label) {
        waitUntil([&] { return !workspace.isBusy(); });
        const auto before = workspace.session.study();
        const std::size_t row = workspace.selection.current().value();
        QElapsedTimer timer;
        timer.start();
        workspace.marking.label({row}, {std::to_string(truth.at(row))});
        const double onGuiThread = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        waitUntil([&] { return workspace.session.study() != before; });
        window.repaint();
        std::cout << static_cast<double>(timer.nsecsElapsed()) / 1e9 << ' ' << onGuiThread << '\n';
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
