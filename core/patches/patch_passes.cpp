#include "core/patches/patch_passes.h"

#include <fmt/format.h>

#include <numeric>

#include "core/learn/eigen.h"
#include "core/patches/patch_bank.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

class PatchScorer {
public:
    PatchScorer(const PlaceReader& reader, const Study& study, const Rows& rows, const Job& job)
        : reader_(reader),
          bank_(reader, study, {rows}, job),
          ofBank_(study.outputs().features.select(rows)),
          columns_(study.classes().size() + PassTally::kExtraColumns) {}

    Matrix<float> summaryOf(const Matrix<float>& inputs) const {
        const std::vector<PlacesInView> views = reader_.run(inputs, std::vector(inputs.rows(), kWholeImage));
        Matrix<float> summary(views.size(), columns_);
        for (std::size_t i = 0; i < views.size(); ++i) {
            std::vector<float> distances = bank_.distancesOf(views[i].patches, rowOf(views[i])).values.values();
            std::ranges::sort(distances, std::greater());
            distances.resize(std::max<std::size_t>(1, distances.size() / 100));
            summary(i, columns_ - 1) =
                std::reduce(distances.begin(), distances.end()) / static_cast<float>(distances.size());
        }
        return summary;
    }

private:
    /// An image of the bank is known by its features, so that it is not compared with itself.
    std::size_t rowOf(const PlacesInView& view) const {
        const Eigen::RowVectorXf features = asEigen(view.features.values).colwise().mean();
        Eigen::Index nearest = 0;
        const float distance = (asEigen(ofBank_).rowwise() - features).rowwise().norm().minCoeff(&nearest);
        return distance <= 1e-3F * features.norm() ? bank_.plan().known[nearest] : SIZE_MAX;
    }

    PlaceReader reader_;
    PatchBank bank_;
    Matrix<float> ofBank_;
    std::size_t columns_;
};

}  // namespace

Passes patchPasses(const Study& study, Rows rows, const Job& job) {
    const PlaceReader reader(study.runner->models[study.modelIndex].forImages);
    if (!reader.hasPlaces()) throw InputError("this model does not pool its features from a map of the image");
    std::erase_if(rows, [&](std::size_t row) { return !study.image(row).exists(); });
    std::ranges::sort(rows);
    rows = shuffled(std::move(rows), study.seed);
    rows.resize(std::min(rows.size(), kMostImagesInBank));
    if (rows.size() < 2) throw InputError("a bank of patches takes two reference images or more");
    std::string identity;
    for (const std::size_t row : rows) identity += fmt::format("{} {}\n", study.id(row), study.image(row).stamp);
    return {.kind = Passes::Kind::Patches,
            .seed = std::hash<std::string>()(identity),
            .summarise = std::bind_front(&PatchScorer::summaryOf,
                                         std::make_shared<const PatchScorer>(reader, study, rows, job))};
}

}  // namespace beliefscope
