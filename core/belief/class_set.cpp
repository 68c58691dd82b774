#include "core/belief/class_set.h"

#include <iterator>
#include <numeric>

namespace beliefscope {

ClassSet::ClassSet(std::span<const int> classes) : classes_(classes.begin(), classes.end()) {
    std::sort(classes_.begin(), classes_.end());
    classes_.erase(std::unique(classes_.begin(), classes_.end()), classes_.end());
}

ClassSet ClassSet::all(int classCount) {
    ClassSet set;
    set.classes_.resize(classCount);
    std::iota(set.classes_.begin(), set.classes_.end(), 0);
    return set;
}

bool ClassSet::includes(const ClassSet& other) const {
    return std::includes(classes_.begin(), classes_.end(), other.classes_.begin(), other.classes_.end());
}

ClassSet ClassSet::intersection(const ClassSet& other) const {
    ClassSet common;
    std::set_intersection(classes_.begin(), classes_.end(), other.classes_.begin(), other.classes_.end(),
                          std::back_inserter(common.classes_));
    return common;
}

bool ClassSet::matches(std::span<const int> classes) const {
    return classes.size() == size() && std::all_of(classes.begin(), classes.end(), [&](int k) { return contains(k); });
}

bool ClassSet::operator<(const ClassSet& other) const {
    return size() != other.size() ? size() < other.size() : classes_ < other.classes_;
}

std::vector<ClassSet> setsOfSize(int classCount, int size) {
    if (size == 0) return {ClassSet()};
    std::vector<ClassSet> sets;
    for (const ClassSet& smaller : setsOfSize(classCount, size - 1)) {
        std::vector<int> classes = smaller.toVector();
        classes.push_back(smaller.empty() ? 0 : classes.back() + 1);
        for (; classes.back() < classCount; ++classes.back()) sets.emplace_back(classes);
    }
    return sets;
}

}  // namespace beliefscope
