#include "tests/support/window_driver.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QLoggingCategory>
#include <QMessageBox>
#include <QMimeData>

#include "core/run/demos.h"
#include "ui/opening/open_dialog.h"
#include "ui/views/gallery.h"

namespace beliefscope::test {

namespace {

/// Calls `act` once, when a modal dialog of this type is open.
template <class Dialog>
void whenModal(QObject& owner, std::function<void(Dialog&)> act) {
    auto* timer = new QTimer(&owner);
    QObject::connect(timer, &QTimer::timeout, [timer, act = std::move(act)] {
        auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr) return;
        timer->stop();
        act(*dialog);
    });
    timer->start(1);
}

}  // namespace

WindowDriver::Application::Application() {
    if (qApp == nullptr) {
        static int count = 1;
        static std::string name = "ui_tests";
        static char* arguments = name.data();
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false");

        new QApplication(count, &arguments);  // it serves all the tests
    }
    ui::applyTheme(ui::ThemeMode::Light);
}

WindowDriver::WindowDriver() {
    window.resize(1280, 720);
    window.show();
    REQUIRE(QTest::qWaitForWindowActive(&window));
}

std::string WindowDriver::textOf(const QString& name) {
    REQUIRE(find(name).isVisible());
    return find(name).property("text").toString().toStdString();
}

void WindowDriver::click(const QString& name) {
    QWidget& widget = find(name);
    REQUIRE(widget.isVisible());
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {10, widget.height() / 2});
    QApplication::processEvents();
}

void WindowDriver::type(const QString& name, const std::string& text) {
    QTest::keyClick(&find(name), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&find(name), QString::fromStdString(text));
}

void WindowDriver::choose(const QString& name, const QString& title) {
    auto& box = find<QComboBox>(name);
    const int index = box.findText(title, Qt::MatchStartsWith);
    REQUIRE(box.isVisible());
    REQUIRE(index >= 0);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(index, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void WindowDriver::clickTab(const std::string& id) {
    auto& tabs = find<QTabBar>("tabs");
    const QString title = QString(window.pages().page(id).title).remove('&');
    int index = tabs.count() - 1;
    while (index > 0 && tabs.tabText(index) != title) --index;  // the first tab's title depends on the samples
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
    REQUIRE(pageId() == id);
    settle();
}

void WindowDriver::movePointer(QWidget& widget, QPoint position, Qt::MouseButtons held) {
    QMouseEvent event(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, held, {});
    QApplication::sendEvent(&widget, &event);
}

void WindowDriver::open(const StudySpec& spec) {
    open({.spec = spec, .settings = initialSettings(spec)});
}

void WindowDriver::open(const Project& project) {
    if (hasUnsavedWork(workspace.session.project())) answer("Not now");
    window.openProject(project);
    settle();
}

void WindowDriver::drag(QWidget& widget, const std::vector<QPoint>& path, Qt::KeyboardModifiers held) {
    QTest::mousePress(&widget, Qt::LeftButton, held, path.front());
    for (const QPoint place : path) movePointer(widget, place, Qt::LeftButton);
    QTest::mouseRelease(&widget, Qt::LeftButton, held, path.back());
    settle();
}

void WindowDriver::tick(const QString& name, const QStringList& classes) {
    QMenu& menu = *find<QPushButton>(name).menu();
    menu.popup({});
    for (const QString& title : classes)
        find<QListWidget>(name + "List").findItems(title, Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
    menu.hide();
    settle();
}

void WindowDriver::clickTile(std::size_t place, Qt::KeyboardModifiers held) {
    auto& gallery = find<ui::Gallery>("gallery");
    QTest::mouseClick(gallery.viewport(), Qt::LeftButton, held, gallery.tileArea(place).center());
    QApplication::processEvents();
}

void WindowDriver::doubleClickTile(std::size_t place) {
    auto& gallery = find<ui::Gallery>("gallery");
    clickTile(place);
    QTest::mouseDClick(gallery.viewport(), Qt::LeftButton, {}, gallery.tileArea(place).center());
}

void WindowDriver::press(Qt::Key key) {
    QApplication::setActiveWindow(&window);
    window.setFocus();
    QTest::keyClick(&window, key, Qt::ControlModifier);
    QApplication::processEvents();
}

QAction& WindowDriver::action(const QString& title) {
    const auto actions = window.findChildren<QAction*>();
    const auto found = std::find_if(actions.begin(), actions.end(),
                                    [&](const QAction* action) { return action->text().remove('&') == title; });
    REQUIRE(found != actions.end());
    REQUIRE((*found)->isEnabled());
    return **found;
}

void WindowDriver::trigger(const QString& title) {
    action(title).trigger();
    settle();
}

void WindowDriver::answerWithFile(const fs::path& path, const std::function<void()>& meanwhile) {
    whenModal<QFileDialog>(window, [path, meanwhile](QFileDialog& dialog) {
        if (meanwhile) meanwhile();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path.c_str());
        static_cast<QDialog&>(dialog).accept();
    });
}

void WindowDriver::answer(const QString& button) {
    whenModal<QMessageBox>(window, [button](QMessageBox& box) {
        const QList<QAbstractButton*> buttons = box.buttons();
        const auto found = std::ranges::find(buttons, button, [](auto* one) { return one->text().remove('&'); });
        CHECK(found != buttons.end());
        QTest::mouseClick(found != buttons.end() ? *found : buttons.front(), Qt::LeftButton);
    });
}

void WindowDriver::tag(const std::string& name) {
    type("addTag", name);
    QTest::keyClick(&find("addTag"), Qt::Key_Return);
    settle();
}

void WindowDriver::drop(const std::vector<fs::path>& files) {
    QList<QUrl> urls;
    for (const fs::path& file : files) urls << QUrl::fromLocalFile(file.c_str());
    QMimeData content;
    content.setUrls(urls);
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QDropEvent release({9, 9}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
}

void WindowDriver::waitUntil(const std::function<bool()>& isDone) {
    const QDeadlineTimer hung(std::chrono::minutes(3 * BELIEFSCOPE_SLOWDOWN));
    while (!isDone() && !hung.hasExpired()) QTest::qWait(1);
    REQUIRE(isDone());
}

void WindowDriver::settle() {
    for (int round = 0; round < 4; ++round) {  // what has landed may move a view, and painting that asks for its images
        waitUntil([this] { return !workspace.isBusy() && !window.findChild<ui::OpenDialog*>()->isPreviewing(); });
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

}  // namespace beliefscope::test
