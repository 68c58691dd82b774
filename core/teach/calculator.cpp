#include "core/teach/calculator.h"

#include <fmt/core.h>

#include <cmath>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/methods/catalogue.h"
#include "core/teach/point_set.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostFocalSets = 16;
constexpr double kRounding = 1e-6;

/// The parts that are not blank.
std::vector<std::string> partsOf(std::string_view text, std::string_view separators) {
    std::string alike(text);
    std::ranges::replace_if(
        alike, [&](char c) { return separators.find(c) != std::string_view::npos; }, '\n');
    std::vector<std::string> parts;
    for (const std::string_view part : split(alike, '\n')) {
        if (!trimmed(part).empty()) parts.emplace_back(trimmed(part));
    }
    return parts;
}

double parseFinite(std::string_view text) {
    const auto number = parseNumber<double>(trimmed(text));
    if (number && std::abs(*number) < 1e30) return *number;
    throw InputError(fmt::format("\"{}\" is not a number such as 0.25", trimmed(text)));
}

ClassSet parseSet(std::string_view text, const std::vector<std::string>& classNames) {
    std::set<int> classes;
    for (const std::string& name : partsOf(text, ",{}")) {
        const auto found = std::ranges::find(classNames, name);
        if (found != classNames.end()) {
            classes.insert(static_cast<int>(found - classNames.begin()));
        } else if (name == "anything" || name == "Ω") {
            return ClassSet::all(static_cast<int>(classNames.size()));
        } else if (name != "unknown" && name != "∅") {
            throw InputError(fmt::format("\"{}\" is not a class; write {}, anything or unknown", name,
                                         listInWords(classNames, "or", classNames.size())));
        }
    }
    return ClassSet(std::vector(classes.begin(), classes.end()));
}

MassFunction parseMasses(std::string_view text, const std::vector<std::string>& classNames) {
    std::map<ClassSet, double> masses;
    double sum = 0;
    for (const std::string& entry : partsOf(text, ";")) {
        const std::size_t colon = entry.find_last_of(":=");
        if (colon == std::string::npos || colon == 0)
            throw InputError(
                fmt::format("\"{}\" needs a set, a colon and a mass, as in {}: 0.5", entry, classNames[0]));
        const double mass = parseFinite(entry.substr(colon + 1));
        if (mass < 0) throw InputError(fmt::format("\"{}\" has a mass below 0", entry));
        masses[parseSet(entry.substr(0, colon), classNames)] += mass;
        sum += mass;
    }
    if (sum > 1 + kRounding) throw InputError(fmt::format("the masses sum to {:g}, which is more than 1", sum));
    if (masses.size() > kMostFocalSets) throw InputError(fmt::format("a source takes {} sets at most", kMostFocalSets));
    if (sum < 1 - kRounding) masses[ClassSet::all(static_cast<int>(classNames.size()))] += 1 - sum;
    return {static_cast<int>(classNames.size()), std::move(masses)};
}

MassFunction massesFromLogits(const TypedSource& source, const std::vector<std::string>& classNames) {
    std::vector<float> logits;
    for (const std::string& number : partsOf(source.text, ",; \t"))
        logits.push_back(static_cast<float>(parseFinite(number)));
    if (logits.size() != classNames.size())
        throw InputError(
            fmt::format("{} classes take {} logits, not {}", classNames.size(), classNames.size(), logits.size()));
    const Outputs outputs{{1, logits.size(), logits}, {1, 0}};
    const std::vector<int> labels{kUnlabelled};
    const Beliefs beliefs = findMethod(source.reading).fit({outputs, labels, {}, classNames})->assess(outputs).beliefs;
    std::map<ClassSet, double> masses;
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index)
        masses[ClassSet(beliefs.focalSet(0, index))] = beliefs.masses()(0, index);
    return {outputs.classCount(), std::move(masses)};
}

}  // namespace

std::vector<const Method*> logitReadings() {
    std::vector<const Method*> methods;
    bool hasSoftmax = false;
    for (const Method& method : methodCatalogue()) {
        const bool isSoftmax = method.kind == MethodKind::Score || method.name == "softmax";
        if (method.needs.reference || method.needs.evidence || method.needs.features ||
            (isSoftmax && std::exchange(hasSoftmax, true)))
            continue;
        methods.push_back(&method);
    }
    return methods;
}

std::vector<std::string> parseClassNames(std::string_view text) {
    std::vector<std::string> names = partsOf(text, ",;");
    if (names.size() < 2 || names.size() > kMostPlaygroundClasses)
        throw InputError(fmt::format("name 2 to {} classes, with commas between them", kMostPlaygroundClasses));
    for (const std::string& name : names) {
        if (std::ranges::count(names, name) > 1) throw InputError(fmt::format("\"{}\" is named twice", name));
    }
    return names;
}

std::optional<MassFunction> parseSource(const TypedSource& source, const std::vector<std::string>& classNames) {
    if (partsOf(source.text, ";").empty()) return std::nullopt;
    return source.reading == "masses" ? parseMasses(source.text, classNames) : massesFromLogits(source, classNames);
}

std::vector<SetMeasures> measuresOf(const MassFunction& masses) {
    std::set<ClassSet> sets;
    for (int k = 0; k < masses.classCount(); ++k) sets.insert({k});
    for (const auto& focal : masses.focalSets()) sets.insert(focal.first);
    const Support support = masses.support();
    std::vector<SetMeasures> rows;
    for (const ClassSet& set : sets) {
        double pignistic = set.empty() ? support.unknown : 0;
        for (const int k : set.classes()) pignistic += support.pignistic[k];
        rows.push_back({set, masses.mass(set), masses.belief(set), masses.plausibility(set), pignistic});
    }
    return rows;
}

Matrix<FocalIntersection> conflictTable(const MassFunction& first, const MassFunction& second) {
    std::vector<FocalIntersection> meetings;
    for (const auto& [left, leftMass] : first.focalSets()) {
        for (const auto& [right, rightMass] : second.focalSets())
            meetings.push_back({left.intersection(right), leftMass * rightMass});
    }
    return {first.focalSets().size(), second.focalSets().size(), std::move(meetings)};
}

}  // namespace beliefscope
