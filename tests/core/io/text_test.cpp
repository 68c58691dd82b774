#include "core/base/files.h"
#include "core/io/csv.h"
#include "core/io/models/class_names.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

std::vector<std::string> namesIn(const std::string& content) {
    const TemporaryFolder folder;
    writeFile(folder / "names.txt", content);
    return readClassNames(folder / "names.txt").names;
}

}  // namespace

TEST_CASE("class names are the same however the file was saved") {
    const std::string content =
        GENERATE("cat\nfox terrier\nélan\n",
                 "\xEF\xBB\xBF"
                 "cat\r\nfox terrier\r\nélan",
                 "cat\rfox terrier\rélan\r", "\n cat \n\nfox terrier\t\nélan\n\n",
                 "n00000001 cat, puss\nn00000002 fox terrier\nn00000003\télan\n", R"(["cat", "fox terrier", "élan"])",
                 R"({"0": ["n1", "cat"], "2": ["n3", "élan"], "1": ["n2", "fox terrier"]})",
                 R"({"élan": 2, "cat": 0, "fox terrier": 1})",
                 R"({"id2label": {"1": "fox terrier", "0": "cat, puss", "2": "\u00e9lan"}})");
    CHECK(namesIn(content) == std::vector<std::string>{"cat", "fox terrier", "élan"});
}

TEST_CASE("a class file in another form is refused with the cause") {
    CHECK_THROWS_WITH(namesIn("\xE9lan\n"), Contains("names.txt") && Contains("UTF-8"));
    CHECK_THROWS_WITH(namesIn(std::string("c\0a\0t\0", 6)), Contains("UTF-8"));
    CHECK_THROWS_WITH(namesIn(R"({"0": "cat")"), Contains("names.txt") && Contains("JSON"));
    CHECK_THROWS_WITH(namesIn(R"({"1": "cat", "2": "dog"})"), Contains("not numbered 0 to 1"));
    CHECK_THROWS_WITH(namesIn("\n\n"), Contains("no classes"));
}

TEST_CASE("a name finds its class exactly, loosely, or as an index") {
    const ClassFinder finder({{"cat", "Fox terrier", "crane", "crane"}, {{"puss"}, {"cat"}, {}, {}}});
    CHECK(finder.find("Cat", true) == std::vector{0});
    CHECK(ClassFinder({{"ox", "élan"}}).find("E\u0301lan", true) == std::vector{1});
    CHECK(finder.find("puss", true) == std::vector{0});
    CHECK(finder.find("fox_terrier", true) == std::vector{1});
    CHECK(finder.find("02", true) == std::vector{2});
    CHECK(finder.find("2", false).empty());
    CHECK(finder.find("4", true).empty());
    CHECK(finder.find("crane", true) == std::vector{2, 3});
    CHECK(ClassFinder({{"1", "2", "3"}}).find("0", true).empty());
}

TEST_CASE("labels that differ only after a comma are kept whole") {
    CHECK(namesIn(R"({"id2label": {"0": "cat, small", "1": "cat, large"}})") ==
          std::vector<std::string>{"cat, small", "cat, large"});
}

TEST_CASE("users' text stays text in a spreadsheet") {
    CHECK(csvText("cat") == "cat");
    CHECK(csvText("=1+1") == "'=1+1");
    CHECK(csvText("-x") == "'-x");
    CHECK(csvText("a,\"b\"") == R"("a,""b""")");
}

TEST_CASE("a failed write leaves the old file whole, and nothing beside it") {
    const TemporaryFolder folder;
    writeFile(folder / "a.txt", "old");
    const auto failMidway = [](const fs::path& temporary) {
        writeFile(temporary, "ne");
        throw std::runtime_error("No space left on device");
    };
    CHECK_THROWS_WITH(replaceFile(folder / "a.txt", failMidway), Contains("a.txt") && Contains("No space"));
    CHECK(readFile(folder / "a.txt") == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace beliefscope::test
