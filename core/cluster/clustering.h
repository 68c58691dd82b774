#pragma once

#include "core/base/job.h"
#include "core/base/parameters.h"
#include "core/cluster/partition.h"

namespace beliefscope {

inline constexpr int kMostClusters = 100;

/// The objects to be clustered.
struct Objects {
    /// One row per object. If the input is a dissimilarity matrix, these are the points whose distances approximate it.
    Matrix<double> points;
    /// A square, symmetric matrix. If it is empty, the distances between the points are used.
    Matrix<float> dissimilarities;

    std::size_t size() const { return points.rows(); }
    double squaredDistance(std::size_t first, std::size_t second) const;
};

/// A must-link or cannot-link constraint: two objects that the user knows to be in the same cluster, or in different
/// ones.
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

/// One pair of objects in a Shepard diagram: their dissimilarity, from 0 to 1, and the conflict between their masses.
struct ShepardPoint {
    double dissimilarity = 0;
    double conflict = 0;
};

struct Clustering {
    CredalPartition partition;
    /// The final value of the objective that the method minimised.
    double objective = 0;
    int iterations = 0;
    /// One row per cluster. It is empty if the method has no prototypes.
    Matrix<double> prototypes;
    /// Returns the masses of new points. It is empty if the method cannot place new points.
    std::function<Matrix<double>(const Matrix<double>&)> place;
    /// Named values that the method chose or estimated, such as δ or the BIC.
    std::vector<std::pair<std::string, double>> fitted;
    /// The covariance model of the Gaussian mixture, as mclust's three-letter code.
    std::string covarianceModel;
    /// The Shepard diagram of a sample of the pairs.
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
    /// The name of the method's objective, such as "stress".
    std::string objective;
    std::vector<Parameter> parameters;
    /// The largest numbers of clusters for which the automatic choice of focal sets takes all sets, and all pairs.
    int allSetsUpTo = 0;
    int pairsUpTo = 0;
    bool hasOutliers = true;
    bool takesMatrix = false;
    bool takesLinks = false;
    std::function<Clustering(const ClusterTask&)> run;
};

const std::vector<ClusterMethod>& clusterCatalogue();
/// Throws UsageError if no method has this name.
const ClusterMethod& findClusterMethod(std::string_view name);

/// Runs the method that `settings` names. Throws InputError if these objects cannot be clustered as requested.
Clustering cluster(const Objects& objects, const ClusterSettings& settings, const Job& job = {});

}  // namespace beliefscope
