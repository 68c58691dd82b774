#include "core/discover/examples.h"

#include "core/base/folders.h"
#include "core/learn/four_class.h"

namespace beliefscope {
namespace {

Collection butterfly() {
    constexpr float u = 1.67F;
    const Matrix<float> points(12, 2, {-5, 0, -2 * u, u,  -2 * u, 0, -2 * u, -u, -u, 0, 0,  0,
                                       u,  0, 2 * u,  -u, 2 * u,  0, 2 * u,  u,  5,  0, 10, 10});
    Collection collection = collectionOfPoints(points, {}, {});
    collection.title = "Butterfly";
    collection.about = "Two wings, a point midway between them, and one far away (Masson and Denœux 2008).";
    return collection;
}

Collection fourClouds() {
    const LabelledPoints drawn = drawFourClass(1, 100);
    Collection collection =
        collectionOfPoints(drawn.points, drawn.labels, {"cloud 1", "cloud 2", "cloud 3", "cloud 4"});
    collection.title = "Four clouds";
    collection.about = "400 points from four overlapping clouds with heavy tails.";
    return collection;
}

Collection iris() {
    Collection collection = openCollection({.data = shareFolder() / "tables/iris.csv"});
    collection.title = "Iris";
    collection.about = "150 flowers of three species, by four measurements (Fisher 1936).";
    return collection;
}

}  // namespace

const std::vector<ClusterExample>& clusterExamples() {
    static const std::vector<ClusterExample> examples{
        {"four-clouds", "Four clouds", {.clusters = 4, .parameters = {{"sets", 2}}}, fourClouds},
        {"butterfly", "Butterfly", {.clusters = 2, .parameters = {{"delta", 5}}}, butterfly},
        {"iris", "Iris", {.method = "bootstrap", .clusters = 3}, iris}};
    return examples;
}

}  // namespace beliefscope
