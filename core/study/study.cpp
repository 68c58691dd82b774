#include "core/study/study.h"

#include <fmt/core.h>

#include <unordered_set>

#include "core/base/statistics.h"
#include "core/io/hash.h"

namespace beliefscope {

void Study::regroup() {
    sets = samples.sets;
    if (!labels.reference) return;
    for (SampleSet& set : sets) set.chosen = labels.reference;
    std::erase_if(sets, [](const SampleSet& set) { return set.role == Role::Reference || set.size() == 0; });
    sets.insert(
        sets.begin(),
        {labels.random.empty() ? "selection" : "drawn at random", Role::Reference, 0, size(), {}, labels.reference});
}

Study Study::withModel(std::size_t index) const {
    Study study = *this;
    study.modelIndex = index;
    return study;
}

int Study::label(std::size_t row) const {
    const int own = labels.of(row);
    return own < classCount() ? own : kOutOfDomain;
}

std::vector<int> Study::labelsOf(std::span<const std::size_t> some) const {
    return collect<int>(some, [this](std::size_t row) { return label(row); });
}

int Study::topClass(std::size_t row) const {
    return hasLogits() ? argmax(outputs().logits.row(row)) : 0;
}

const SampleSet* Study::setWith(Role role) const {
    const auto found = std::ranges::find(sets, role, &SampleSet::role);
    return found == sets.end() ? nullptr : &*found;
}

const SampleSet& Study::setOf(std::size_t row) const {
    const auto found = std::ranges::find_if(sets, [&](const SampleSet& set) { return set.contains(row); });
    return found == sets.end() ? samples.originOf(row) : *found;
}

Rows Study::rows() const {
    Rows all = reference() != nullptr ? reference()->rows() : Rows();
    std::ranges::copy(examined(), std::back_inserter(all));
    return all;
}

Rows Study::examined() const {
    Rows all;
    all.reserve(size());
    for (const SampleSet& set : sets) {
        if (set.role != Role::Reference) std::ranges::copy(set.rows(), std::back_inserter(all));
    }
    return all;
}

Rows Study::wholeData() const {
    Rows all;
    std::ranges::set_union(data().rows(), labels.random, std::back_inserter(all));
    return all;
}

Rows Study::inDomainRows(const SampleSet& set) const {
    Rows some = set.rows();
    std::erase_if(some, [&](std::size_t row) { return label(row) == kOutOfDomain; });
    return some;
}

Rows Study::untrained(Rows some) const {
    if (!labels.training.empty()) std::erase_if(some, [this](std::size_t row) { return isTraining(row); });
    return some;
}

Rows Study::trainingRowsToFit() const {
    constexpr std::size_t kMostOfClass = 200;
    std::map<int, std::size_t> counts;
    Rows some;
    for (const std::size_t row : labels.training) {
        if (label(row) != kOutOfDomain && ++counts[classOf(row)] <= kMostOfClass) some.push_back(row);
    }
    return some;
}

bool Study::hasLabels(const SampleSet& set) const {
    for (std::size_t row = set.begin; row < set.end; ++row) {
        if (label(row) >= 0 && set.contains(row)) return true;
    }
    return false;
}

bool Study::hasImages(const SampleSet& set) const {
    return std::ranges::all_of(set.rows(), [this](std::size_t row) { return image(row).exists(); });
}

std::size_t Study::sampleNamed(const std::string& name) const {
    Rows order = examined();
    if (reference() != nullptr) std::ranges::copy(reference()->rows(), std::back_inserter(order));
    for (const bool exactly : {true, false}) {
        for (const std::size_t row : order) {
            if (exactly ? id(row) == name : fmt::format("/{}/{}", setOf(row).name, id(row)).ends_with('/' + name))
                return row;
        }
    }
    throw InputError("there is no sample named \"" + name + "\"; ids look like \"" + id(order.front()) + "\"");
}

std::multimap<std::string, std::size_t> Study::rowsOf(const std::vector<std::string>& keys) const {
    const std::unordered_set<std::string> wanted(keys.begin(), keys.end());
    std::multimap<std::string, std::size_t> found;
    for (std::size_t row = 0; row < size() && !wanted.empty(); ++row) {
        if (std::string key = keyOf(row); wanted.contains(key)) found.emplace(std::move(key), row);
    }
    return found;
}

Study withReference(Study study, const std::vector<std::string>& keys) {
    Rows rows;
    for (const auto& [key, row] : study.rowsOf(keys)) {
        if (study.label(row) != kOutOfDomain) rows.push_back(row);
    }
    if (rows.empty() && !keys.empty())
        throw InputError("the selection holds no sample of the model's classes, so it cannot be the reference set");
    std::ranges::sort(rows);
    study.labels.reference = rows.empty() ? nullptr : std::make_shared<const Rows>(std::move(rows));
    study.regroup();
    if (study.setWith(Role::Data) == nullptr)
        throw InputError("the selection holds all the data, and some must be left to examine");
    return study;
}

bool haveSameOutputs(const Study& one, const Study& other) {
    const auto valuesOf = [](const Study& study) {
        return (study.hasLogits() ? study.outputs().logits : study.outputs().features).row(0).data();
    };
    return one.hasOutputs() && other.hasOutputs() && one.size() == other.size() && one.size() > 0 &&
           valuesOf(one) == valuesOf(other);
}

bool fitAlike(const Study& one, const Study& other) {
    if (!haveSameOutputs(one, other) || one.classes() != other.classes() ||
        one.labels.training != other.labels.training)
        return false;
    const Rows rows = one.setToFitOn().rows();
    return one.isComplete == other.isComplete && rows == other.setToFitOn().rows() &&
           one.labelsOf(rows) == other.labelsOf(rows) &&
           one.labelsOf(one.labels.training) == other.labelsOf(one.labels.training);
}

Rows randomOrder(const Study& study) {
    auto keyed = collect<std::pair<std::uint64_t, std::size_t>>(study.wholeData(), [&](std::size_t row) {
        // The checksums of similar names are related, so they go through the finaliser of SplitMix64.
        std::uint64_t hash = checksum(study.keyOf(row)) + (study.seed + 1) * 0x9e3779b97f4a7c15;
        hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
        hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
        return std::pair(hash ^ (hash >> 31), row);
    });
    std::ranges::sort(keyed);
    return collect<std::size_t>(keyed, [](const auto& entry) { return entry.second; });
}

std::optional<double> Accuracy::share() const {
    return labelled > 0 ? std::optional(static_cast<double>(right) / static_cast<double>(labelled)) : std::nullopt;
}

Accuracy accuracyOn(const Study& study, const Rows& rows) {
    Accuracy accuracy;
    for (const std::size_t row : rows) {
        if (study.label(row) >= 0) accuracy.count(study.label(row) == study.topClass(row));
    }
    return accuracy;
}

}  // namespace beliefscope
