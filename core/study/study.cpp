#include "core/study/study.h"

#include <fmt/core.h>

#include <unordered_set>

#include "core/base/error.h"
#include "core/base/statistics.h"

namespace beliefscope {

int Study::topClass(std::size_t row) const {
    return argmax(outputs().logits.row(row));
}

bool Study::hasSet(Role role) const {
    return std::any_of(sets.begin(), sets.end(), [&](const SampleSet& set) { return set.role == role; });
}

const SampleSet* Study::reference() const {
    return sets.front().role == Role::Reference ? &sets.front() : nullptr;
}

const SampleSet& Study::setOf(std::size_t row) const {
    return *std::find_if(sets.begin(), sets.end(), [&](const SampleSet& set) { return row < set.end; });
}

Rows Study::inDomainRows(const SampleSet& set) const {
    Rows rows = set.rows();
    std::erase_if(rows, [&](std::size_t row) { return labels[row] == kOutOfDomain; });
    return rows;
}

bool Study::hasLabels(const SampleSet& set) const {
    const auto ofSet = std::span(labels).subspan(set.begin, set.size());
    return std::any_of(ofSet.begin(), ofSet.end(), [](int label) { return label >= 0; });
}

std::optional<std::size_t> Study::findSample(std::string_view id) const {
    const std::string ending = fmt::format("/{}", id);
    for (const bool exactly : {true, false}) {
        for (std::size_t i = 0; i < size(); ++i) {
            const std::size_t row = (data().begin + i) % size();
            if (exactly ? ids[row] == id : fmt::format("/{}/{}", setOf(row).name, ids[row]).ends_with(ending))
                return row;
        }
    }
    return std::nullopt;
}

std::size_t Study::sampleNamed(const std::string& id) const {
    if (const auto row = findSample(id)) return *row;
    throw InputError("there is no sample named \"" + id + "\"; ids look like \"" + ids[data().begin] + "\"");
}

std::string Study::keyOf(std::size_t row) const {
    if (row < referenceKeys.size()) return referenceKeys[row];
    const SampleSet& set = setOf(row);
    if (set.role == Role::OutOfDomain) return fmt::format("ood/{}:{}", set.name, ids[row]);
    return fmt::format("{}:{}",
                       set.role == Role::Data    ? "data"
                       : set.role == Role::Added ? "added"
                                                 : "reference",
                       ids[row]);
}

std::multimap<std::string, std::size_t> Study::rowsOf(const std::vector<std::string>& keys) const {
    const std::unordered_set<std::string> wanted(keys.begin(), keys.end());
    std::multimap<std::string, std::size_t> rows;
    for (std::size_t row = 0; row < size() && !wanted.empty(); ++row) {
        if (std::string key = keyOf(row); wanted.contains(key)) rows.emplace(std::move(key), row);
    }
    return rows;
}

std::optional<double> Accuracy::share() const {
    return labelled > 0 ? std::optional(static_cast<double>(right) / static_cast<double>(labelled)) : std::nullopt;
}

Accuracy accuracyOn(const Study& study, const Rows& rows) {
    Accuracy accuracy;
    for (const std::size_t row : rows) {
        if (study.labels[row] >= 0) accuracy.count(study.labels[row] == study.topClass(row));
    }
    return accuracy;
}

}  // namespace beliefscope
