#include "ui/state/background.h"

namespace beliefscope::ui {

void Background::watch(JobLane& lane) {
    waitFor(lane);
    connect(&lane, &JobLane::failed, this, &Background::failed);
}

bool Background::isBusy() const {
    const auto isBusy = [](const auto& part) { return part && part->isBusy(); };
    return std::ranges::any_of(lanes_, isBusy) || std::ranges::any_of(thumbnails_, isBusy);
}

}  // namespace beliefscope::ui
