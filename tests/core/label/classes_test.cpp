#include "core/label/classes.h"

#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("classes are made, renamed and merged, and keep their order") {
    const Words own{"good", "bent"};
    Marks marks;
    applyChanges(marks, labelling(own, marks, {"data:1"}, {"rust"}));
    applyChanges(marks, labelling(own, marks, {}, {"crack"}));
    applyChanges(marks, labelling(own, marks, {"data:2"}, {"bent", "crack"}));
    CHECK(classesOf(own, marks).names == Words{"good", "bent", "rust", "crack"});

    applyChanges(marks, renaming(own, marks, "rust", "stain"));
    applyChanges(marks, renaming(own, marks, "good", "fine"));
    CHECK(classesOf(own, marks).names == Words{"fine", "bent", "stain", "crack"});
    CHECK(marks.at("data:1").label.names == Words{"stain"});

    applyChanges(marks, renaming(own, marks, "crack", "bent"));
    CHECK(marks.at("data:2").label.names == Words{"bent"});
    applyChanges(marks, renaming(own, marks, "bent", "fine"));
    CHECK(classesOf(own, marks).names == Words{"fine", "stain"});
    CHECK(classesOf(own, marks).ofOwn == std::vector{0, 0});
}

TEST_CASE("two classes that a model gives the same name stay apart") {
    CHECK(classesOf({"crane", "cat", "crane"}, {}).ofOwn == std::vector{0, 1, 2});
}

TEST_CASE("a typed label is a class, a set of classes or a new name") {
    const Words classes{"Crack", "fray", "nut or bolt"};
    CHECK(labelTyped(" crack ", classes) == Words{"Crack"});
    CHECK(labelTyped("fray or crack", classes) == Words{"Crack", "fray"});
    CHECK(labelTyped("nut or bolt", classes) == Words{"nut or bolt"});
    CHECK(labelTyped("fray or dust", classes) == Words{"fray or dust"});
    CHECK(labelTyped("None of these", classes) == Words{kOutOfDomainLabel});
    CHECK(labelTyped(" ", classes).empty());
}

TEST_CASE("the history of any run of edits is found again from the marks alone") {
    std::mt19937_64 random(GENERATE(range(0U, 20U)));
    const Words own{"a", "b"};
    const auto anyName = [&] { return std::string(1, static_cast<char>('a' + random() % 5)); };
    std::vector<Marks> states{{}};
    while (states.size() < 25) {
        Marks marks = states.back();
        const Words keys{"data:" + std::to_string(random() % 6), "data:" + std::to_string(random() % 6)};
        applyChanges(marks, random() % 4 == 0 ? renaming(own, marks, anyName(), anyName())
                                              : labelling(own, marks, keys, {anyName()}));
        if (marks != states.back()) states.push_back(marks);
    }
    const std::vector<MarksEdit> edits = historyOf(states.back(), 100);
    REQUIRE(edits.size() == states.size() - 1);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        Marks marks = states[i + 1];
        applyChanges(marks, edits[i].before);
        CHECK(marks == states[i]);
        applyChanges(marks, edits[i].after);
        CHECK(marks == states[i + 1]);
    }
}

}  // namespace beliefscope::test
