#include "core/train/copies.h"

#include <string_view>
#include <unordered_map>

#include "core/audit/duplicates.h"
#include "core/methods/repeats.h"

namespace beliefscope {
namespace {

void joinEqualInputs(DisjointSets& groups, const Matrix<float>& inputs) {
    std::unordered_map<std::string_view, std::size_t> firsts;
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
        const std::string_view bytes(reinterpret_cast<const char*>(inputs.row(row).data()),
                                     inputs.row(row).size_bytes());
        groups.join(row, firsts.try_emplace(bytes, row).first->second);
    }
}

void joinDuplicates(DisjointSets& groups, std::vector<ImageSource> images, const Job& job) {
    Study study;
    study.samples.sets = {{.end = images.size()}};
    study.samples.ids = std::vector<std::string>(images.size());
    study.samples.images = std::move(images);
    study.regroup();
    for (const auto& [row, original] : findDuplicates(study, job).originals) groups.join(row, original);
}

void joinRepeats(DisjointSets& groups, const TrainingSet& samples, const Job& job) {
    // The search reads each sample's class from its logits.
    Matrix<float> logits(samples.labels.size(), std::ranges::max(samples.labels) + 1);
    for (std::size_t row = 0; row < logits.rows(); ++row) logits(row, samples.labels[row]) = 1;
    const Repeats repeats =
        findRepeats(Outputs{std::move(logits), samples.inputs}, rowRange(0, samples.labels.size()), job);
    for (const auto& [row, first] : repeats.firsts) groups.join(row, first);
}

}  // namespace

DisjointSets groupCopies(const TrainingSet& samples, std::vector<ImageSource> images, bool areFeatures,
                         const Job& job) {
    DisjointSets groups(samples.labels.size());
    joinEqualInputs(groups, samples.inputs);
    if (!images.empty()) joinDuplicates(groups, std::move(images), job);
    if (areFeatures) joinRepeats(groups, samples, job);
    return groups;
}

}  // namespace beliefscope
