#include "core/study/samples.h"

#include <fmt/format.h>

namespace beliefscope {

bool SampleSet::contains(std::size_t row) const {
    return row >= begin && row < end &&
           (!chosen || std::ranges::binary_search(*chosen, row) == (role == Role::Reference));
}

std::size_t SampleSet::size() const {
    if (!chosen) return end - begin;
    const auto count =
        static_cast<std::size_t>(std::ranges::lower_bound(*chosen, end) - std::ranges::lower_bound(*chosen, begin));
    return role == Role::Reference ? count : end - begin - count;
}

Rows SampleSet::rows() const {
    if (chosen && role == Role::Reference) return *chosen;
    Rows all = rowRange(begin, end);
    if (chosen) std::erase_if(all, [this](std::size_t row) { return !contains(row); });
    return all;
}

const SampleSet& Samples::originOf(std::size_t row) const {
    return *std::ranges::find_if(sets, [&](const SampleSet& set) { return row < set.end; });
}

std::string Samples::keyOf(std::size_t row) const {
    const SampleSet& set = originOf(row);
    if (set.role == Role::OutOfDomain) return fmt::format("ood/{}:{}", set.name, ids[row]);
    return (set.role == Role::Data ? "data:" : set.role == Role::Added ? "added:" : "reference:") + ids[row];
}

}  // namespace beliefscope
