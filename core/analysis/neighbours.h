#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

struct Neighbour {
    std::size_t row = 0;
    /// Euclidean, between features scaled to length 1; with fewer than 16 features, unscaled; with none, between
    /// logits.
    double distance = 0;
    /// For a witness: its class, and how strongly it speaks for it.
    std::optional<EvidenceSource> witness;
};

/// Among the reference set or, where there is none, the rest of the data.
struct Neighbours {
    /// The nearest first.
    std::vector<Neighbour> nearest;
    /// The nearest of each class in the decided set, in its order; for a set of under two classes or of all, of the
    /// best few. A sample's class is its label or, failing that, the model's top class.
    std::vector<Neighbour> ofEachClass;
};

/// The neighbours or prototypes that gave the evidence for a sample, the strongest first; none under other methods. A
/// prototype is shown by the known sample that lies nearest to it.
std::vector<Neighbour> findEvidenceSources(const Analysis& analysis, std::size_t row, std::size_t most,
                                           const Job& job = {});

Neighbours findNeighbours(const Analysis& analysis, std::size_t row, std::size_t most, const Job& job = {});

double distanceBetween(const Study& study, std::size_t row, std::size_t other);

}  // namespace beliefscope
