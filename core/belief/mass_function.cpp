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
        if (!set.empty() && (set.classes().front() < 0 || set.classes().back() >= classCount)) {
            throw InputError(fmt::format("a focal set names a class outside 0 to {}", classCount - 1));
        }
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

std::optional<MassFunction> MassFunction::normalisedByDempster() const {
    auto masses = masses_;
    masses.erase(ClassSet());
    if (masses.empty()) return std::nullopt;
    // The total is summed, because 1 − m(∅) loses all precision when the conflict is nearly total.
    double total = 0;
    for (const auto& focal : masses) total += focal.second;
    for (auto& focal : masses) focal.second /= total;
    return MassFunction(classCount_, std::move(masses));
}

MassFunction MassFunction::normalisedByYager() const {
    auto masses = masses_;
    masses.erase(ClassSet());
    masses[ClassSet::all(classCount_)] += mass({});
    return {classCount_, std::move(masses)};
}

MassFunction MassFunction::discounted(double rate) const {
    if (!(rate >= 0 && rate <= 1)) throw InputError(fmt::format("a discount rate is from 0 to 1, not {}", rate));
    auto masses = masses_;
    for (auto& focal : masses) focal.second *= 1 - rate;
    masses[ClassSet::all(classCount_)] += rate;
    return {classCount_, std::move(masses)};
}

double MassFunction::hohleConfusion() const {
    double sum = 0;
    for (const auto& [focal, value] : masses_) {
        if (!focal.empty()) sum -= value * std::log2(belief(focal));
    }
    return sum;
}

double MassFunction::yagerDissonance() const {
    double sum = 0;
    for (const auto& [focal, value] : masses_) {
        if (!focal.empty()) sum -= value * std::log2(plausibility(focal));
    }
    return sum;
}

double MassFunction::yangImprecision() const {
    const Support classes = support();
    double sum = 0;
    for (int k = 0; k < classCount_; ++k) sum += classes.plausibility[k] - classes.belief[k];
    return sum / classCount_;
}

}  // namespace beliefscope
