#include "core/study_map/neighbour_plane.h"

#include "core/base/parallel.h"
#include "core/learn/eigen.h"
#include "core/map/pca.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostLaidOut = 10'000;
constexpr int kComponentsOfMany = 64;
constexpr std::size_t kBlended = 4;

Matrix<float> unitValuesOf(const SharedOutputs& outputs, std::span<const std::size_t> rows) {
    Matrix<float> values = mappedValues(outputs).select(rows);
    auto all = asEigen(values);
    if (!outputs.hasFeatures()) all.colwise() -= all.rowwise().mean().eval();
    return normalisedIfWide(std::move(values));
}

std::optional<LinearLayer> reductionFor(const SharedOutputs& outputs, const Rows& rows, const Job& job) {
    if (rows.size() <= kMostLaidOut || mappedValues(outputs).columns() <= kComponentsOfMany) return std::nullopt;
    const Matrix<float> values = unitValuesOf(outputs, subsample(kMostPcaRows, rows));
    return principalComponents(values, rowRange(0, values.rows()), kComponentsOfMany, job).subspace.projection();
}

Umap umapOf(const Matrix<float>& points, std::uint64_t seed, const Job& job) {
    return {points, projectByPca(points, rowRange(0, points.rows()), job).positions, seed, job};
}

}  // namespace

NeighbourPlane::NeighbourPlane(const Study& study, const Rows& rows, const Job& job)
    : outputs_(study.outputs()),
      fitted_(subsample(kMostLaidOut, rows)),
      reduce_(reductionFor(outputs_, rows, job)),
      umap_(umapOf(pointsOf(outputs_, fitted_), study.seed, job)),
      onPlane_(umap_.positions()) {
    for (std::size_t place = 0; place < fitted_.size(); ++place) placeOfRow_[fitted_[place]] = place;
}

Matrix<float> NeighbourPlane::pointsOf(const SharedOutputs& outputs, std::span<const std::size_t> rows) const {
    return reduce_ ? reduce_->map(unitValuesOf(outputs, rows)) : unitValuesOf(outputs, rows);
}

Matrix<float> NeighbourPlane::place(const SharedOutputs& outputs, const Rows& rows, const Job& job) const {
    Matrix<float> places(rows.size(), 2);
    Rows others;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto found = placeOfRow_.find(rows[i]);
        found == placeOfRow_.end() ? others.push_back(i) : places.setRow(i, umap_.positions().row(found->second));
    }
    parallelFor(others.size(), 480, job, "Placing the samples", [&](std::size_t begin, std::size_t end) {
        const auto some = std::span(others).subspan(begin, end - begin);
        const Matrix<float> placed = umap_.place(pointsOf(outputs, select(rows, some)));
        for (std::size_t i = 0; i < some.size(); ++i) places.setRow(some[i], placed.row(i));
    });
    return places;
}

Outputs NeighbourPlane::outputsAt(const Matrix<float>& points, const Rows& without) const {
    const Matrix<Near> nearest = onPlane_.nearestTo(points, kBlended + (without.empty() ? 0 : 1));
    Outputs blend{{points.rows(), outputs_.logits.columns()},
                  {points.rows(), outputs_.features.columns()},
                  outputs_.fromProbabilities};
    for (std::size_t i = 0; i < points.rows(); ++i) {
        // Weights fall with the fourth power of the distance, so a sample's own point has just its outputs.
        const auto weightOf = [&](const Near& near) {
            return !without.empty() && fitted_[near.index] == without[i] ? 0 : 1 / (near.square * near.square + 1e-20);
        };
        double total = 1e-300;
        for (const Near& near : nearest.row(i)) total += weightOf(near);
        for (const Near& near : nearest.row(i)) {
            const auto add = [&, share = static_cast<float>(weightOf(near) / total)](std::span<float> sums,
                                                                                     const SharedMatrix& values) {
                std::ranges::transform(sums, values.row(fitted_[near.index]), sums.begin(),
                                       [share](float sum, float value) { return sum + share * value; });
            };
            add(blend.logits.row(i), outputs_.logits);
            add(blend.features.row(i), outputs_.features);
        }
    }
    return blend;
}

std::size_t NeighbourPlane::cost() const {
    return static_cast<std::size_t>(onPlane_.cost()) +
           8 * kBlended * (outputs_.logits.columns() + outputs_.features.columns());
}

}  // namespace beliefscope
