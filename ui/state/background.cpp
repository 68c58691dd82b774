#include "ui/state/background.h"

namespace beliefscope::ui {

void Background::watch(JobLane& lane) {
    lanes_.emplace_back(&lane);
    connect(&lane, &JobLane::failed, this, &Background::failed);
}

bool Background::isBusy() const {
    return std::ranges::any_of(lanes_, [](const QPointer<JobLane>& lane) { return lane && lane->isBusy(); });
}

}  // namespace beliefscope::ui
