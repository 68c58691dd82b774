#pragma once

#include <unordered_map>

#include "core/learn/umap.h"
#include "core/map/plane.h"
#include "core/study/study.h"

namespace beliefscope {

/// A map on which each sample lies among its nearest neighbours by unit features, or by logits if there are none. It
/// needs no model. A point between the samples has a blend of the outputs of the nearest few.
class NeighbourPlane {
public:
    /// It lays out up to 10,000 of the rows. The others are placed among those.
    NeighbourPlane(const Study& study, const Rows& rows, const Job& job = {});

    Matrix<float> place(const SharedOutputs& outputs, const Rows& rows, const Job& job = {}) const;
    /// `points` is N×2. If `without` has a row of the study for each point, that sample is left out of its blend.
    Outputs outputsAt(const Matrix<float>& points, const Rows& without = {}) const;
    std::size_t cost() const;

private:
    Matrix<float> pointsOf(const SharedOutputs& outputs, std::span<const std::size_t> rows) const;

    SharedOutputs outputs_;
    Rows fitted_;
    std::unordered_map<std::size_t, std::size_t> placeOfRow_;
    /// Many samples are compared by their leading principal components.
    std::optional<LinearLayer> reduce_;
    Umap umap_;
    NeighbourSearch onPlane_;
};

}  // namespace beliefscope
