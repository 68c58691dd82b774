#include "core/study/class_groups.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/rows.h"

namespace beliefscope {
namespace {

/// Chooses nodes one at a time. Each takes its samples from the narrowest chosen node that holds it.
class LevelChoice {
public:
    LevelChoice(const ClassGroups& groups, std::span<const int> nodeOfSample)
        : groups_(groups),
          free_(groups.nodeCount()),
          isChosen_(groups.nodeCount()),
          rest_(static_cast<double>(nodeOfSample.size())) {
        for (const int own : nodeOfSample) {
            for (int node = own; node != ClassGroups::kNoGroup; node = groups.parentOf(node)) ++free_[node];
        }
    }

    /// Adds the node that raises the entropy of the shares most. Returns nothing if none does.
    std::optional<int> addBest() {
        int best = 0;
        double bestGain = 0;
        for (int node = 0; node < groups_.nodeCount(); ++node) {
            const double gain = isChosen_[node] || free_[node] == 0 ? 0 : gainOf(node);
            if (gain > bestGain) std::tie(best, bestGain) = std::pair(node, gain);
        }
        if (bestGain == 0) return std::nullopt;
        const int owner = ownerOf(best);
        for (int node = best; node != owner;) {
            node = groups_.parentOf(node);
            (node == ClassGroups::kNoGroup ? rest_ : free_[node]) -= free_[best];
        }
        isChosen_[best] = true;
        return best;
    }

private:
    int ownerOf(int node) const {
        while (node != ClassGroups::kNoGroup && !isChosen_[node]) node = groups_.parentOf(node);
        return node;
    }

    double gainOf(int node) const {
        const int owner = ownerOf(node);
        const double all = owner == ClassGroups::kNoGroup ? rest_ : free_[owner];
        const auto term = [all](double part) { return part > 0 ? part * std::log(all / part) : 0; };
        // Samples that have no name yet gain one.
        return term(free_[node]) + term(all - free_[node]) + (owner == ClassGroups::kNoGroup ? free_[node] : 0);
    }

    const ClassGroups& groups_;
    /// The samples in each node that no chosen node inside it has taken.
    std::vector<double> free_;
    std::vector<bool> isChosen_;
    double rest_;
};

}  // namespace

ClassGroups::ClassGroups(Source source, Words classes, std::vector<Words> paths)
    : source_(source), paths_(std::move(paths)), names_(std::move(classes)), parents_(names_.size(), kNoGroup) {
    std::map<std::pair<int, std::string>, int> nodes;
    for (int k = 0; k < classCount(); ++k) {
        int parent = kNoGroup;
        for (const std::string& name : paths_[k]) {
            const auto [entry, isNew] = nodes.try_emplace({parent, name}, nodeCount());
            if (isNew) {
                names_.push_back(name);
                parents_.push_back(parent);
            }
            parent = entry->second;
        }
        parents_[k] = parent;
    }
}

ClassGroups ClassGroups::forClasses(const Words& classes) const {
    const auto own = std::span(names_).first(paths_.size());
    const auto paths = collect<Words>(rowRange(0, classes.size()), [&](std::size_t k) {
        const auto found = k < own.size() && own[k] == classes[k] ? own.begin() + static_cast<std::ptrdiff_t>(k)
                                                                  : std::ranges::find(own, classes[k]);
        return found == own.end() ? Words() : paths_[found - own.begin()];
    });
    return {source_, classes, paths};
}

bool ClassGroups::holds(int node, int inner) const {
    while (inner != node && inner != kNoGroup) inner = parents_[inner];
    return inner == node;
}

int ClassGroups::commonNode(std::span<const int> classes) const {
    int node = classes.empty() ? kNoGroup : classes.front();
    for (const int k : classes) {
        while (!holds(node, k)) node = parents_[node];
    }
    return node;
}

bool GroupLevel::isOfClasses() const {
    return std::ranges::all_of(nodes, [this](int node) { return node < std::ssize(partOfClass); });
}

GroupLevel levelFor(const ClassGroups& groups, std::span<const int> nodeOfSample, std::size_t most) {
    GroupLevel level{{nodeOfSample.begin(), nodeOfSample.end()}};
    std::ranges::sort(level.nodes);
    level.nodes.erase(std::unique(level.nodes.begin(), level.nodes.end()), level.nodes.end());
    if (level.nodes.size() > most) {
        level.nodes.clear();
        for (LevelChoice choice(groups, nodeOfSample); level.nodes.size() < most;) {
            const auto next = choice.addBest();
            if (!next) break;
            level.nodes.push_back(*next);
        }
    }
    std::vector<int> partOfNode(groups.nodeCount(), ClassGroups::kNoGroup);
    for (const int node : level.nodes) {
        partOfNode[node] = static_cast<int>(level.names.size());
        const bool isRest =
            std::ranges::any_of(level.nodes, [&](int other) { return other != node && groups.holds(node, other); });
        level.names.push_back((isRest ? "other " : "") + groups.nameOf(node));
    }
    level.partOfClass = collect<int>(rowRange(0, groups.classCount()), [&](std::size_t k) {
        int node = static_cast<int>(k);
        while (partOfNode[node] == ClassGroups::kNoGroup && groups.parentOf(node) != ClassGroups::kNoGroup)
            node = groups.parentOf(node);
        return partOfNode[node];
    });
    return level;
}

}  // namespace beliefscope
