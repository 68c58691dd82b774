#include "core/study/study.h"

#include <fmt/core.h>

#include "core/base/statistics.h"

namespace beliefscope {

int Study::topClass(std::size_t row) const {
    return argmax(outputs().logits.row(row));
}

const SampleSet& Study::data() const {
    return sets.at(reference() != nullptr ? 1 : 0);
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

std::optional<double> Accuracy::share() const {
    return labelled > 0 ? std::optional(static_cast<double>(right) / static_cast<double>(labelled)) : std::nullopt;
}

Accuracy accuracyOn(const Study& study, const SampleSet& set) {
    Accuracy accuracy;
    for (std::size_t row = set.begin; row < set.end; ++row) {
        if (study.labels[row] >= 0) ++accuracy.labelled;
        if (study.labels[row] == study.topClass(row)) ++accuracy.right;
    }
    return accuracy;
}

}  // namespace beliefscope
