// A user who clicks anything at any moment, and never waits.
#include <QAbstractSpinBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTimer>

#include "core/base/files.h"
#include "core/run/demos.h"
#include "core/run/open_study.h"
#include "tests/support/window_driver.h"
#include "ui/cluster/cluster_view.h"
#include "ui/fuse/fuse_view.h"
#include "ui/map/map_plot.h"
#include "ui/teach/playground_page.h"
#include "ui/views/gallery.h"

namespace beliefscope::test {
namespace {

class Walker : public WindowDriver {
public:
    explicit Walker(std::uint64_t seed) : random_(seed) {
        writeFile(tables_ / "broken.npz", "not an archive");
        const fs::path iris = fs::absolute("resources/tables/iris.csv");
        specs_ = {colourSpec(colours_, 12),         cloudSpec(clouds_),
                  cloudSpec(manyClouds_, 20),       {.data = iris},
                  {.data = tables_ / "broken.npz"}, {.model = fixture("trained/iris-ds.pt"), .data = iris}};
        specs_.front().usesCache = false;
        StudySpec bare = specs_.front();
        bare.classes.clear();
        bare.isBackbone = true;
        bare.takesLabelsFromFolders = false;
        specs_.push_back(bare);
        for (const StudySpec& spec : {specs_.front(), bare, StudySpec{.demo = "fashion", .usesCache = false}})
            keepPartials(spec);
        // Files and questions are for other tests. Here each is turned down, as its own event loop starts.
        QObject::connect(&dismissing_, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
            if (QWidget* dialog = QApplication::activeModalWidget()) dialog->close();
        });
        dismissing_.start(2);
    }

    void step() {
        const std::size_t kind = below(100);
        if (kind < 4) {
            const StudySpec spec = below(12) == 0 ? StudySpec{.demo = below(2) == 0 ? "fashion" : "four-class"}
                                                  : specs_[below(specs_.size())];
            window.openProject({.spec = spec, .settings = initialSettings(spec)});
        } else if (kind < 5) {
            const auto& [spec, study] = partials_[below(partials_.size())];
            workspace.session.adopt({.spec = spec, .settings = initialSettings(spec)}, study);
        } else if (kind < 7) {
            workspace.session.cancel();
        } else if (kind < 8) {
            workspace.session.close();
        } else if (kind < 10) {
            window.resize(1180 + static_cast<int>(below(200)), 600 + static_cast<int>(below(200)));
        } else if (kind < 13) {
            editLabels();
        } else if (kind < 25) {
            useMenu();
        } else {
            useControl();
        }
        QApplication::processEvents();
        if (below(4) == 0) QTest::qWait(static_cast<int>(below(12)));
    }

    /// At every moment, the views' rows are rows of the study that is shown.
    void requireCoherence() {
        const auto& shown = workspace.session.analysis();
        if (!shown) return;
        REQUIRE(shown->study == workspace.session.study());
        REQUIRE(std::ranges::all_of(shownRows(), [&](std::size_t row) { return row < shown->study->size(); }));
        REQUIRE(workspace.selection.current().value_or(0) < shown->study->size());
    }

    /// Once all is quiet, what is shown is what the controls ask for.
    void requireNothingStale() {
        view<ui::PlaygroundPage>("playground").playground().setPlaying(false);
        settle();
        const ui::ClusterState& clusters = view<ui::ClusterView>("cluster").state();
        if (const auto& found = clusters.findings()) {
            REQUIRE(found->collection == clusters.collection());
            REQUIRE(std::tie(found->settings.method, found->settings.clusters, found->settings.parameters) ==
                    std::tie(clusters.settings().method, clusters.settings().clusters, clusters.settings().parameters));
        }
        const ui::FuseState& fusing = view<ui::FuseView>("fuse").state();
        if (const auto& fusion = fusing.fusion())
            REQUIRE((fusion->panel == fusing.panel() && fusion->settings == fusing.settings()));
        if (!workspace.session.analysis()) return;
        ++studiesChecked;
        REQUIRE(analysis().settings == workspace.session.settings());
        Filter filter = workspace.selection.filter();
        if (analysis().study->data().size() == 0) filter.set = 0;  // the reference set stands in for the data
        REQUIRE(shownRows() ==
                applyFilter(analysis(), filter, workspace.session.rejectPoint(), workspace.marking.byRow()).rows);
        if (const auto subject = workspace.selection.subject(); subject && find("headline").isVisible())
            REQUIRE(find("headline").property("text").toString().remove(QChar(0x200b)).toStdString() ==
                    subject->explanation.headline);
        const auto& map = find<ui::MapPlot>("mapPlot");
        if (map.isVisible() && map.map()) REQUIRE(map.map()->analysis == workspace.session.analysis());
    }

