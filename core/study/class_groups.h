#pragma once

#include <optional>
#include <span>

#include "core/base/text.h"

namespace beliefscope {

/// With more classes than this, colours would repeat, so maps and lists go by groups of classes.
inline constexpr int kMostClassesOnMap = 12;

/// A tree of nested groups over a model's classes. Its first nodes are the classes, and the groups follow.
class ClassGroups {
public:
    enum class Source { WordNet, File, Folders, Weights };
    static constexpr int kNoGroup = -1;

    /// `paths` has each class's groups, the widest first.
    ClassGroups(Source source, Words classes, std::vector<Words> paths);
    /// Classes that have no groups.
    explicit ClassGroups(const Words& classes)
        : ClassGroups(Source::Weights, classes, std::vector<Words>(classes.size())) {}
    /// Returns the same groups for other classes. A class keeps its groups if it keeps its name.
    ClassGroups forClasses(const Words& classes) const;

    Source source() const { return source_; }
    /// Groups that were found from weights are named after a member, so their names say nothing that is sure.
    bool hasTrueNames() const { return source_ != Source::Weights; }
    int classCount() const { return static_cast<int>(paths_.size()); }
    int nodeCount() const { return static_cast<int>(parents_.size()); }
    const std::string& nameOf(int node) const { return names_[node]; }
    int parentOf(int node) const { return parents_[node]; }
    bool holds(int node, int inner) const;
    /// Returns the narrowest node that holds all these classes, or kNoGroup.
    int commonNode(std::span<const int> classes) const;

private:
    Source source_;
    std::vector<Words> paths_;
    Words names_;
    std::vector<int> parents_;
};

/// A few groups and classes that are told apart at one zoom of a map. Each class belongs to the narrowest of them that
/// holds it, so "dog" may stand beside "other mammal".
struct GroupLevel {
    std::vector<int> nodes;
    Words names;
    /// Each class's index into `nodes`, or ClassGroups::kNoGroup.
    std::vector<int> partOfClass;

    bool isOfClasses() const;
    bool operator==(const GroupLevel&) const = default;
};

/// Returns up to `most` nodes that share out the samples most evenly. `nodeOfSample` is usually each sample's class.
/// If the samples have no more than `most` distinct nodes, just those are returned.
GroupLevel levelFor(const ClassGroups& groups, std::span<const int> nodeOfSample, std::size_t most);

}  // namespace beliefscope
