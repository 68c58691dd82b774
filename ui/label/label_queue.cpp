#include "ui/label/label_queue.h"

#include "core/label/random_draw.h"
#include "core/label/suggestion.h"

namespace beliefscope::ui {

LabelQueue::LabelQueue(Workspace& workspace) : workspace_(workspace) {
    workspace.background.watch(lane_);
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        lane_.cancel();
        telling_.clear();
        random_.clear();
        done_.clear();
        current_.reset();
    });
    connect(&workspace.session, &Session::analysisChanged, this, &LabelQueue::request);
    connect(&workspace.marking, &Marking::changed, this, &LabelQueue::advance);
}

void LabelQueue::setActive(bool isActive) {
    isActive_ = isActive;
    request();
}

void LabelQueue::setRandomOnly(bool isRandomOnly) {
    if (std::exchange(isRandomOnly_, isRandomOnly) != isRandomOnly) current_.reset();
    advance();
}

bool LabelQueue::isOpen(const Entry& entry) const {
    const Study& opened = *workspace_.session.opened();
    const Mark& mark = workspace_.marking.of(entry.row);
    const bool givenCounts = !entry.isRandom || opened.model().isBackbone;
    return !mark.hasLabel() && !mark.tags.contains(kSkippedTag) &&
           (!givenCounts || opened.labels.given[entry.row] == kUnlabelled);
}

void LabelQueue::request() {
    constexpr std::size_t kReady = 12;
    const auto& study = workspace_.session.study();
    if (!isActive_ || !study || !study->hasOutputs()) return;
    // While the network runs, the data so far is no random part of it.
    const bool mayDraw = study->isComplete || !workspace_.session.isOpening();
    lane_.follow([this, study, mayDraw, marks = workspace_.marking.byRow()](const Job& job, const JobLane::Post&) {
        return [this, telling = suggest(*study, marks, kReady, 0, job).telling,
                random = mayDraw ? randomDrawOf(*study, marks).waiting : Rows()] {
            telling_ = telling;
            random_ = random;
            advance();
        };
    });
}

void LabelQueue::advance() {
    if (current_ && !isOpen(*current_)) done_.push_back(*std::exchange(current_, std::nullopt));
    for (; !done_.empty() && isOpen(done_.back()); done_.pop_back()) current_ = done_.back();
    const auto takeFrom = [this](const Rows& rows, bool isRandom) {
        const auto next = std::ranges::find_if(rows, [&](std::size_t row) { return isOpen({row, isRandom}); });
        if (!current_ && next != rows.end()) current_ = {*next, isRandom};
    };
    if (isRandomOnly_ || telling_.empty() || (workspace_.session.analysis() && done_.size() % 3 == 2))
        takeFrom(random_, true);
    if (!isRandomOnly_) takeFrom(telling_, false);
    emit changed();
}

}  // namespace beliefscope::ui
