#include "core/project/project.h"
#include "tests/app/shell.h"

namespace beliefscope::test {

TEST_CASE_METHOD(Shell, "suggest names unlabelled samples of saved features, and takes their labels from a table") {
    SavedOutputs saved = drawClouds({.separation = 6});
    saved.outputs.logits = {saved.outputs.size(), 0};
    writeSavedOutputs(folder / "features.npz", {saved.outputs});
    const Json first = Json::parse(succeed("suggest --data features.npz --count 8 --json"));
    REQUIRE(first["ids"].size() == 8);
    CHECK(first["random_ids"].size() == 4);
    CHECK(Json::parse(succeed("analyze --data features.npz --json"))["method"].is_null());

    std::string table = "id,label\n";
    std::set<std::string> labelled;
    for (const char* key : {"ids", "random_ids"}) {
        for (const std::string& id : first[key].get<Words>()) {
            table.append(id).append(",c").append(std::to_string(saved.labels.at(std::stoi(id)))).append("\n");
            CHECK(labelled.insert(id).second);
        }
    }
    writeFile(folder / "labels.csv", table);
    const Json second = Json::parse(succeed("suggest --data features.npz --labels labels.csv --count 8 --json"));
    for (const std::string& id : second["ids"].get<Words>()) CHECK_FALSE(labelled.contains(id));
    const Json summary = Json::parse(succeed("analyze --data features.npz --labels labels.csv --json"));
    CHECK(summary["samples"] == 400);
    CHECK(summary["training_samples"] == 8);
    CHECK(summary["random_samples"] == 4);
    CHECK(run("suggest --data features.npz --count 0").status == 2);
}

TEST_CASE_METHOD(Shell, "commands use the labels as given, unless the corrections are asked for") {
    writeSavedOutputs(folder / "data.npz", {outputsOf({{4, 0}, {3, 0}, {0, 4}, {0, 3}}), {0, 1, 1, 1}, {}, {"a", "b"}});
    writeProject(folder / "p.beliefscope",
                 {.spec = {.data = folder / "data.npz"}, .marks = {{"data:1", {{}, {{"a"}}}}}});
    CHECK(Json::parse(succeed("analyze --project p.beliefscope --json"))["accuracy"] == .75);
    CHECK(Json::parse(succeed("analyze --project p.beliefscope --corrected --save-labels l.csv --json"))["accuracy"] ==
          1);
    CHECK(readFile(folder / "l.csv") == "id,label,one_of,use\n0,a,,\n1,a,,\n2,b,,\n3,b,,\n");
}

}  // namespace beliefscope::test
