#include "core/study/neighbours.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

constexpr std::size_t kBestFew = 3;

std::vector<int> classesToShow(const Analysis& analysis, std::size_t row) {
    const auto decided = analysis.decisions.set(row);
    if (analysis.verdict(row) == Verdict::OneOfSeveral) return {decided.begin(), decided.end()};
    std::vector<int> order(analysis.study->classCount());
    rankDownwards(analysis.study->outputs().logits.row(row), order);
    if (decided.size() == 1)
        std::stable_partition(order.begin(), order.end(), [&](int k) { return k == decided.front(); });
    order.resize(std::min(order.size(), kBestFew));
    return order;
}

}  // namespace

double distanceBetween(const Study& study, std::size_t row, std::size_t other) {
    const Outputs& outputs = study.outputs();
    const Matrix<float>& values = outputs.hasFeatures() ? outputs.features : outputs.logits;
    double own = 0;
    double theirs = 0;
    double product = 0;
    for (std::size_t i = 0; i < values.columns(); ++i) {
        own += double{values(row, i)} * values(row, i);
        theirs += double{values(other, i)} * values(other, i);
        product += double{values(row, i)} * values(other, i);
    }
    if (outputs.features.columns() < kManyFeatures) return std::sqrt(std::max(0.0, own + theirs - 2 * product));
    if (own == 0 || theirs == 0) return own == theirs ? 0 : 1;
    return std::sqrt(std::max(0.0, 2 - 2 * product / std::sqrt(own * theirs)));
}

Neighbours findNeighbours(const Analysis& analysis, std::size_t row, std::size_t most, const Job& job) {
    const Study& study = *analysis.study;
    Rows candidates = study.inDomainRows(study.reference() != nullptr ? *study.reference() : study.data());
    std::erase(candidates, row);
    std::vector<Neighbour> all(candidates.size());
    parallelFor(all.size(), 2048, job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) all[i] = {candidates[i], distanceBetween(study, row, candidates[i])};
    });
    std::stable_sort(all.begin(), all.end(),
                     [](const Neighbour& a, const Neighbour& b) { return a.distance < b.distance; });

    std::map<int, Neighbour> byClass;
    for (const Neighbour& neighbour : all) byClass.emplace(analysis.classOfRow[neighbour.row], neighbour);
    Neighbours result{.nearest = {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(most, all.size()))}};
    for (const int k : classesToShow(analysis, row)) {
        if (byClass.contains(k) && result.ofEachClass.size() < most) result.ofEachClass.push_back(byClass[k]);
    }
    return result;
}

}  // namespace beliefscope
