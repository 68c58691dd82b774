#include "core/analysis/neighbours.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/map/plane.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

constexpr std::size_t kBestFew = 3;

std::vector<int> classesToShow(const Analysis& analysis, std::size_t row) {
    const auto decided = analysis.decisions.set(row);
    if (analysis.verdict(row) == Verdict::OneOfSeveral) return {decided.begin(), decided.end()};
    std::vector<int> order = analysis.ranking(row);
    if (decided.size() == 1)
        std::stable_partition(order.begin(), order.end(), [&](int k) { return k == decided.front(); });
    order.resize(std::min(order.size(), kBestFew));
    return order;
}

Rows knownRows(const Study& study) {
    Rows rows = study.referenceRows();
    std::ranges::copy(study.trainingRowsToFit(), std::back_inserter(rows));
    return rows;
}

/// Returns the sample nearest to a prototype, from the prototype's own class if possible.
std::size_t sampleForPrototype(const Analysis& analysis, const Rows& rows, const PrototypeLayer& layer,
                               const EvidenceSource& source) {
    return std::ranges::min(rows, {}, [&](std::size_t row) {
        double square = 0;
        if (analysis.classOfRow[row] != source.classIndex) return std::numeric_limits<double>::infinity();
        const auto features = analysis.study->outputs().features.row(row);
        for (std::size_t j = 0; j < features.size(); ++j)
            square += std::pow((features[j] - layer.positions(source.index, j)) * layer.scales[j], 2);
        return square;
    });
}

}  // namespace

std::vector<Neighbour> findEvidenceSources(const Analysis& analysis, std::size_t row, std::size_t most,
                                           const Job& job) {
    const FittedMethod& method = analysis.run->fitFor(row);
    const PrototypeLayer* layer = method.prototypes();
    const Rows known = layer != nullptr ? knownRows(*analysis.study) : Rows();
    std::vector<Neighbour> found;
    for (const EvidenceSource& source : method.evidenceSources(analysis.study->outputs().select(Rows{row}))) {
        job.throwIfStopped();
        if (found.size() == most || (layer != nullptr && known.empty())) break;
        found.push_back({layer != nullptr ? sampleForPrototype(analysis, known, *layer, source) : source.index,
                         source.distance, source});
    }
    return found;
}

double distanceBetween(const Study& study, std::size_t row, std::size_t other) {
    const SharedOutputs& outputs = study.outputs();
    const auto first = mappedValues(outputs).row(row);
    const auto second = mappedValues(outputs).row(other);
    double own = 0;
    double theirs = 0;
    double product = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        own += double{first[i]} * first[i];
        theirs += double{second[i]} * second[i];
        product += double{first[i]} * second[i];
    }
    if (outputs.features.columns() < kManyFeatures) return std::sqrt(std::max(0.0, own + theirs - 2 * product));
    if (own == 0 || theirs == 0) return own == theirs ? 0 : 1;
    return std::sqrt(std::max(0.0, 2 - 2 * product / std::sqrt(own * theirs)));
}

Neighbours findNeighbours(const Analysis& analysis, std::size_t row, std::size_t most, const Job& job) {
    const Study& study = *analysis.study;
    Rows candidates = knownRows(study);
    std::erase(candidates, row);
    std::vector<Neighbour> all(candidates.size());
    parallelFor(all.size(), 2048, job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) all[i] = {candidates[i], distanceBetween(study, row, candidates[i])};
    });
    std::ranges::stable_sort(all, [](const Neighbour& a, const Neighbour& b) { return a.distance < b.distance; });

    std::map<int, Neighbour> byClass;
    for (const Neighbour& neighbour : all) byClass.emplace(analysis.classOfRow[neighbour.row], neighbour);
    Neighbours result{.nearest = {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(most, all.size()))}};
    for (const int k : classesToShow(analysis, row)) {
        if (byClass.contains(k) && result.ofEachClass.size() < most) result.ofEachClass.push_back(byClass[k]);
    }
    return result;
}

}  // namespace beliefscope
