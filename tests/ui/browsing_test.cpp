#include <QLabel>
#include <QTextDocument>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/plots/belief_bars.h"
#include "ui/views/gallery.h"
#include "ui/views/gallery_tile.h"

namespace beliefscope::test {

using ui::Gallery;

TEST_CASE_METHOD(WindowDriver, "a user clicks from the start page to the gallery to the inspector") {
    click("fashion");
    settle();
    CHECK_FALSE(find("startPage").isVisible());
    CHECK(textOf("group All") == "All 2,300");
    CHECK(textOf("headline") == "unknown");
    CHECK_THAT(textOf("facts"), Contains("model.pt\nLibTorch on "));

    click("group One of several");
    auto& gallery = find<Gallery>("gallery");
    QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {}, gallery.tileArea(7).center());
    const std::size_t row = shownRows().at(7);
    REQUIRE(workspace.selection.current() == row);
    const auto decided = analysis().decisions.set(row);
    REQUIRE(decided.size() > 1);
    CHECK_THAT(textOf("sentence"), Contains(analysis().study->classes()[decided[0]]) && Contains("cannot tell which"));

    // The chosen bar leads to all the images with that answer.
    auto& bars = find<ui::BeliefBars>("beliefBars");
    const auto& sets = bars.explanation().sets;
    const auto chosen = std::find_if(sets.begin(), sets.end(), [](const SetRow& set) { return set.isChosen; });
    QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowArea(static_cast<int>(chosen - sets.begin())).center());
    CHECK(workspace.selection.current() == row);
    for (const std::size_t shown : shownRows()) REQUIRE(ClassSet(analysis().decisions.set(shown)) == ClassSet(decided));
    click("decidedFilter");
    CHECK(shownRows().size() == 2300);

    choose("setFilter", "Out-of-domain: bags");
    CHECK(shownRows().size() == 150);
    choose("setFilter", "Data: test");
    choose("classFilter", "coat");
    REQUIRE_FALSE(shownRows().empty());
    for (const std::size_t shown : shownRows()) REQUIRE(analysis().study->id(shown).starts_with("coat/"));
}

TEST_CASE_METHOD(WindowDriver, "tiles show their own images, and the keyboard walks through them") {
    const TemporaryFolder folder;
    open(colourSpec(folder, 40));
    choose("order", "In file order");
    auto& gallery = find<Gallery>("gallery");
    const auto colourAt = [&](std::size_t place) {
        return gallery.viewport()->grab().toImage().pixelColor(gallery.tileArea(place).center());
    };
    CHECK(colourAt(0).blue() > 170);
    CHECK(colourAt(0).red() < 90);

    QTest::keyClick(&gallery, Qt::Key_Right);
    CHECK(workspace.selection.current() == 1);
    QTest::keyClick(&gallery, Qt::Key_End);
    settle();
    CHECK(workspace.selection.current() == 119);
    CHECK(gallery.viewport()->rect().contains(gallery.tileArea(119)));
    CHECK(colourAt(119).red() > 170);
    CHECK(colourAt(119).blue() < 90);
}

TEST_CASE_METHOD(WindowDriver, "a change of method, parameter or rule needs neither the model nor the images again") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 60);
    spec.model = folder / "model.pt";
    fs::copy_file(fixture("models/traced.pt"), spec.model);
    open(spec);
    const auto study = analysis().study;
    fs::remove_all(folder.path());

    choose("method", "PCBS");
    CHECK(analysis().method().name == "pcbs");
    const std::string unknownBefore = textOf("group Unknown");
    type("q", "0.45");
    QTest::keyClick(&find("q"), Qt::Key_Return);
    settle();
    CHECK(analysis().run->parameters.at("q") == .45);
    CHECK(textOf("group Unknown") != unknownBefore);

    const auto run = analysis().run;
    choose("rule", "Best bet");
    CHECK(textOf("group Anything") == "Anything 0");
    CHECK(textOf("group One of several") == "One of several 0");
    CHECK(analysis().run == run);
    CHECK(analysis().study == study);
    CHECK_FALSE(find("errorBanner").isVisible());
}

TEST_CASE_METHOD(WindowDriver, "a percent sign in a file's name is not taken for a placeholder") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 0);
    writePlainImage(spec.data / "a%2b.ppm", {255, 0, 0});
    open(spec);
    CHECK_THAT(textOf("origin"), Contains("a%2b.ppm") && Contains("than 0% of the data"));
}

TEST_CASE_METHOD(WindowDriver, "markup in a user's names stays text") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 1);
    writeFile(spec.classes, "<b>red\n<b>green\n<b>blue\n<b>grey\n");
    open(spec);
    choose("method", "Max softmax");
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        if (label->text().contains("<b>")) CHECK(label->textFormat() == Qt::PlainText);
    }
    QTextDocument tooltip;
    tooltip.setHtml(ui::tileTooltip(analysis(), 0));
    CHECK_THAT(tooltip.toPlainText().toStdString(), Contains("<b>blue"));
    CHECK_THAT(textOf("headline"), Contains("<b>"));
}

}  // namespace beliefscope::test
