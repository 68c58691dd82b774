#include <fmt/format.h>

#include "core/base/files.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Study openTable(const std::string& content, const TableOptions& options = {}) {
    const TemporaryFolder folder;
    writeFile(folder / "table.csv", content);
    return openStudy({.data = folder / "table.csv", .table = options});
}

Words labelsOf(const Study& study) {
    Words names;
    for (const int label : study.allLabels()) names.push_back(label >= 0 ? study.classes()[label] : "");
    return names;
}

/// One of the many ways to save the same table.
struct Spelling {
    explicit Spelling(std::uint64_t seed) : random(seed) {}

    bool either() { return random() % 2 == 0; }

    std::string line(Words values, const std::string& label, const std::string& id) const {
        values.insert(isClassFirst ? values.begin() : values.end(), label);
        if (hasIds) values.insert(values.begin(), id);
        for (std::string& cell : values) {
            if (hasDecimalCommas) std::replace(cell.begin(), cell.end(), '.', ',');
            if (quotes || (hasDecimalCommas && delimiter.starts_with(','))) cell = fmt::format("\"{}\"", cell);
        }
        return fmt::format("{}{}{}", fmt::join(values, delimiter), ending, hasBlankRows ? ending : "");
    }

    std::string of(const SavedOutputs& saved, const Words& classes, const Words& header) const {
        std::string text = hasBom ? "\xEF\xBB\xBF" : "";
        if (hasTitle) text += fmt::format("Results{0}{0}", ending);
        if (hasHeader) text += line(header, "label", "id");
        for (std::size_t row = 0; row < saved.outputs.size(); ++row) {
            Words values;
            for (const float value : saved.outputs.logits.row(row)) values.push_back(fmt::format("{}", value));
            text += line(values, classes[saved.labels[row]], std::to_string(row + 1));
        }
        return text;
    }

    std::mt19937_64 random;
    std::string delimiter = Words{",", ", ", ";", "\t", " ", "   ", "|"}[random() % 7];
    std::string ending = Words{"\n", "\r\n", "\r"}[random() % 3];
    bool hasDecimalCommas = either();
    bool hasBom = either();
    bool hasTitle = either();
    bool hasBlankRows = either();
    bool hasHeader = either();
    bool hasIds = either();
    bool isClassFirst = either();
    bool quotes = either();
};

}  // namespace

TEST_CASE("every spelling of a table of logits or of attributes gives the same numbers and labels") {
    const auto seed = GENERATE(range<std::uint64_t>(0, 150));
    const bool areLogits = seed % 2 == 0;
    SavedOutputs saved = drawClouds({.samples = 40, .classes = 3, .seed = seed});
    for (int& label : saved.labels) label = areLogits ? label : label % 2;  // three columns cannot score two classes
    const Words classes = seed % 4 < 2 ? Words{"ant", "bee", "cat"} : Words{"0", "1", "2"};
    if (!areLogits) std::shuffle(saved.labels.begin(), saved.labels.end(), std::mt19937_64(seed));
    const std::string text = Spelling(seed).of(saved, classes, areLogits ? classes : Words{"length", "width", "mass"});
    CAPTURE(seed, text.substr(0, 200));

    const Study study = openTable(text);
    REQUIRE(study.hasOutputs() == areLogits);
    CHECK((areLogits ? allOf(study.outputs().logits) : study.attributes().values) == saved.outputs.logits);
    CHECK(labelsOf(study) == select(classes, Rows(saved.labels.begin(), saved.labels.end())));
}

