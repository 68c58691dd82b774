#include "ui/evaluate/comparison_feed.h"

namespace beliefscope::ui {
namespace {

/// The metrics of more than so many rows would stall the window, so they wait for the job.
bool areTooMany(const std::optional<Rows>& rows) {
    return rows && rows->size() > 50'000;
}

}  // namespace

ComparisonFeed::ComparisonFeed(Workspace& workspace) : workspace_(workspace) {
    Session* session = &workspace.session;
    connect(session, &Session::classesChanged, this, &ComparisonFeed::forgetStudy);
    connect(session, &Session::analysisChanged, this, &ComparisonFeed::request);
    connect(session, &Session::stopped, this, [this] {
        if (std::ranges::any_of(whole_.leftOut, &LeftOut::isSlow)) effort_ = Effort::Quick;
        showCurrentAloneIfStale();
        emit ranked();
    });
    connect(&workspace.selection, &Selection::filterChanged, this, &ComparisonFeed::request);
    connect(&workspace.marking, &Marking::changed, this, &ComparisonFeed::request);
}

void ComparisonFeed::setActive(bool isActive) {
    isActive_ = isActive;
    if (isActive && workspace_.session.analysis())
        followPassRule();  // the filter may have changed too, so `request` must not stop at this
    request();
    showCurrentAloneIfStale();
}

void ComparisonFeed::includeSlowMethods() {
    effort_ = Effort::All;
    request();
}

void ComparisonFeed::forgetStudy() {
    current_ = source_ = nullptr;
    shown_ = {};
    whole_ = {};
    ranking_ = nullptr;
    effort_ = Effort::Quick;
    emit changed();
}

void ComparisonFeed::showCurrentAloneIfStale() {
    const auto& analysis = workspace_.session.analysis();
    if (!analysis || !isActive_) return;
    const auto rows = rowsToEvaluate(*analysis, workspace_.selection.filter(), workspace_.marking.byRow());
    if (source_ == analysis && !rows && !isNarrowed()) return;
    if (areTooMany(rows)) return showAlone(analysis, nullptr);
    showAlone(analysis, rows ? std::make_shared<const Analysis>(narrowed(*analysis, *rows)) : analysis);
}

void ComparisonFeed::showAlone(std::shared_ptr<const Analysis> source, std::shared_ptr<const Analysis> current) {
    source_ = std::move(source);
    current_ = std::move(current);
    shown_ = current_ ? Analyses{current_} : Analyses();
    ranking_ = nullptr;
    emit changed();
}

/// If only pass or fail has changed, it swaps the new analysis in and returns true. A dragged threshold then shows at
/// once.
bool ComparisonFeed::followPassRule() {
    const auto& analysis = workspace_.session.analysis();
    if (!current_ || source_ == analysis || source_->study != analysis->study || source_->run != analysis->run ||
        !source_->settings.decidesLike(analysis->settings))
        return false;
    auto current = analysis;
    if (isNarrowed()) {
        Analysis narrow = *analysis;
        narrow.evaluation = current_->evaluation;
        current = std::make_shared<const Analysis>(std::move(narrow));
    }
    std::ranges::replace(shown_, std::exchange(current_, current), current);
    std::ranges::replace(whole_.analyses, std::exchange(source_, analysis), analysis);
    emit changed();
    return true;
}

void ComparisonFeed::request() {
    Session& session = workspace_.session;
    if (!isActive_ || !session.analysis()) return;
    if (followPassRule() && ranking_ && !session.lane(ViewLane::Comparison).isBusy()) return;
    session.schedule(session.lane(ViewLane::Comparison), [this, source = session.analysis(), previous = whole_.analyses,
                                                          effort = effort_, filter = workspace_.selection.filter(),
                                                          marks = workspace_.marking.byRow()](
                                                             const Job& job, const JobLane::Post& post) {
        const auto rows = rowsToEvaluate(*source, filter, marks);
        if (areTooMany(rows) && previous.empty()) {
            post([this, source, alone = std::make_shared<const Analysis>(narrowed(*source, rows.value()))] {
                showAlone(source, alone);
            });
        }
        const Comparison whole = compareMethods(source, effort, job, previous);
        Analyses shown = whole.analyses;
        if (rows) {
            for (auto& analysis : shown) analysis = std::make_shared<const Analysis>(narrowed(*analysis, *rows));
        }
        post([this, source, whole, shown] {
            source_ = source;
            whole_ = whole;
            current_ = shown.at(std::ranges::find(whole.analyses, source) - whole.analyses.begin());
            if (std::exchange(shown_, shown) != shown) ranking_ = nullptr;
            emit changed();
        });
        return [this, ranking = std::make_shared<const Ranking>(shown, job)] {
            if (ranking->analyses() == shown_) ranking_ = ranking;
            emit ranked();
        };
    });
    if (!current_) showCurrentAloneIfStale();
}

}  // namespace beliefscope::ui
