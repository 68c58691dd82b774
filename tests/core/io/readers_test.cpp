#include "core/base/files.h"
#include "core/open/plan.h"
#include "tests/support/testing.h"

namespace beliefscope::test {

TEST_CASE("a table is read by a program that does not link LibTorch") {
    const TemporaryFolder folder;
    writeFile(folder / "parts.csv", "width,height,class\n1.5,20,good\n2.5,30,bad\n3.5,45,good\n");
    const StudyPlan plan = planFromFiles({.data = folder / "parts.csv", .table = {TableKind::Attributes}}, {});
    CHECK(plan.data().attributes.value().values == matrixOf({{1.5, 20}, {2.5, 30}, {3.5, 45}}));
    CHECK(plan.data().labelNames == std::vector<std::string>{"good", "bad", "good"});
}

}  // namespace beliefscope::test
