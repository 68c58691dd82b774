#include "core/methods/repeats.h"

#include <cmath>
#include <unordered_set>
#include <utility>

#include "core/base/disjoint_sets.h"
#include "core/base/statistics.h"
#include "core/learn/near_pairs.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

// The longest link within a group, as a share of the typical distance.
constexpr double kAllButEqual = 0.01;
constexpr double kVeryClose = 0.12;

/// How far the search for groups goes.
struct Reach {
    double close = 0.45;
    /// Each sample's links go to this many neighbours. Only a smaller group can be seen to lie apart from the rest.
    std::size_t links = 64;
};

/// Among very many samples, most have a close neighbour by chance, and following all those links would take too long.
Reach reachAmong(std::size_t samples) {
    return samples <= 20'000 ? Reach() : Reach{0.25, 32};
}

/// Returns the median distance between random samples of the same top class. It is at least a third of that between any
/// samples, since a class may hold just one scene.
double typicalDistance(const Matrix<float>& points, const SharedOutputs& outputs, const Rows& rows) {
    Rows places = subsample(4000, shuffled(rowRange(0, rows.size()), 0));
    std::vector<int> classes(rows.size());
    const auto medianBetweenNeighbours = [&] {
        std::vector<double> distances;
        for (std::size_t i = 1; i < places.size(); ++i) {
            if (classes[places[i]] == classes[places[i - 1]])
                distances.push_back(distanceBetween(points.row(places[i]), points.row(places[i - 1])));
        }
        std::ranges::sort(distances);
        return distances.empty() ? 0 : quantileOfSorted(distances, 0.5);
    };
    const double overall = medianBetweenNeighbours();
    for (const std::size_t place : places) classes[place] = argmax(outputs.logits.row(rows[place]));
    std::ranges::stable_sort(places, {}, [&](std::size_t place) { return classes[place]; });
    return std::max(medianBetweenNeighbours(), overall / 3);
}

/// Samples that single linkage has joined so far.
struct Linked {
    Rows members;
    double longestLink = 0;
    /// The number of members that are already known to be one group.
    std::size_t grouped = 1;

    /// `nextLink` is the distance to the nearest other sample. Chance seldom sets many samples apart, so a larger group
    /// needs a smaller gap.
    bool isGroup(double nextLink, std::size_t samples) const {
        if (longestLink <= kAllButEqual) return true;
        if (members.size() > std::max<std::size_t>(2, samples / 10)) return false;
        const Reach reach = reachAmong(samples);
        const auto others = static_cast<double>(std::min<std::size_t>(members.size() - 1, 6));
        return longestLink <= kVeryClose || (longestLink <= reach.close && members.size() <= reach.links &&
                                             std::pow(nextLink / longestLink, others) > 2);
    }
};

DisjointSets groupsAlong(const std::vector<NearPair>& links, std::size_t samples, double typical) {
    DisjointSets joined(samples);
    DisjointSets groups(samples);
    auto all = collect<Linked>(rowRange(0, samples), [](std::size_t place) { return Linked{{place}}; });
    const auto judge = [&](Linked& some, double nextLink) {
        if (some.members.size() <= some.grouped || !some.isGroup(nextLink, samples)) return;
        for (const std::size_t place : std::span(some.members).subspan(some.grouped))
            groups.join(some.members[0], place);
        some.grouped = some.members.size();
    };
    for (const NearPair& link : links) {
        const auto [first, second] = std::minmax({joined.firstOf(link.point), joined.firstOf(link.neighbour)});
        if (first == second) continue;
        for (const std::size_t side : {first, second}) judge(all[side], link.distance / typical);
        if (all[first].members.size() < all[second].members.size()) std::swap(all[first], all[second]);
        std::ranges::copy(std::exchange(all[second], {}).members, std::back_inserter(all[first].members));
        all[first].longestLink = link.distance / typical;
        joined.join(first, second);
    }
    for (Linked& some : all) judge(some, std::numeric_limits<double>::infinity());
    return groups;
}

}  // namespace

Rows Repeats::oneOfEach(const Rows& rows) const {
    std::unordered_set<std::size_t> seen;
    Rows kept;
    for (const std::size_t row : rows) {
        if (!firsts.contains(row) || seen.insert(firsts.at(row)).second) kept.push_back(row);
    }
    return kept;
}

Repeats findRepeats(const SharedOutputs& outputs, const Rows& rows, const Job& job) {
    if (outputs.features.columns() < kManyFeatures || outputs.classCount() == 0 || rows.size() < 3 ||
        rows.size() > kMostSearchedForRepeats)
        return {};
    const Matrix<float> points = sketchOf(outputs.features, rows, job);
    const double typical = typicalDistance(points, outputs, rows);
    if (!(typical > 1e-6)) return {};
    const Reach reach = reachAmong(rows.size());
    DisjointSets groups = groupsAlong(nearPairs(points, reach.close * typical, reach.links, job), rows.size(), typical);
    Repeats repeats;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const std::size_t first = rows[groups.firstOf(place)];
        if (first != rows[place]) repeats.firsts.insert({{first, first}, {rows[place], first}});
    }
    return repeats;
}

}  // namespace beliefscope
