#include "core/workbench/difference_text.h"

#include <fmt/core.h>

#include "core/export/summary_json.h"

namespace beliefscope {
namespace {

OrderedJson figuresOf(const Difference& difference) {
    return {{"samples", difference.samples},
            {"accuracy", difference.firstAccuracy()},
            {"accuracy_against", difference.secondAccuracy()},
            {"fixed", difference.fixed.size()},
            {"broke", difference.broke.size()},
            {"accuracy_difference", difference.gain()},
            {"interval", intervalJson(difference.interval())}};
}

}  // namespace

TextGrid classGrid(const ModelDifference& difference) {
    TextGrid grid{"Accuracy by true class, the most changed first",
                  {{"class", "samples", "first", "second", "difference", "95% interval", "fixed", "broke"}}};
    const auto add = [&](const std::string& name, const Difference& own) {
        grid.rows.push_back({name, std::to_string(own.samples), fmt::format("{:.1f}%", 100 * own.firstAccuracy()),
                             fmt::format("{:.1f}%", 100 * own.secondAccuracy()),
                             fmt::format("{:+.1f}", 100 * own.gain()),
                             fmt::format("{:+.1f} to {:+.1f}", 100 * own.interval().low, 100 * own.interval().high),
                             std::to_string(own.fixed.size()), std::to_string(own.broke.size())});
    };
    add("all classes", difference.overall);
    for (const int k : difference.classesByChange()) add(difference.study->classes()[k], difference.byClass[k]);
    return grid;
}

std::string differenceTable(const ModelDifference& difference) {
    return difference.verdict() + "\n\n" + inColumns(classGrid(difference));
}

std::string differenceJson(const ModelDifference& difference) {
    OrderedJson json = figuresOf(difference.overall);
    for (const int k : difference.classesByChange())
        json["by_class"][difference.study->classes()[k]] = figuresOf(difference.byClass[k]);
    json["verdict"] = difference.verdict();
    json["warnings"] = difference.second.warnings;
    return written(json);
}

}  // namespace beliefscope
