#include "core/patches/patch_bank.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/patches/crops.h"

namespace beliefscope {
namespace {

constexpr std::size_t kPatches = 8000;
constexpr std::size_t kImagesAtOnce = 8;

using TakePatches = std::function<void(std::size_t row, const PlacesInView& view)>;

/// Reads the images whole, or about `crops` random crops of them in all.
void readPatches(const PlaceReader& reader, const Study& study, const Rows& rows, int scale, std::size_t crops,
                 const Job& job, const std::string& stage, const TakePatches& take) {
    std::mt19937_64 random(study.seed);
    const std::size_t step = scale == 0 ? kImagesAtOnce : 1;
    for (std::size_t first = 0; first < rows.size(); first += step) {
        job.report({stage, first, rows.size()});
        Rows some(rows.begin() + static_cast<std::ptrdiff_t>(first),
                  rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), first + step)));
        std::erase_if(some, [&](std::size_t row) { return study.image(row).hasChanged(); });
        if (some.empty()) continue;
        if (scale == 0) {
            const std::vector<PlacesInView> views = reader.read(select(study.samples.images, some));
            for (std::size_t i = 0; i < some.size(); ++i) take(some[i], views[i]);
            continue;
        }
        const Image image = study.image(some.front()).load();
        for (std::size_t taken = 0; taken * rows.size() < crops; ++taken) {
            job.throwIfStopped();
            const Crop crop = randomCrop(image.size, reader.inputSize(), scale, random);
            take(some.front(), reader.read(image, {&crop, 1}).front());
        }
    }
}

std::string nameOf(const BankPlan& plan) {
    return plan.passClasses.empty() ? "reference" : "good";
}

}  // namespace

bool BankPlan::isServedBy(const BankPlan& other) const {
    const auto willDo = [this](const Rows& had, const Rows& wanted) {
        return 5 * had.size() >= 4 * wanted.size() &&
               std::ranges::all_of(had, [this](std::size_t row) { return std::ranges::binary_search(eligible, row); });
    };
    return scale == other.scale && passClasses == other.passClasses && willDo(other.known, known) &&
           willDo(other.calibrating, calibrating) &&
           (other.calibrating.size() >= kEnoughCalibrating || calibrating.size() < kEnoughCalibrating);
}

PatchBank::PatchBank(const PlaceReader& reader, const Study& study, BankPlan plan, const Job& job)
    : plan_(std::move(plan)) {
    Matrix<float> known;
    const std::size_t views = plan_.scale == 0 ? plan_.known.size() : kMostImagesInBank;
    readPatches(reader, study, plan_.known, plan_.scale, views, job,
                "Learning the " + nameOf(plan_) + " images (1 of 2)", [&](std::size_t row, const PlacesInView& view) {
                    const PlaceGrid& patches = view.patches;
                    Rows cells = shuffled(rowRange(0, patches.values.rows()), known.rows());
                    cells.resize(std::min(cells.size(), kPatches / views));
                    for (const std::size_t cell : cells) known.appendRow(patches.values.row(cell));
                    rowOfPatch_.resize(known.rows(), row);
                });
    if (known.empty()) throw InputError("the reference images have changed or gone since the model saw them");
    search_.emplace(std::move(known));
    calibrate(reader, study, job);
}

void PatchBank::calibrate(const PlaceReader& reader, const Study& study, const Job& job) {
    std::vector<double> peaks;
    std::vector<double> all;
    readPatches(reader, study, plan_.calibrating, plan_.scale, kMostCalibrating, job,
                "Learning the " + nameOf(plan_) + " images (2 of 2)", [&](std::size_t row, const PlacesInView& view) {
                    ordinaryFeatures_.push_back(view.features);
                    const std::vector<float> distances = distancesOf(view.patches, row).values.values();
                    peaks.push_back(std::ranges::max(distances));
                    all.insert(all.end(), distances.begin(), distances.end());
                });
    if (peaks.empty()) return;
    std::ranges::sort(all);
    std::ranges::sort(peaks);
    usual_ = {quantileOfSorted(all, 0.9), quantileOfSorted(peaks, 0.5)};
    peaks_ = NoveltyRanks(std::move(peaks));
}

PlaceGrid PatchBank::distancesOf(const PlaceGrid& patches, std::size_t row) const {
    const auto own = static_cast<std::size_t>(std::ranges::count(rowOfPatch_, row));
    PlaceGrid distances{patches.area, patches.size, {patches.values.rows(), 1}};
    parallelFor(patches.values.rows(), 200, {}, [&](std::size_t begin, std::size_t end) {
        const Matrix<Near> nearest = search_.value().nearestTo(patches.values.select(rowRange(begin, end)), own + 1);
        for (std::size_t cell = begin; cell < end; ++cell) {
            const auto found = nearest.row(cell - begin);
            const auto other =
                std::ranges::find_if(found, [&](const Near& near) { return rowOfPatch_[near.index] != row; });
            if (other != found.end()) distances.values(cell, 0) = static_cast<float>(std::sqrt(other->square));
        }
    });
    return distances;
}

}  // namespace beliefscope
