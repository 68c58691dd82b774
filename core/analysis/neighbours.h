#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

struct Neighbour {
    std::size_t row = 0;
    /// The Euclidean distance between features. With 16 or more they are first scaled to length 1, and with none the
    /// logits are used.
    double distance = 0;
    /// If the neighbour gave evidence, this holds its class and the strength of that evidence.
    std::optional<EvidenceSource> source;
};

/// A sample's neighbours in the reference set, or in the rest of the data if there is no reference set.
struct Neighbours {
    /// The nearest comes first.
    std::vector<Neighbour> nearest;
    /// The nearest sample of each class in the decided set. If that set is empty, single or everything, the best few
    /// classes are used. An unlabelled sample counts as of the model's top class.
    std::vector<Neighbour> ofEachClass;
};

/// Returns the neighbours or prototypes that gave evidence for a sample, the strongest first. It is empty under other
/// methods. A prototype is represented by the known sample nearest to it.
std::vector<Neighbour> findEvidenceSources(const Analysis& analysis, std::size_t row, std::size_t most,
                                           const Job& job = {});

Neighbours findNeighbours(const Analysis& analysis, std::size_t row, std::size_t most, const Job& job = {});

double distanceBetween(const Study& study, std::size_t row, std::size_t other);

}  // namespace beliefscope
