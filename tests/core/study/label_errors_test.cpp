#include "core/analysis/filter.h"
#include "core/base/statistics.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// Gives every tenth sample one of the other classes.
SavedOutputs withWrongLabels(SavedOutputs saved) {
    const int classes = saved.outputs.classCount();
    for (int i = 0; i < std::ssize(saved.labels); i += 10)
        saved.labels[i] = (saved.labels[i] + 1 + i / 10 % (classes - 1)) % classes;
    return saved;
}

}  // namespace

TEST_CASE("the chance of a wrong label is the true one, whatever the scale of the logits") {
    // With a separation of 3, the true log-odds are 3 times the features, which is 1.5 times the logits.
    SavedOutputs saved = withWrongLabels(drawClouds({.samples = 8000, .classes = 5, .features = 0}));
    const Matrix<float> logits = saved.outputs.logits;
    const float scale = GENERATE(.2F, 1.F, 8.F);
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        for (float& logit : saved.outputs.logits.row(i)) logit *= scale;
    }
    const Analysis analysis = analyseSets({}, saved, {.method = "msp"});
    std::vector<double> expected;
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        const double p = softmax(logits.row(i), 1 / 1.5)[saved.labels[i]];
        expected.push_back(.1 * (1 - p) / 4 / (.9 * p + .1 * (1 - p) / 4));
    }
    CHECK(analysis.labelErrors->shareOfData.value() == near(.1, .01));
    CHECK(largestDifference(analysis.labelErrors->chances, expected) < .08);
}

TEST_CASE("the suspects are the wrong labels, the likeliest first") {
    const SavedOutputs clean = drawClouds({.samples = 500, .classes = 3, .separation = 9});
    const Analysis analysis = analyseSets({}, withWrongLabels(clean));
    const Rows suspects = applyFilter(analysis, {.group = Group::LabelErrors}, {}).rows;
    CHECK(suspects.size() == 50);
    CHECK(std::ranges::all_of(suspects, [](std::size_t row) { return row % 10 == 0; }));
    CHECK(std::ranges::is_sorted(select(analysis.labelErrors->chances, suspects), std::greater()));
    CHECK(applyFilter(analyseSets({}, clean), {}, {}).labelErrors == 0);
    CHECK_FALSE(analyseSets({}, {clean.outputs}).labelErrors->shareOfData.has_value());
}

}  // namespace beliefscope::test
