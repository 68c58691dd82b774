#include "ui/state/selection.h"

namespace beliefscope::ui {

Selection::Selection(Session& session) : session_(session) {
    connect(&session, &Session::studyReplaced, this, &Selection::reset);
    connect(&session, &Session::analysisChanged, this, &Selection::refilter);
    connect(&session, &Session::rejectChanged, this, &Selection::refilter);
}

void Selection::reset() {
    filter_ = {.order = filter_.order};
    filtered_ = {};
    current_.reset();
    isPicked_ = false;
    // A demo is about its foreign samples too; a user's study is about the data.
    if (session_.analysis()) {
        const Study& study = *session_.analysis()->study;
        const bool showsAll = !session_.spec().demo.empty() && study.sets.back().role == Role::OutOfDomain;
        if (!showsAll) filter_.set = &study.data() - study.sets.data();
    }
    emit filterChanged();
}

bool Selection::showsReferenceMeanwhile() const {
    return session_.analysis() && session_.analysis()->study->data().size() == 0;
}

void Selection::refilter() {
    Filter filter = filter_;
    if (showsReferenceMeanwhile()) filter.set = 0;
    filtered_ = session_.analysis() ? applyFilter(*session_.analysis(), filter, session_.rejectPoint()) : Filtered();
    hovered_.reset();
    if (!isPicked_ && !filtered_.rows.empty()) current_ = filtered_.rows.front();
    emit rowsChanged();
    emit subjectChanged();
}

void Selection::setFilter(const Filter& filter) {
    if (filter == filter_) return;
    filter_ = filter;
    const auto picked = std::exchange(isPicked_, false) ? current_ : std::nullopt;
    refilter();
    emit filterChanged();
    if (picked && std::find(filtered_.rows.begin(), filtered_.rows.end(), *picked) != filtered_.rows.end())
        select(*picked);
}

void Selection::leadTo(Filter narrowed) {
    narrowed.set = filter_.set;
    narrowed.order = filter_.order;
    setFilter(narrowed);
    emit galleryWanted();
}

void Selection::select(std::size_t row) {
    current_ = row;
    isPicked_ = true;
    emit currentChanged();
    emit subjectChanged();
}

void Selection::setHovered(std::optional<Subject> hovered) {
    if (!hovered && !hovered_) return;
    hovered_ = std::move(hovered);
    emit subjectChanged();
}

std::optional<Subject> Selection::subject() const {
    if (hovered_ || !current_) return hovered_;
    return Subject{explainSample(*session_.analysis(), *current_), current_};
}

}  // namespace beliefscope::ui
