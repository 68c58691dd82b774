#include "core/run/demos.h"

#include <set>

#include "core/base/statistics.h"
#include "core/learn/four_class.h"
#include "core/study_map/field.h"
#include "core/workbench/ranking.h"
#include "tests/support/maps.h"

namespace beliefscope::test {

TEST_CASE("the four classes are t distributions with 5 degrees of freedom around their centres") {
    const LabelledPoints drawn = drawFourClass(0, 20000);
    for (int label = 0; label < 4; ++label) {
        for (int axis = 0; axis < 2; ++axis) {
            std::vector<double> values(20000);
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = drawn.points(20000UL * label + i, axis);
            std::sort(values.begin(), values.end());
            const int centre = 4 * (axis == 0 ? label / 2 : label % 2);
            CHECK(quantileOfSorted(values, .5) == near(centre, .04));
            CHECK(quantileOfSorted(values, .975) == near(centre + 2.571, .15));  // a normal distribution has 1.96
        }
    }
}

TEST_CASE("the four-class demo is accurate, and its maps show every size of set") {
    const StudySpec spec{.demo = "four-class", .demoLoss = GENERATE(Loss::CrossEntropy, Loss::ContrastiveCenter)};
    const auto analysis = std::make_shared<const Analysis>(analyseSpec(spec, initialSettings(spec)));
    CHECK(analysis->method().name == "pcbs");
    CHECK(analysis->study->data().size() == 800);
    CHECK(analysis->evaluation.accuracy >= .85);
    REQUIRE(mapSpacesOf(*analysis->study) == std::vector{MapSpace::Input, MapSpace::Feature});

    for (const MapSpace space : mapSpacesOf(*analysis->study)) {
        const StudyMap map = mapOf(analysis->study, {space}, analysis->settings);
        const Field field = computeField(map, {map.layout->view.scaled(1.4), 480}, false);
        std::set<std::size_t> sizes;
        for (const ClassSet& region : field.regions) sizes.insert(region.size());
        CHECK(sizes == std::set<std::size_t>{0, 1, 2, 3, 4});

        // A sample and the cell under it differ only where a border passes between them.
        double agreeing = 0;
        for (const std::size_t row : analysis->study->data().rows()) {
            const auto cell = field.grid.cellAt(pointOf(map.layout->positions, row));
            if (cell && field.regions[field.regionOfCell[*cell]].matches(analysis->decisions.set(row))) ++agreeing;
        }
        CHECK(agreeing / 800 > .9);
    }
}

TEST_CASE("the fashion demo gives PyTorch's accuracy, and finds the bags") {
    const Analysis analysis = analyseSpec({.demo = "fashion"});
    CHECK(analysis.evaluation.accuracy.value() == near(.8910));  // as make_demo.py prints it
    CHECK(analysis.evaluation.outOfDomain.at(0).name == "bags");
    CHECK(analysis.evaluation.outOfDomain.at(0).emptyRate > .5);
    CHECK(analysis.warnings().empty());
}

TEST_CASE("no method finds bags and sandals better than the default, except the one that adds to it") {
    const auto current = std::make_shared<const Analysis>(analyseSpec({.demo = "fashion"}));
    const Analyses all = compareMethods(current, Effort::All).analyses;
    CHECK(all.size() == 21);
    const auto order = bestFirst(all, Metric::Auroc);
    CHECK(all.at(order[0])->method().name == "patches");
    CHECK(all.at(order[1]) == current);
}

}  // namespace beliefscope::test
