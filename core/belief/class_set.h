#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <vector>

namespace beliefscope {

/// A set of class indices. It stores only its members, so it stays small however many classes there are.
class ClassSet {
public:
    ClassSet() = default;
    ClassSet(std::initializer_list<int> classes) : ClassSet(std::span(classes.begin(), classes.size())) {}
    explicit ClassSet(std::span<const int> classes);

    /// Returns Ω, the set of all classes.
    static ClassSet all(int classCount);

    /// Returns the members in ascending order.
    std::span<const int> classes() const { return classes_; }
    std::vector<int> toVector() const { return classes_; }
    std::size_t size() const { return classes_.size(); }
    bool empty() const { return classes_.empty(); }

    bool contains(int classIndex) const { return std::binary_search(classes_.begin(), classes_.end(), classIndex); }
    bool includes(const ClassSet& other) const;
    ClassSet intersection(const ClassSet& other) const;

    /// Returns whether `classes` holds exactly this set's members, in any order. It must have no duplicates.
    bool matches(std::span<const int> classes) const;

    bool operator==(const ClassSet&) const = default;
    /// Smaller sets come first.
    bool operator<(const ClassSet& other) const;

private:
    std::vector<int> classes_;
};

/// Returns all sets of `size` classes, in lexicographic order.
std::vector<ClassSet> setsOfSize(int classCount, int size);

inline bool contains(std::span<const int> classes, int classIndex) {
    return std::find(classes.begin(), classes.end(), classIndex) != classes.end();
}

}  // namespace beliefscope
