#include "core/base/files.h"
#include "core/scene/lesson.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

const std::vector<std::string> kNames{"a", "b", "c"};

MassFunction typed(const std::string& text, const std::string& reading = "masses") {
    return parseSource({reading, text}, kNames).value();
}

Lesson lessonFrom(const std::string& content) {
    const TemporaryFolder folder;
    writeFile(folder / "7-mine.lesson", content);
    return readLesson(folder / "7-mine.lesson");
}

}  // namespace

TEST_CASE("typed masses give bel, BetP and pl") {
    const MassFunction masses =
        typed(GENERATE("a: 0.5; a, b: 0.3; anything: 0.2", " {a} = .5\r\n{b,a}=0.3\n\n", "a:.25;a:.25;b,a:.3;Ω:.2"));
    const std::vector<SetMeasures> rows = measuresOf(masses);
    REQUIRE(rows.size() == 5);
    const auto numbers = [&](std::size_t i) {
        return std::vector{rows[i].mass, rows[i].belief, rows[i].pignistic, rows[i].plausibility};
    };
    CHECK(largestDifference(numbers(0), {.5, .5, .5 + .15 + .2 / 3, 1}) < 1e-9);
    CHECK(largestDifference(numbers(2), {0, 0, .2 / 3, .2}) < 1e-9);
    CHECK(rows[3].set == ClassSet{0, 1});
    CHECK(largestDifference(numbers(3), {.3, .8, .8 + .4 / 3, 1}) < 1e-9);
}

TEST_CASE("typed logits go through a method that needs no reference set") {
    CHECK(typed("7 0 0", "pcmo").mass({0}) == near(.75));  // v = 3, 1.5 and 1
    CHECK(typed("0, 0, 0.6931472", "msp").mass({2}) == near(.5, 1e-6));
    CHECK(logitReadings().size() >= 2);
    for (const Method* method : logitReadings()) CHECK_FALSE(method->needs.reference);
}

TEST_CASE("what cannot be a source is refused with its cause") {
    CHECK_FALSE(parseSource({"masses", " \n"}, kNames));
    CHECK_THROWS_WITH(typed("a: 0.7; b: 0.7"), Contains("sum to 1.4"));
    CHECK_THROWS_WITH(typed("d: 1"), Contains("\"d\" is not a class"));
    CHECK_THROWS_WITH(typed("a 0.5"), Contains("a colon"));
    CHECK_THROWS_WITH(typed("a: -0.5"), Contains("below 0"));
    CHECK_THROWS_WITH(typed(GENERATE("a: nan", "a: inf", "a: 0,5", "a:")), Contains("not a number"));
    CHECK_THROWS_WITH(typed("1 2", "pcmo"), Contains("3 logits, not 2"));
    CHECK_THROWS_WITH(parseClassNames("a, b, a"), Contains("twice"));
    CHECK_THROWS_WITH(parseClassNames("a"), Contains("2 to 10"));
}

TEST_CASE("Zadeh's experts meet only in b") {
    const MassFunction first = typed("a: 0.99; b: 0.01");
    const MassFunction second = typed("b: 0.01; c: 0.99");
    const Matrix<FocalIntersection> table = conflictTable(first, second);
    CHECK(table(1, 0).set == ClassSet{1});
    CHECK(table(1, 0).mass == near(.0001));
    CHECK(table(0, 1).set.empty());
    CHECK(table(0, 1).mass == near(.9801));
    CHECK(combineByDempster({first, second}).result.value().mass({1}) == near(1));
}

TEST_CASE("a lesson's steps build on each other until one shows something new") {
    const std::string content =
        "# Mine\nAbout it.\n\n## One\n@data moons\n@set\tq=0.2\nSome\n  words.\n\nTry: Do\nthis.\n\nMore.\n"
        "## Two\n@noise 2\n@table points.csv\n## Three\n@show fashion\n";
    std::string asNotepadSaves = "\xEF\xBB\xBF";
    for (const char c : content) asNotepadSaves += c == '\n' ? "\r\n" : std::string(1, c);
    const Lesson lesson = lessonFrom(GENERATE_COPY(content, asNotepadSaves));
    CHECK(lesson.name == "mine");
    CHECK(lesson.title == "Mine");
    CHECK(lesson.summary == "About it.");
    REQUIRE(lesson.steps.size() == 3);
    CHECK(lesson.steps[0].text == "Some words. More.");
    CHECK(lesson.steps[0].task == "Do this.");
    CHECK(lesson.steps[0].scene.data.dataset == "moons");
    CHECK(lesson.steps[0].scene.data.noise == 1);
    CHECK(lesson.steps[1].scene.settings.parametersOf("pcbs").at("q") == .2);
    CHECK(lesson.steps[1].scene.data.file.is_absolute());
    CHECK(lesson.steps[2].scene.data.noise == 1);
    CHECK(lesson.steps[2].scene.settings.method == "calibrated");
}

TEST_CASE("a mistake in a lesson is named with its line") {
    const auto [content, cause] = GENERATE(table<std::string, std::string>({
        {"# T\n## S\n@nois 2", "line 3: there is no setting named \"nois\""},
        {"# T\n## S\n\n@classes 11", "line 4: classes: it takes a whole number from 2 to 10"},
        {"# T\n## S\n@noise nan", "line 3: noise: it takes a number"},
        {"# T\n## S\n@method best", "no method named \"best\""},
        {"# T\n## S\n@tab map", "no setting of the playground"},
        {"# T\n## S\n@probe", "it has no value"},
        {"# T\n@data moons", "line 2: a setting belongs in a step"},
        {"# T\n## S\n" + std::string(2000, 'x'), "split it into more steps"},
        {"## S", "needs a title"},
        {"# T", "needs steps"},
    }));
    CHECK_THROWS_WITH(lessonFrom(content), Contains(cause));
}

TEST_CASE("each bundled lesson has text and a task in every step") {
    std::vector<std::string> names;
    for (const fs::path& file : bundledLessons()) {
        const Lesson lesson = readLesson(file);
        names.push_back(lesson.name);
        CHECK(findLesson(lesson.name).title == lesson.title);
        for (const LessonStep& step : lesson.steps)
            CHECK_FALSE((step.title.empty() || step.text.empty() || step.task.empty()));
    }
    CHECK(names == std::vector<std::string>{"softmax", "belief-bars", "ambiguous-or-unknown", "four-classes",
                                            "reject-rate", "zadeh", "prototypes", "fusion", "butterfly", "rare-class",
                                            "label"});
}

}  // namespace beliefscope::test
