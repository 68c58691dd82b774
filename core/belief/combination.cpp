#include "core/belief/combination.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "core/base/error.h"

namespace beliefscope {
namespace {

using LogMasses = std::map<ClassSet, double>;

double logOfSum(double a, double b) {
    return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

/// Applies the conjunctive rule, and drops the mass that falls on ∅.
LogMasses intersect(const LogMasses& combined, const MassFunction& source) {
    LogMasses result;
    for (const auto& [left, logMass] : combined) {
        for (const auto& [right, mass] : source.focalSets()) {
            ClassSet common = left.intersection(right);
            if (common.empty()) continue;
            const double product = logMass + std::log(mass);
            const auto [entry, isNew] = result.try_emplace(std::move(common), product);
            if (!isNew) entry->second = logOfSum(entry->second, product);
        }
    }
    return result;
}

}  // namespace

Combination combineByDempster(const std::vector<MassFunction>& sources) {
    if (sources.empty()) throw InputError("there are no sources to combine");
    const int classCount = sources.front().classCount();
    LogMasses masses{{ClassSet::all(classCount), 0.0}};
    for (const MassFunction& source : sources) {
        if (source.classCount() != classCount)
            throw InputError(fmt::format("one source has {} classes and another {}", classCount, source.classCount()));
        masses = intersect(masses, source);
    }
    if (masses.empty()) return {std::nullopt, 1};

    double logAgreement = -std::numeric_limits<double>::infinity();
    for (const auto& focal : masses) logAgreement = logOfSum(logAgreement, focal.second);
    for (auto& focal : masses) focal.second = std::exp(focal.second - logAgreement);
    return {MassFunction(classCount, std::move(masses)), std::max(0.0, -std::expm1(logAgreement))};
}

}  // namespace beliefscope
