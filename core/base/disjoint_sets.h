#pragma once

#include <algorithm>

#include "core/base/rows.h"

namespace beliefscope {

/// A partition of 0, 1, 2, … into groups that can be joined. Each group is known by its least member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(rowRange(0, size)) {}

    std::size_t firstOf(std::size_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::size_t one, std::size_t other) {
        const auto [first, second] = std::minmax({firstOf(one), firstOf(other)});
        parents_[second] = first;
    }

private:
    Rows parents_;
};

}  // namespace beliefscope
