#pragma once

#include <cstdint>
#include <functional>

#include "core/base/job.h"
#include "core/base/parameters.h"
#include "core/cluster/partition.h"

namespace beliefscope {

inline constexpr int kMostClusters = 100;

/// What is to be clustered.
struct Objects {
    /// For a matrix of dissimilarities, the points whose distances come closest to it.
    Matrix<double> points;
    /// Square and symmetric; empty where the points' own distances count.
    Matrix<float> dissimilarities;

    std::size_t size() const { return points.rows(); }
    double squaredDistance(std::size_t first, std::size_t second) const;
};

/// Two objects that the user knows to be of one cluster, or of two.
struct Link {
    std::size_t first = 0;
    std::size_t second = 0;
    bool isMust = true;

    bool operator==(const Link&) const = default;
};

struct ClusterSettings {
    std::string method = "ecm";
    int clusters = 2;
    ParameterValues parameters;
    std::vector<Link> links;
    std::uint64_t seed = 0;

    bool operator==(const ClusterSettings&) const = default;
};

/// For one pair: how unlike the two are, from 0 to 1, and the conflict that was fitted to that.
struct ShepardPoint {
    double dissimilarity = 0;
    double conflict = 0;
};

struct Clustering {
    CredalPartition partition;
    /// What the method minimised.
    double objective = 0;
    int iterations = 0;
    /// A row for each cluster, where the method has them.
    Matrix<double> prototypes;
    /// The masses of new points. Empty for a method that cannot place any.
    std::function<Matrix<double>(const Matrix<double>&)> place;
    /// What it chose or found on the way, by name.
    std::vector<std::pair<std::string, double>> fitted;
    /// Of the Gaussian mixture, in mclust's three letters.
    std::string covarianceModel;
    /// For a sample of the pairs.
    std::vector<ShepardPoint> shepard;
    std::vector<std::string> warnings;
};

struct ClusterTask {
    const Objects& objects;
    const ClusterSettings& settings;
    std::vector<ClassSet> sets;
    const Job& job;

    double value(const Parameter& parameter) const { return valueOf(parameter, settings.parameters); }
    int whole(const Parameter& parameter) const { return static_cast<int>(value(parameter)); }
};

struct ClusterMethod {
    std::string name;
    std::string title;
    std::string description;
    /// What its objective is called.
    std::string objective;
    std::vector<Parameter> parameters;
    /// Unasked, it gives mass to all sets, and to all pairs, only up to so many clusters.
    int allSetsUpTo = 0;
    int pairsUpTo = 0;
    bool hasOutliers = true;
    bool takesMatrix = false;
    bool takesLinks = false;
    std::function<Clustering(const ClusterTask&)> run;
};

const std::vector<ClusterMethod>& clusterCatalogue();
/// Throws UsageError.
const ClusterMethod& findClusterMethod(std::string_view name);

/// Throws InputError for a request that these objects cannot meet.
Clustering cluster(const Objects& objects, const ClusterSettings& settings, const Job& job = {});

}  // namespace beliefscope
