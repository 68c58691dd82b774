#include "core/cluster/clustering.h"

#include <fmt/core.h>

#include "core/base/named.h"
#include "core/cluster/dissimilarity.h"
#include "core/cluster/focal_sets.h"
#include "core/cluster/methods.h"
#include "core/cluster/pairs.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {
namespace {

constexpr int kMostClustersForAllSets = 10;
constexpr std::size_t kMostSets = 1024;
constexpr std::size_t kMostMasses = 200'000'000;
constexpr std::size_t kShepardPairs = 3000;

const Parameter kSets{
    .name = "sets",
    .title = "Focal sets",
    .help =
        "Which sets of clusters may get mass. Simple: none, each single cluster, and all of them. Close pairs adds the "
        "pairs that overlap most. Automatic takes fewer as the clusters grow in number.",
    .choices = {"automatic", "simple", "pairs", "close-pairs", "all"}};
const Parameter kOmega{.name = "omega",
                       .title = "Allow “any cluster”",
                       .help = "Whether the set of all clusters, Ω, may get mass.",
                       .initial = 1,
                       .choices = {"no", "yes"}};
const Parameter kScale{
    .name = "scale",
    .title = "Scale",
    .help = "Standard gives every attribute the same spread first. Choose it where their units differ.",
    .choices = {"none", "standard"}};

ClusterMethod withCommonParameters(ClusterMethod method) {
    Parameter omega = kOmega;
    omega.initial = method.hasOutliers ? 1 : 0;
    method.parameters.insert(method.parameters.begin(), {kSets, omega, kScale});
    return method;
}

/// Counts the distinct points, and stops counting at `most`.
std::size_t distinctPoints(const Objects& objects, std::size_t most) {
    std::vector<std::size_t> distinct;
    for (std::size_t i = 0; i < objects.size() && distinct.size() < most; ++i) {
        if (std::ranges::all_of(distinct, [&](std::size_t j) { return objects.squaredDistance(i, j) > 0; }))
            distinct.push_back(i);
    }
    return distinct.size();
}

void requireSoundLinks(const std::vector<Link>& links, std::size_t objects) {
    std::vector<std::size_t> group(objects);
    std::iota(group.begin(), group.end(), 0);
    for (const Link& link : links) {
        if (link.first == link.second || std::max(link.first, link.second) >= objects)
            throw InputError("a link joins two different objects of the data");
        if (link.isMust) std::ranges::replace(group, std::size_t(group[link.first]), std::size_t(group[link.second]));
    }
    if (std::ranges::any_of(links,
                            [&](const Link& link) { return !link.isMust && group[link.first] == group[link.second]; }))
        throw InputError("the links contradict each other: a cannot-link parts two objects that must-links join");
}

void requirePossible(const Objects& objects, const ClusterSettings& settings, const ClusterMethod& method) {
    if (settings.clusters < 2 || settings.clusters > kMostClusters)
        throw UsageError(fmt::format("the number of clusters must be from 2 to {}", kMostClusters));
    const auto wanted = static_cast<std::size_t>(settings.clusters);
    if (const std::size_t distinct = distinctPoints(objects, wanted); distinct < wanted)
        throw InputError(fmt::format("{} clusters cannot be made of {} distinct point{}", wanted, distinct,
                                     distinct == 1 ? "" : "s"));
    if (!objects.dissimilarities.empty() && !method.takesMatrix)
        throw InputError(method.title + " needs attributes; a matrix of dissimilarities takes EVCLUS");
    if (!settings.links.empty() && !method.takesLinks)
        throw UsageError(method.title + " takes no must-links or cannot-links; NN-EVCLUS does");
    requireSoundLinks(settings.links, objects.size());
}

FocalFamily familyFor(const ClusterMethod& method, const ClusterSettings& settings) {
    const auto asked = static_cast<FocalFamily>(valueOf(kSets, settings.parameters));
    if (asked != FocalFamily::Automatic) return asked;
    if (settings.clusters <= method.allSetsUpTo) return FocalFamily::All;
    if (settings.clusters <= method.pairsUpTo) return FocalFamily::Pairs;
    return method.hasOutliers ? FocalFamily::Simple : FocalFamily::ClosePairs;
}

Clustering runMethod(const ClusterMethod& method, const Objects& objects, const ClusterSettings& settings,
                     const Job& job) {
    const int count = settings.clusters;
    const auto runOn = [&](std::vector<ClassSet> sets, bool needsOmega = false) {
        if (!method.hasOutliers) sets.erase(sets.begin());
        const bool isOnlyLargeSet =
            needsOmega || (!method.hasOutliers && count == 2);  // with two clusters, Ω is the only pair
        const bool allowsOmega =
            valueOf(findNamed(method.parameters, kOmega.name, "parameter"), settings.parameters) > 0;
        if (!allowsOmega && !isOnlyLargeSet) sets.pop_back();
        if (sets.size() > kMostSets || sets.size() * objects.size() > kMostMasses)
            throw InputError(fmt::format("{} focal sets for {} objects are too many; choose simple sets or close pairs",
                                         sets.size(), objects.size()));
        return method.run({objects, settings, std::move(sets), job});
    };
    switch (familyFor(method, settings)) {
        case FocalFamily::Pairs: return runOn(simpleSetsAnd(count, setsOfSize(count, 2)));
        case FocalFamily::ClosePairs:
            return runOn(simpleSetsAnd(count, closePairs(runOn(simpleSetsAnd(count), true).partition)));
        case FocalFamily::All:
            if (count <= kMostClustersForAllSets) return runOn(allSets(count));
            throw UsageError(fmt::format("{0} clusters have 2^{0} sets; all sets are allowed for up to {1} clusters",
                                         count, kMostClustersForAllSets));
        default: return runOn(simpleSetsAnd(count));
    }
}

Clustering withShepard(Clustering result, const Objects& objects, const ClusterSettings& settings) {
    const DissimilarityTransform unlikeness(objects, valueOf(quantileParameter(), settings.parameters));
    const PairMasses masses(result.partition);
    for (const auto& [i, j] : somePairs(objects.size(), kShepardPairs))
        result.shepard.push_back({unlikeness.ofSquare(objects.squaredDistance(i, j)), masses.of(i, j).conflict()});
    return result;
}

}  // namespace

