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
    /// For a point of a map, this is the sample that is drawn nearest to it.
    std::optional<std::size_t> nearest;
    /// The analysis that gave these beliefs. It differs from the session's when a map shows a second method.
    std::shared_ptr<const Analysis> analysis;
    /// True if the beliefs are those of one place in the sample's image.
    bool isPlace = false;
};

/// The one filter and the one selection that all views share, so that they link without knowing each other.
class Selection : public QObject {
    Q_OBJECT

public:
    /// Which samples the current page shows. Only these can be selected, so that no command acts on hidden ones.
    enum class Scope { Filtered, Current, Listed };

    Selection(Session& session, const Marking& marking);

    /// `listed` gives the rows of Scope::Listed, in the order that they are shown.
    void setScope(Scope scope, Rows listed = {});
    Scope scope() const { return scope_; }
    /// Returns whether the current page shows any of the study's samples.
    bool hasScope() const {
        return session_.study() && session_.study()->hasOutputs() && (scope_ != Scope::Listed || !listed_.empty());
    }

    const Filter& filter() const { return filter_; }
    void setFilter(Filter filter);
    /// Returns the filter that shows all of the chosen set, in the same order.
    Filter wholeSet() const { return {.set = filter_.set, .order = filter_.order, .like = filter_.like}; }
    const Filtered& filtered() const { return filtered_; }
    /// Returns true while only the reference set has been run. It is then shown in place of the data.
    bool showsReferenceMeanwhile() const { return session_.analysis() && session_.study()->data().size() == 0; }

    /// Narrows the filter to one group, class or decided set, and asks for the gallery.
    void leadTo(Filter narrowed);

    /// Shows just these samples in the gallery, whichever sets they are in.
    void leadToRows(Rows rows);

    /// Sorts the gallery by likeness to these rows, and asks for it.
    void leadToAlike(Rows examples);
    /// Applies a scene's group and sample. A group replaces the whole filter. Throws InputError for an unknown sample.
    void stage(std::optional<Group> group, const std::string& sample);

    /// Returns the sample that the inspector shows. It is the whole selection unless others are chosen.
    std::optional<std::size_t> current() const { return current_; }
    void select(std::size_t row);
    /// Selects as a click does. Ctrl toggles the sample, and Shift extends the selection to it.
    void pick(std::size_t row, Qt::KeyboardModifiers modifiers);
    /// Returns the place of the current sample among `rows`, if it is there.
    std::optional<std::size_t> placeIn(const Rows& rows) const;
    void selectAll();
    /// Narrows the filter to these rows and selects them. If none of them passes the filter, it clears any earlier
    /// lasso instead.
    void lasso(Rows rows);
    bool isSelected(std::size_t row) const;
    /// Returns at most `most` of the selected samples, in the order that they are shown.
    Rows selected(std::size_t most = SIZE_MAX) const;

    /// Returns how many samples are selected on the current page, and how many on all pages.
    std::pair<std::size_t, std::size_t> selectedCounts() const;
    std::optional<std::size_t> pinned() const { return pinned_; }
    void setPinned(std::optional<std::size_t> row);

    /// Shows another subject, such as the point under the pointer, in place of the current sample until it is cleared.
    void setStandIn(std::optional<Subject> standIn);
    std::optional<Subject> subject() const;

    /// Returns the view for a project to save, with its tab left empty.
    SavedView view() const;

signals:
    void filterChanged();
    /// The filter, the analysis or the threshold changed.
    void rowsChanged();
    void currentChanged();
    void pinChanged();
    void subjectChanged();
    void scopeChanged();
    void menuWanted(QPoint place);
    void galleryWanted();
    void closerLookWanted();
    /// The user wants to go back to the page from which they looked closer.
    void lookEnded();
    /// The user wants the results, with the maps of the places in all the images.
    void placesExportWanted();
    void batchWanted(bool showsDuplicates);
    void alikeWanted(const Rows& examples);
    void randomLabelsWanted();
    /// The user wants to type a label for the selection.
    void labelFieldWanted();
    void tagFieldWanted();
    /// Typing is done, and the keys should go back to the samples.
    void viewFocusWanted();

private:
    void reset();
    std::optional<std::size_t> usualSet() const;
    void followClasses();
    void followAnalysis();
    void showAdded();
    void refilter();
    void setCurrent(std::size_t row);
    void toggle(std::size_t row);
    void extendTo(std::size_t row);
    const Rows& shown() const { return scope_ == Scope::Filtered ? filtered_.rows : listed_; }

    Session& session_;
    const Marking& marking_;
    /// The state of the study whose classes and sets the filter counts by.
    std::shared_ptr<const Study> filterStudy_;
    Filter filter_;
    Filtered filtered_;
    Scope scope_ = Scope::Filtered;
    Rows listed_;
    bool wasListed_ = false;  ///< since the scope was last Filtered
    std::optional<std::size_t> current_;
    /// Until the user picks a sample, the first one is selected.
    bool isPicked_ = false;
    std::size_t anchor_ = 0;
    /// Whether each row is selected. It is empty while only the current sample is.
    std::vector<bool> chosen_;
    std::optional<std::size_t> pinned_;
    std::optional<Subject> standIn_;
    /// The project's saved view. Its selected and pinned samples are restored once the study is complete.
    std::optional<SavedView> toRestore_;
};

}  // namespace beliefscope::ui
