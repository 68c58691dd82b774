#pragma once

#include <qcustomplot.h>

#include <QTest>

#include "tests/support/samples.h"
#include "ui/shell/main_window.h"

namespace beliefscope::test {

/// The real main window on Qt's offscreen platform, worked as a user would.
class WindowDriver {
public:
    WindowDriver();

    /// Where two pages have one of that name, the one that is showing.
    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        const QList<Widget*> widgets = window.findChildren<Widget*>(name);
        INFO("the widget " << name.toStdString());
        REQUIRE_FALSE(widgets.isEmpty());
        const auto shown = std::ranges::find_if(widgets, &QWidget::isVisible);
        return shown != widgets.end() ? **shown : *widgets.front();
    }

    std::string textOf(const QString& name);
    void click(const QString& name);
    void type(const QString& name, const std::string& text);
    /// Opens a combo box and picks the item that starts with `title`.
    void choose(const QString& name, const QString& title);
    /// Clicks the tab of the page with this id.
    void clickTab(const std::string& id);
    void movePointer(QWidget& widget, QPoint position, Qt::MouseButtons held = Qt::NoButton);
    /// With the left button, through these places.
    void drag(QWidget& widget, const std::vector<QPoint>& path, Qt::KeyboardModifiers held = {});
    /// Opens a class picker and ticks these classes.
    void tick(const QString& name, const QStringList& classes);
    void clickTile(std::size_t place, Qt::KeyboardModifiers held = {});
    void doubleClickTile(std::size_t place);
    /// With Ctrl.
    void press(Qt::Key key);
    /// Returns the enabled menu item with this text.
    QAction& action(const QString& title);
    /// Triggers it, and waits for every job.
    void trigger(const QString& title);
    /// Answers the next file dialog with this path, after doing `meanwhile`.
    void answerWithFile(const fs::path& path, const std::function<void()>& meanwhile = {});
    /// Answers the next message box with the button of this title.
    void answer(const QString& button);
    /// Types a tag for the selected samples.
    void tag(const std::string& name);
    void drop(const std::vector<fs::path>& files);
    void open(const StudySpec& spec);
    void open(const Project& project);
    void waitUntil(const std::function<bool()>& isDone);
    /// Waits for every job.
    void settle();

    template <class View>
    View& view(const std::string& id) {
        return dynamic_cast<View&>(*window.pages().page(id).view);
    }
    const std::string& pageId() { return window.pages().current().id; }
    const Analysis& analysis() const { return *workspace.session.analysis(); }
    const Rows& shownRows() const { return workspace.selection.filtered().rows; }

private:
    struct Application {
        Application();
    } application_;

public:
    ui::Workspace workspace;
    ui::MainWindow window{workspace};
};

/// Where a rejected share lies on the first panel of the reject curves.
inline QPoint pixelOfShare(const QCustomPlot& plot, double share) {
    const QCPAxisRect& panel = *plot.axisRect(0);
    return {qRound(panel.axis(QCPAxis::atBottom)->coordToPixel(100 * share)), panel.center().y()};
}

}  // namespace beliefscope::test