double Objects::squaredDistance(std::size_t first, std::size_t second) const {
    if (!dissimilarities.empty()) {
        const double distance = dissimilarities(first, second);
        return distance * distance;
    }
    double sum = 0;
    for (std::size_t d = 0; d < points.columns(); ++d) {
        const double difference = points(first, d) - points(second, d);
        sum += difference * difference;
    }
    return sum;
}

const std::vector<ClusterMethod>& clusterCatalogue() {
    static const std::vector<ClusterMethod> methods{
        withCommonParameters(ecmMethod()), withCommonParameters(evclusMethod()), withCommonParameters(nnEvclusMethod()),
        withCommonParameters(bootstrapMethod())};
    return methods;
}

const ClusterMethod& findClusterMethod(std::string_view name) {
    return findNamed(clusterCatalogue(), name, "clustering method");
}

Clustering cluster(const Objects& objects, const ClusterSettings& settings, const Job& job) {
    const ClusterMethod& method = findClusterMethod(settings.method);
    requirePossible(objects, settings, method);
    if (valueOf(kScale, settings.parameters) == 0 || !objects.dissimilarities.empty())
        return withShepard(runMethod(method, objects, settings, job), objects, settings);

    std::vector<double> scales = standardScales(objects.points);
    const Objects scaled{.points = scaledBy(objects.points, scales)};
    Clustering result = withShepard(runMethod(method, scaled, settings, job), scaled, settings);
    if (result.place) {
        result.place = [place = result.place, scales](const Matrix<double>& points) {
            return place(scaledBy(points, scales));
        };
    }
    for (double& scale : scales) scale = 1 / scale;
    if (!result.prototypes.empty()) result.prototypes = scaledBy(result.prototypes, scales);
    return result;
}

}  // namespace beliefscope