    std::string last;
    int studiesChecked = 0;

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    /// A study is partial for only a moment, so the walk would seldom meet one by itself.
    void keepPartials(const StudySpec& spec) {
        openStudy(spec, {}, [&](Study partial) {
            partials_.emplace_back(spec, std::make_shared<const Study>(std::move(partial)));
        });
    }

    /// Dialogs are turned down, so the classes are changed directly.
    void editLabels() {
        const auto& study = workspace.session.study();
        if (!study || !study->hasOutputs()) return;
        last = "labelling";
        const Words classes = workspace.marking.classes();
        const std::string name = std::array{"red", "blue", "new", "<b>", "1"}.at(below(5));
        if (below(6) == 0 && !classes.empty())
            return workspace.marking.renameClass(classes[below(classes.size())], name);
        workspace.marking.label({below(study->size()), below(study->size())}, {name});
    }

    void useMenu() {
        QList<QAction*> actions;
        for (const QMenu* menu : window.findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                if (action->isEnabled() && action->menu() == nullptr && !action->isSeparator() &&
                    action->text() != "&Quit")
                    actions << action;
            }
        }
        // The View menu's more often, or the walk would seldom leave a page.
        if (below(2) == 0)
            actions.removeIf([](const QAction* action) {
                return !action->shortcut().toString().contains(QRegularExpression("Ctrl\\+[1-7L]"));
            });
        QAction* action = actions[static_cast<qsizetype>(below(actions.size()))];
        last = action->text().toStdString();
        action->trigger();
    }

    void useControl() {
        QList<QWidget*> controls = window.centralWidget()->findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() ||
                   (widget->focusPolicy() == Qt::NoFocus && !widget->inherits("QAbstractButton"));
        });
        if (controls.isEmpty()) return;
        QWidget& control = *controls[static_cast<qsizetype>(below(controls.size()))];
        last = control.metaObject()->className() + (' ' + control.objectName().toStdString());
        if (auto* box = qobject_cast<QComboBox*>(&control)) return pickItem(*box);
        if (auto* spin = qobject_cast<QAbstractSpinBox*>(&control)) return spin->stepBy(static_cast<int>(below(5)) - 2);
        if (auto* line = qobject_cast<QLineEdit*>(&control))
            return line->setText(std::array{"", "", "1", "red", "<b>"}.at(below(5)));
        if (auto* button = qobject_cast<QAbstractButton*>(&control)) return button->click();
        constexpr std::array kKeys{Qt::Key_1,         Qt::Key_2,    Qt::Key_M,     Qt::Key_O,     Qt::Key_S,
                                   Qt::Key_Backspace, Qt::Key_Left, Qt::Key_Right, Qt::Key_Down,  Qt::Key_PageDown,
                                   Qt::Key_End,       Qt::Key_Home, Qt::Key_Plus,  Qt::Key_Return};
        if (below(3) == 0) return QTest::keyClick(&control, kKeys.at(below(kKeys.size())));
        const auto* area = qobject_cast<QAbstractScrollArea*>(&control);
        useMouse(area != nullptr ? *area->viewport() : control);
    }

    void pickItem(QComboBox& box) {
        if (box.count() == 0) return;
        const auto index = static_cast<int>(below(box.count()));
        if (!box.model()->index(index, 0).flags().testFlag(Qt::ItemIsEnabled)) return;
        box.setCurrentIndex(index);
        emit box.activated(index);
    }

    void useMouse(QWidget& widget) {
        const auto anywhere = [&] {
            return QPoint(static_cast<int>(below(widget.width() + 1)), static_cast<int>(below(widget.height() + 1)));
        };
        const Qt::KeyboardModifier held =
            std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier}.at(below(4));
        QPoint place = anywhere();
        movePointer(widget, place);
        QTest::mousePress(&widget, Qt::LeftButton, held, place);
        for (std::size_t moves = 3 * below(2); moves > 0; --moves)
            movePointer(widget, place = anywhere(), Qt::LeftButton);
        QTest::mouseRelease(&widget, Qt::LeftButton, held, place);
        if (below(6) == 0) QTest::mouseDClick(&widget, Qt::LeftButton, {}, place);
    }

    std::mt19937_64 random_;
    TemporaryFolder colours_;
    TemporaryFolder clouds_;
    TemporaryFolder manyClouds_;
    TemporaryFolder tables_;
    std::vector<StudySpec> specs_;
    std::vector<std::pair<StudySpec, std::shared_ptr<const Study>>> partials_;
    QTimer dismissing_;
};

}  // namespace

TEST_CASE("5,000 random actions neither crash the window nor leave a stale result", "[.walk]") {
    Walker walker(Catch::rngSeed());
    for (int action = 1; action <= 5000; ++action) {
        walker.step();
        CAPTURE(action, walker.last);
        walker.requireCoherence();
        if (action % 50 == 0) walker.requireNothingStale();
    }
    CHECK(walker.studiesChecked > 30);
}

}  // namespace beliefscope::test
