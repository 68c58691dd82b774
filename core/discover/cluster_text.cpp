#include "core/discover/cluster_text.h"

#include <fmt/format.h>

#include "core/export/summary_json.h"
#include "core/io/csv.h"

namespace beliefscope {
namespace {

/// Clusters count from 1 wherever users see them.
std::vector<int> numbersOf(const ClassSet& set) {
    std::vector<int> numbers = set.toVector();
    for (int& number : numbers) ++number;
    return numbers;
}

/// Formats a set in braces and with spaces, so that no spreadsheet takes it for a number or a date.
std::string cellFor(const ClassSet& set) {
    return fmt::format("{{{}}}", fmt::join(numbersOf(set), " "));
}

OrderedJson rowsJson(const Matrix<double>& matrix) {
    OrderedJson rows = OrderedJson::array();
    for (std::size_t r = 0; r < matrix.rows(); ++r)
        rows.push_back(std::vector(matrix.row(r).begin(), matrix.row(r).end()));
    return rows;
}

OrderedJson groupsJson(const RoughPartition& rough) {
    OrderedJson groups = OrderedJson::array();
    for (const ClusterGroup& group : rough.groups)
        groups.push_back({{"set", numbersOf(group.set)}, {"samples", group.members.size()}});
    return groups;
}

}  // namespace

std::string clusterSummaryJson(const ClusterFindings& findings) {
    const Collection& collection = *findings.collection;
    const Clustering& clustering = findings.clustering;
    const RoughPartition& rough = findings.rough(RoughRule::LargestMass);
    OrderedJson json{{"format", 1},
                     {"samples", collection.size()},
                     {"method", findings.settings.method},
                     {"clusters", findings.settings.clusters},
                     {"parameters", parametersJson(findClusterMethod(findings.settings.method).parameters,
                                                   findings.settings.parameters)},
                     {"seed", findings.settings.seed},
                     {"objective", clustering.objective},
                     {"iterations", clustering.iterations},
                     {"fitted", OrderedJson::object()},
                     {"attributes", collection.objects.dissimilarities.empty() ? OrderedJson(collection.coordinateNames)
                                                                               : OrderedJson()},
                     {"prototypes", clustering.prototypes.empty() ? OrderedJson() : rowsJson(clustering.prototypes)},
                     {"focal_sets", OrderedJson::array()},
                     {"nonspecificity", findings.nonspecificity},
                     {"pairwise_nonspecificity", findings.pairwiseNonspecificity},
                     {"credal_rand", nullptr},
                     {"outliers", rough.groups.back().set.empty() ? rough.groups.back().members.size() : 0},
                     {"groups", groupsJson(rough)},
                     {"warnings", findings.warnings()}};
    for (const auto& [name, value] : clustering.fitted) json["fitted"][name] = value;
    if (!clustering.covarianceModel.empty()) json["fitted"]["covariances"] = clustering.covarianceModel;
    for (const ClassSet& set : clustering.partition.sets) json["focal_sets"].push_back(numbersOf(set));
    if (const auto& rand = findings.rand) {
        json["credal_rand"] = rand->conflict;
        json["credal_rand_jousselme"] = rand->jousselme;
        json["credal_rand_belief"] = rand->belief;
    }
    return written(json);
}

std::string clusterSummaryTable(const ClusterFindings& findings) {
    const Collection& collection = *findings.collection;
    const ClusterMethod& method = findClusterMethod(findings.settings.method);
    std::string text = fmt::format("{}: {}\n{}, {} clusters, {} focal sets, {} iterations\n\n", collection.title,
                                   collection.about, method.title, findings.settings.clusters,
                                   findings.partition().sets.size(), findings.clustering.iterations);
    text += fmt::format("{:<16}{:.6g}\n{:<16}{:.4f}\n", method.objective, findings.clustering.objective,
                        "nonspecificity", findings.nonspecificity);
    if (findings.rand) text += fmt::format("{:<16}{:.4f}\n", "credal Rand", findings.rand->conflict);
    text += "\n samples  largest mass on\n";
    for (const ClusterGroup& group : findings.rough(RoughRule::LargestMass).groups) {
        text += fmt::format("{:>8}  {}", group.members.size(), nameOfClusters(group.set, findings.settings.clusters));
        if (group.mainClass >= 0)
            text += fmt::format(" ({} of class {})", group.ofMainClass, collection.classes[group.mainClass]);
        text += '\n';
    }
    return text;
}

std::string partitionCsv(const Collection& collection, const CredalPartition& partition) {
    std::string text = "id,label,hard,largest_mass,undominated,outlier";
    const auto out = std::back_inserter(text);
    for (const ClassSet& set : partition.sets) text += ",m" + cellFor(set);
    for (const char* kind : {"fuzzy", "plausibility"}) {
        for (int k = 1; k <= partition.clusterCount; ++k) fmt::format_to(out, ",{}_{}", kind, k);
    }
    for (std::size_t row = 0; row < partition.size(); ++row) {
        const int label = collection.labels[row];
        fmt::format_to(out, "\n{},{},{},{},{},{:d},{:.6g},{:.6g},{:.6g}", csvText(collection.ids[row]),
                       label >= 0 ? csvText(collection.classes[label]) : "", partition.hard(row) + 1,
                       cellFor(partition.largestSet(row)), cellFor(partition.undominated(row)),
                       partition.isOutlier(row), fmt::join(partition.masses.row(row), ","),
                       fmt::join(partition.fuzzy(row), ","), fmt::join(partition.support(row).plausibility, ","));
    }
    return text + '\n';
}

}  // namespace beliefscope
