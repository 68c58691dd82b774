#include "core/metrics/set_scores.h"

#include "core/belief/class_set.h"

namespace beliefscope {
namespace {

std::optional<double> mean(double sum, double count) {
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

double discountedAccuracy(std::span<const int> decided, int label) {
    return contains(decided, label) ? 1.0 / static_cast<double>(decided.size()) : 0;
}

SetOutcome::SetOutcome(std::span<const int> decided, int label)
    : size(static_cast<std::uint16_t>(decided.size())), isLabelled(label >= 0), holdsLabel(contains(decided, label)) {}

void SetScoreTally::add(SetOutcome outcome) {
    ++samples_;
    sizes_ += outcome.size;
    empty_ += outcome.size == 0 ? 1 : 0;
    labelled_ += outcome.isLabelled ? 1 : 0;
    if (!outcome.holdsLabel) return;
    discounted_ += 1.0 / outcome.size;
    utility_ += utility65Of(1.0 / outcome.size);
    ++covered_;
}

SetScores SetScoreTally::scores() const {
    return {mean(discounted_, labelled_), mean(utility_, labelled_), mean(covered_, labelled_), mean(sizes_, samples_),
            mean(empty_, samples_)};
}

}  // namespace beliefscope
