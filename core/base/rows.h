#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace beliefscope {

/// Row numbers into a table of samples.
using Rows = std::vector<std::size_t>;

inline Rows rowRange(std::size_t begin, std::size_t end) {
    Rows rows(end - begin);
    std::iota(rows.begin(), rows.end(), begin);
    return rows;
}

inline Rows shuffled(Rows rows, std::uint64_t seed) {
    std::shuffle(rows.begin(), rows.end(), std::mt19937_64(seed));
    return rows;
}

/// Returns `most` of the rows, or all of them if there are no more. The choice is random but the same on every call.
inline Rows subsample(std::size_t most, Rows rows) {
    if (rows.size() <= most) return rows;
    rows = shuffled(std::move(rows), 0);
    rows.resize(most);
    return rows;
}

/// Returns what `make` gives for each of the items.
template <class T>
std::vector<T> collect(const auto& items, const auto& make) {
    std::vector<T> result;
    result.reserve(std::size(items));
    for (const auto& item : items) result.push_back(make(item));
    return result;
}

template <class List>
auto select(const List& values, std::span<const std::size_t> rows) {
    return collect<typename List::value_type>(rows, [&](std::size_t row) { return values[row]; });
}

}  // namespace beliefscope
