#include "ui/state/selection.h"

namespace beliefscope::ui {

Selection::Selection(Session& session, const Marking& marking) : session_(session), marking_(marking) {
    connect(&session, &Session::studyReplaced, this, &Selection::reset);
    connect(&session, &Session::classesChanged, this, &Selection::followClasses);
    connect(&session, &Session::analysisChanged, this, &Selection::followAnalysis);
    connect(&session, &Session::rejectChanged, this, &Selection::refilter);
    connect(&session, &Session::imagesAdded, this, &Selection::showAdded);
    connect(&marking, &Marking::changed, this, &Selection::refilter);
}

void Selection::reset() {
    filter_ = {.order = filter_.order};
    filtered_ = {};
    listed_.clear();
    current_.reset();
    pinned_.reset();
    standIn_.reset();
    chosen_.clear();
    isPicked_ = false;
    toRestore_.reset();
    filterStudy_ = session_.study();
    if (filterStudy_ && filterStudy_->hasOutputs()) {
        filter_.set = usualSet();
        toRestore_ = session_.project().view;
        if (toRestore_->filter) filter_ = fittedTo(*session_.study(), *toRestore_->filter);
    }
    emit filterChanged();
    emit pinChanged();
}

/// Returns the set to show at first. A demo shows its out-of-domain samples too, and a user's study only the data.
std::optional<std::size_t> Selection::usualSet() const {
    const Study& study = *session_.study();
    if (!session_.spec().demo.empty() && study.setWith(Role::OutOfDomain) != nullptr) return std::nullopt;
    return study.dataIndex();
}

void Selection::followClasses() {
    if (!filterStudy_ || filterStudy_ == session_.study()) return;
    filter_ = carriedOver(*filterStudy_, *session_.study(), filter_);
    filtered_ = {};
    standIn_.reset();
}

void Selection::followAnalysis() {
    filterStudy_ = session_.study();
    refilter();
    if (!toRestore_ || !session_.study()->isComplete) return;
    const SavedView view = *std::exchange(toRestore_, std::nullopt);
    if (view.selected.empty()) return;
    for (const auto& [key, row] : session_.study()->rowsOf({view.selected, view.pinned})) {
        if (key == view.pinned && !pinned_) setPinned(row);
        if (key == view.selected && !isPicked_) select(row);
    }
}

void Selection::showAdded() {
    const Study& study = *session_.study();
    setFilter({.set = study.sets.size() - 1, .order = filter_.order});
    select(study.size() - 1);
}

SavedView Selection::view() const {
    if (!session_.analysis()) return {};
    const auto keyOf = [&](std::optional<std::size_t> row) { return row ? session_.study()->keyOf(*row) : ""; };
    return {.filter = filter_, .selected = keyOf(current_), .pinned = keyOf(pinned_)};
}

void Selection::refilter() {
    const auto apply = [this](const Filter& filter) {
        return applyFilter(*session_.analysis(), filter, session_.rejectPoint(), marking_.byRow());
    };
    if (showsReferenceMeanwhile()) {
        Filter ofReference = filter_;
        ofReference.set = 0;
        filtered_ = apply(ofReference);
    } else {
        filtered_ = session_.analysis() ? apply(filter_) : Filtered();
    }
    if (!isPicked_) current_ = filtered_.rows.empty() ? std::nullopt : std::optional(filtered_.rows.front());
    if (standIn_ && (standIn_->changed.isNull() || standIn_->row != current_)) standIn_.reset();
    emit rowsChanged();
    emit subjectChanged();
}

void Selection::setFilter(Filter filter) {
    if (filter == filter_) return;
    filter_ = std::move(filter);
    chosen_.clear();
    const auto picked = std::exchange(isPicked_, false) ? current_ : std::nullopt;
    refilter();
    emit filterChanged();
    if (picked && std::find(filtered_.rows.begin(), filtered_.rows.end(), *picked) != filtered_.rows.end())
        select(*picked);
}

void Selection::leadTo(Filter narrowed) {
    narrowed.set = filter_.set;
    narrowed.order = filter_.order;
    narrowed.search = filter_.search;
    narrowed.tag = filter_.tag;
    if (!filter_.isLassoFromPlot) narrowed.lasso = filter_.lasso;
    narrowed.categories = filter_.categories;
    setFilter(std::move(narrowed));
    emit galleryWanted();
}

void Selection::leadToRows(Rows rows) {
    std::ranges::sort(rows);
    Filter filter = filter_;
    filter.set.reset();
    filter.lasso = std::move(rows);
    filter.isLassoFromPlot = true;
    setFilter(std::move(filter));
    emit galleryWanted();
}

void Selection::leadToAlike(Rows examples) {
    Filter filter = filter_;
    filter.like = std::move(examples);
    isPicked_ = false;
    setFilter(std::move(filter));
    emit galleryWanted();
}

void Selection::stage(std::optional<Group> group, const std::string& sample) {
    if (group) setFilter({.group = *group, .set = usualSet()});
    if (!sample.empty()) select(session_.study()->sampleNamed(sample));
}

void Selection::setCurrent(std::size_t row) {
    if (std::exchange(current_, row) != row) standIn_.reset();
    isPicked_ = true;
    emit currentChanged();
    emit subjectChanged();
}

void Selection::select(std::size_t row) {
    chosen_.clear();
    anchor_ = row;
    setCurrent(row);
}

void Selection::pick(std::size_t row, Qt::KeyboardModifiers modifiers) {
    if (modifiers.testFlag(Qt::ControlModifier)) return toggle(row);
    if (modifiers.testFlag(Qt::ShiftModifier)) return extendTo(row);
    select(row);
}

std::optional<std::size_t> Selection::placeIn(const Rows& rows) const {
    const auto found = std::find(rows.begin(), rows.end(), current_);
    return found != rows.end() ? std::optional<std::size_t>(found - rows.begin()) : std::nullopt;
}

void Selection::setScope(Scope scope, Rows listed) {
    scope_ = scope;
    listed_ = std::move(listed);
    wasListed_ = wasListed_ || !listed_.empty();
    if (scope == Scope::Filtered && std::exchange(wasListed_, false) && !placeIn(filtered_.rows)) {
        // The sample that was picked on another page is hidden here, so one that is shown takes its place.
        const Rows others = chosen_.empty() ? Rows() : selected(1);
        if (others.empty()) chosen_.clear();
        isPicked_ = !others.empty();
        if (isPicked_) current_ = others.front();
        refilter();
    }
    emit scopeChanged();
}

void Selection::toggle(std::size_t row) {
    const Rows before = selected();
    chosen_.assign(session_.study()->size(), false);
    for (const std::size_t other : before) chosen_[other] = true;
    chosen_[row].flip();
    anchor_ = row;
    setCurrent(row);
}

void Selection::extendTo(std::size_t row) {
    const Rows& rows = shown();
    const auto last = std::find(rows.begin(), rows.end(), row);
    const auto first = std::find(rows.begin(), rows.end(), isPicked_ ? anchor_ : current_);
    if (first == rows.end() || last == rows.end()) return select(row);
    anchor_ = *first;
    chosen_.assign(session_.study()->size(), false);
    for (auto place = std::min(first, last); place <= std::max(first, last); ++place) chosen_[*place] = true;
    setCurrent(row);
}

void Selection::selectAll() {
    if (shown().empty()) return;
    chosen_.assign(session_.study()->size(), false);
    for (const std::size_t row : shown()) chosen_[row] = true;
    setCurrent(shown()[placeIn(shown()).value_or(0)]);
}

void Selection::lasso(Rows rows) {
    if (!session_.analysis()) {  // there is no filter to narrow
        chosen_.assign(rows.empty() ? 0 : session_.study()->size(), false);
        for (const std::size_t row : rows) chosen_[row] = true;
        return setCurrent(rows.empty() ? current_.value_or(0) : rows.front());
    }
    if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
    Filter filter = filter_;
    filter.lasso = std::move(rows);
    filter.isLassoFromPlot = false;
    const auto isCaught = [&](std::size_t row) { return std::ranges::binary_search(*filter.lasso, row); };
    // Most lassos catch one of the first shown rows, and then the filter need not be tried on all the samples.
    if (std::ranges::none_of(std::span(filtered_.rows).first(std::min<std::size_t>(filtered_.rows.size(), 10'000)),
                             isCaught) &&
        applyFilter(*session_.analysis(), filter, session_.rejectPoint(), marking_.byRow()).rows.empty())
        filter.lasso.reset();
    setFilter(std::move(filter));
    if (filter_.lasso) selectAll();
}

bool Selection::isSelected(std::size_t row) const {
    return chosen_.empty() ? row == current_ : row < chosen_.size() && chosen_[row];
}

Rows Selection::selected(std::size_t most) const {
    if (scope_ == Scope::Current || (scope_ == Scope::Filtered && chosen_.empty()))
        return current_ ? Rows{*current_} : Rows();
    Rows rows;
    for (const std::size_t row : shown()) {
        if (rows.size() == most) break;
        if (isSelected(row)) rows.push_back(row);
    }
    return rows;
}

std::pair<std::size_t, std::size_t> Selection::selectedCounts() const {
    const auto isChosen = [this](std::size_t row) { return row < chosen_.size() && chosen_[row]; };
    const bool isSingle = chosen_.empty() || scope_ == Scope::Current;
    return {isSingle ? selected().size() : std::ranges::count_if(shown(), isChosen), std::ranges::count(chosen_, true)};
}

void Selection::setPinned(std::optional<std::size_t> row) {
    pinned_ = row;
    emit pinChanged();
    emit subjectChanged();
}

void Selection::setStandIn(std::optional<Subject> standIn) {
    if (!standIn && !standIn_) return;
    standIn_ = std::move(standIn);
    emit subjectChanged();
}

std::optional<Subject> Selection::subject() const {
    if (standIn_ || !current_ || !session_.analysis()) return standIn_;
    return Subject{explainSample(*session_.analysis(), *current_), current_};
}

}  // namespace beliefscope::ui