TEST_CASE("the headers that pandas, NumPy and R write are not data, nor are units and totals") {
    const std::string text =
        GENERATE(",0,1\n0,2.5,-1.5\n1,0.5,3.5\n", "0,1\n2.5,-1.5\n0.5,3.5\n", "# a,b\n2.5,-1.5\n0.5,3.5\n",
                 "# a b\n2.5 -1.5\n0.5 3.5\n", "\"V1\" \"V2\"\n\"1\" 2.5 -1.5\n\"2\" 0.5 3.5\n",
                 "sep=;\nx;y;\n2,5;−1,5;\n+0,5;3,5;\n", "Run 7,,\n,,\nid,a,b\nx,2.5,-1.5\ny,0.5,3.5\n",
                 "id,a,b\n,cm,kg\nx,2.5,-1.5\n,-,-\ny,0.5,3.5\nTotal,3,2\n",
                 "Who,Scores,\nid,a,b\nx,2.5,-1.5\ny,0.5,3.5\n", "a,b,label\n2.5,-1.5,\n0.5,3.5,\n");
    CAPTURE(text);
    CHECK(allOf(openTable(text, {TableKind::Logits}).outputs().logits) == matrixOf({{2.5, -1.5}, {.5, 3.5}}));
}

TEST_CASE("a table of scores may name its classes, and carry further columns") {
    const Study study = openTable(
        "id,camera,y_true,pred,prob_cat,prob_dog\na,north,dog,1,0,1\nb,south,cat,0,0.75,0.25\nc,south,?,0,1,0\n");
    CHECK(study.classes() == Words{"cat", "dog"});
    CHECK(idsOf(study) == Words{"a", "b", "c"});
    CHECK(study.allLabels() == std::vector{1, 0, kUnlabelled});
    CHECK(study.outputs().fromProbabilities);
    CHECK(study.outputs().logits(1, 0) == near(std::log(.75)));
    CHECK(study.categories().at(0).at(2) == "south");
    CHECK_THAT(joined(study.warnings), Contains("probabilities"));
}

TEST_CASE("thousands may be parted by the other mark, or by spaces") {
    const std::string text =
        GENERATE("a,b\n\"1,200.5\",\"3,000\"\n", "a;b\n1.200,5;3.000\n", "a;b\n1 200,5;3\u00A0000\n");
    CHECK(openTable(text, {TableKind::Attributes}).attributes().values == matrixOf({{1200.5, 3000}}));
}

TEST_CASE("what scripts write beside the scores is neither a class nor the label") {
    const std::string text =
        GENERATE("predicted,actual,prob_cat,prob_dog,prob_max\ncat,dog,0.75,0.25,0.75\ncat,cat,0.5,0.5,0.5\n",
                 "cat,dog,label,loss,pred_label,fold\n0.75,0.25,dog,1.39,0,1\n0.5,0.5,cat,0.69,0,2\n",
                 ",id,cat_prob,dog_prob,label\n0,7,75,25,dog\n1,9,50,50,cat\n",
                 "p_cat,p_dog,label\n0.747,0.249,dog\n0.504,0.504,cat\n");
    CAPTURE(text);
    const Study study = openTable(text);
    CHECK(study.classes() == Words{"cat", "dog"});
    CHECK(study.allLabels() == std::vector{1, 0});
    CHECK(study.outputs().fromProbabilities);
    CHECK(study.outputs().logits(0, 1) == near(std::log(.25)));
    CHECK(openTable("pred,prob_cat,prob_dog\ncat,0.75,0.25\ndog,0.25,0.75\n").allLabels() ==
          std::vector{kUnlabelled, kUnlabelled});
}

TEST_CASE("numbers in the scores' headers name their classes") {
    CHECK(openTable("logit_0,logit_10,logit_2,label\n0.5,0,9,2\n0.5,9,0,10\n").allLabels() == std::vector{2, 1});
    CHECK(openTable("logit_1,logit_2,logit_3,label\n9.5,0,0,1\n0,9.5,0,2\n").allLabels() == std::vector{0, 1});
    CHECK(openTable("logit_1,logit_2,label\n9.5,0,0\n0,9.5,1\n").allLabels() == std::vector{0, 1});
    CHECK(openTable("0,1,2\n0,9.5,0.5\n1,0.5,9.5\n0,8.5,0.5\n1,0.5,8.5\n").allLabels() == std::vector{0, 1, 0, 1});
}

TEST_CASE("letters are levels and ? is missing") {
    const Study study = openTable("colour,legs,class\nred,4,a\nblue,?,b\n?,2,a\n");
    CHECK(study.attributes().columns[0].levels == Words{"blue", "red"});
    CHECK(study.attributes().values(0, 0) == 1);
    CHECK(study.attributes().values(2, 1) == 2);
    CHECK(std::isnan(study.attributes().values(1, 1)));
    CHECK(std::isnan(study.attributes().values(2, 0)));
}

