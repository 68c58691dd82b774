#pragma once

#include <QImage>

#include "core/analysis/explanation.h"
#include "core/map/grid.h"
#include "ui/state/marking.h"

namespace beliefscope::ui {

/// What the inspector shows: a sample, a changed copy of one, or a point of a map.
struct Subject {
    Explanation explanation;
    std::optional<std::size_t> row;
    Point point;
    QImage changed;
    /// For a point: the sample that is drawn nearest to it.
    std::optional<std::size_t> nearest;
    /// Whose beliefs these are, where that may not be the session's: a map can show a second method.
    std::shared_ptr<const Analysis> analysis;
};

/// The one filter and the one selection that all views share, so that they link without knowing each other.
class Selection : public QObject {
    Q_OBJECT

public:
    Selection(Session& session, const Marking& marking);

    const Filter& filter() const { return filter_; }
    void setFilter(Filter filter);
    const Filtered& filtered() const { return filtered_; }
    /// True while only the reference set has been run, and is shown in place of the data.
    bool showsReferenceMeanwhile() const;

    /// Narrows the filter to one group, class or decided set, and asks for the gallery.
    void leadTo(Filter narrowed);

    /// Shows just these, of whichever sets.
    void leadToRows(Rows rows);

    /// As a scene has it: with a group, nothing else narrows the set. Throws InputError where there is no such sample.
    void stage(std::optional<Group> group, const std::string& sample);

    /// The sample that the inspector shows. With no others chosen, it is the selection.
    std::optional<std::size_t> current() const { return current_; }
    void select(std::size_t row);
    void toggle(std::size_t row);
    /// From the last sample that was selected or toggled, in the filtered order.
    void extendTo(std::size_t row);
    void selectAll();
    /// Narrows the filter to these rows, and selects what is left. Where nothing would be, it lets go of an earlier
    /// lasso.
    void lasso(Rows rows);
    bool isSelected(std::size_t row) const;
    /// In the filtered order, and no more than `most`.
    Rows selected(std::size_t most = SIZE_MAX) const;
    std::size_t selectedCount() const;

    std::optional<std::size_t> pinned() const { return pinned_; }
    void setPinned(std::optional<std::size_t> row);

    /// What the pointer is over, or a changed image. It stands in for the current sample until it is cleared.
    void setStandIn(std::optional<Subject> standIn);
    std::optional<Subject> subject() const;

    /// All but its tab.
    SavedView view() const;

signals:
    void filterChanged();
    /// The filter, the analysis or the threshold changed.
    void rowsChanged();
    void currentChanged();
    void pinChanged();
    void subjectChanged();
    void galleryWanted();
    void closerLookWanted();
    /// Typing is done, and the keys should go back to the samples.
    void viewFocusWanted();

private:
    void reset();
    std::optional<std::size_t> usualSet() const;
    void followAnalysis();
    void showAdded();
    void refilter();
    void setCurrent(std::size_t row);

    Session& session_;
    const Marking& marking_;
    Filter filter_;
    Filtered filtered_;
    std::optional<std::size_t> current_;
    /// Until the user picks a sample, the first one is selected.
    bool isPicked_ = false;
    std::size_t anchor_ = 0;
    /// By row; empty while the current sample alone is selected.
    std::vector<bool> chosen_;
    std::optional<std::size_t> pinned_;
    std::optional<Subject> standIn_;
    /// What a project had selected and pinned, until the study is whole.
    std::optional<SavedView> toRestore_;
};

}  // namespace beliefscope::ui
