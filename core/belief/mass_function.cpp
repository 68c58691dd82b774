#include "core/belief/mass_function.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"

namespace beliefscope {

MassFunction::MassFunction(int classCount, std::map<ClassSet, double> masses)
    : classCount_(classCount), masses_(std::move(masses)) {
    double total = 0;
    for (const auto& [set, value] : masses_) {
        if (!(value >= 0)) throw InputError(fmt::format("a mass cannot be {}", value));
        if (!set.empty() && (set.classes().front() < 0 || set.classes().back() >= classCount))
            throw InputError(fmt::format("a focal set names a class outside 0 to {}", classCount - 1));
        total += value;
    }
    if (std::abs(total - 1) > 1e-5) throw InputError(fmt::format("the masses sum to {:.6g}, not 1", total));
    std::erase_if(masses_, [](const auto& focal) { return focal.second == 0; });
}

double MassFunction::mass(const ClassSet& set) const {
    const auto found = masses_.find(set);
    return found == masses_.end() ? 0 : found->second;
}

double MassFunction::belief(const ClassSet& set) const {
    double sum = 0;
    for (const auto& [focal, value] : masses_) {
        if (!focal.empty() && set.includes(focal)) sum += value;
    }
    return sum;
}

double MassFunction::plausibility(const ClassSet& set) const {
    double sum = 0;
    for (const auto& [focal, value] : masses_) {
        if (!set.intersection(focal).empty()) sum += value;
    }
    return sum;
}

Support MassFunction::support() const {
    Support result(classCount_);
    for (const auto& [focal, value] : masses_) result.add(focal.classes(), value);
    return result;
}

}  // namespace beliefscope