TEST_CASE("the class column can be chosen, and a guess between two is said") {
    const std::string text = "a,1.5,x\nb,2.5,y\na,3.5,y\nb,4.5,x\na,5.5,z\nb,6.5,z\n";
    CHECK(labelsOf(openTable(text, {.classColumn = "1"})) == Words{"a", "b", "a", "b", "a", "b"});
    CHECK(labelsOf(openTable(text, {.classColumn = "last"})) == Words{"x", "y", "y", "x", "z", "z"});
    CHECK(labelsOf(openTable("kind,size,site\n" + text, {.classColumn = "Site"})).back() == "z");
    CHECK(openTable(text, {.classColumn = "none"}).attributes().columns.size() == 3);
    CHECK(openTable(text, {.classColumn = "1"}).warnings.empty());
    CHECK_THAT(joined(openTable(text).warnings),
               Contains("column 1 is taken as the class") && Contains("column 3 could be"));
    CHECK_THROWS_WITH(openTable(text, {.classColumn = "0"}), Contains("numbered 1 to 3"));
}

TEST_CASE("numbers that could be logits or attributes get a question") {
    const std::string text = "1.5,2.5\n0.5,-1.5\n";
    CHECK_THROWS_AS(openTable(text), Question);
    CHECK(openTable(text, {TableKind::Logits}).hasOutputs());
    CHECK_FALSE(openTable(text, {TableKind::Attributes}).hasOutputs());
}

TEST_CASE("labels that count from 1 are taken so, and said") {
    const Study study = openTable("V1,V2,label\n5.5,0,1\n0,5.5,2\n");
    CHECK(study.allLabels() == std::vector{0, 1});
    CHECK_THAT(joined(study.warnings), Contains("classes 0 to 1 are taken to be 1 and 2"));
}

TEST_CASE("a table that cannot be read is refused with the line, or with both numbers") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"a,b\n1.5,2\n1,2\n3\n1,2\n", "line 4 has 1 cells, and the others have 2"},
        {"a,b\n1.5,2.5\n1,2\n1,oops\n", "line 4 has \"oops\" in b"},
        {"a;b\n1,234;2\n", "the comma in \"1,234\" on line 2"},
        {"a,b\n\"1,2\n", "quotation mark"},
        {"logit_0,logit_1,label\n", "0 rows"},
        {"a,label\n1,0\n", "1 class, and at least 2"},
        {"a,b,label\n1.5,2,0\n1,2.5,7\n", "the label 7, and the 2 classes"},
        {"a,b\n1,\xE9\n", "UTF-8"},
    }));
    CAPTURE(text);
    CHECK_THROWS_WITH(openTable(text, {TableKind::Logits}), Contains("table.csv") && Contains(cause));
}

TEST_CASE("a row with a missing logit is skipped and listed") {
    const Study study = openTable("logit_0,logit_1\n1,2\n?,3\n4,nan\n");
    CHECK(idsOf(study) == Words{"0"});
    CHECK(study.skipped.size() == 2);
}

TEST_CASE("a model that takes rows runs on a table of attributes") {
    const TemporaryFolder folder;
    writeFile(folder / "table.csv", "r,g,b,class\n1,0,0.5,3\n0,1,0.25,0\n");
    const Study study = openStudy({.model = fixture("models/rows.pt"), .data = folder / "table.csv"});
    CHECK(largestDifference(study.outputs().logits.row(0), {8, .5, 5, 2}) < 1e-6);
    CHECK(study.allLabels() == std::vector{3, 0});
    writeFile(folder / "other.csv", "g,r,b,class\n1,0,0.5,3\n");
    CHECK_THROWS_WITH(
        openStudy(
            {.model = fixture("models/rows.pt"), .data = folder / "table.csv", .reference = folder / "other.csv"}),
        Contains("other.csv") && Contains("another order"));
}

}  // namespace beliefscope::test
