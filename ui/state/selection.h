#pragma once

#include "core/map/grid.h"
#include "core/study/explanation.h"
#include "core/study/filter.h"
#include "ui/state/session.h"

namespace beliefscope::ui {

/// What the inspector shows: a sample, or a point of a map.
struct Subject {
    Explanation explanation;
    std::optional<std::size_t> row;
    Point point;
};

/// The one filter and the one selected sample that all views share, so that they link without knowing each other.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Session& session);

    const Filter& filter() const { return filter_; }
    void setFilter(const Filter& filter);
    const Filtered& filtered() const { return filtered_; }
    /// True while only the reference set has been run, and is shown in place of the data.
    bool showsReferenceMeanwhile() const;

    /// Narrows the filter to one group, class or decided set, and asks for the gallery.
    void leadTo(Filter narrowed);

    std::optional<std::size_t> current() const { return current_; }
    void select(std::size_t row);

    /// What the pointer is over. It stands in for the selected sample until it is cleared.
    void setHovered(std::optional<Subject> hovered);
    std::optional<Subject> subject() const;

signals:
    void filterChanged();
    /// The filter, the analysis or the threshold changed.
    void rowsChanged();
    void currentChanged();
    void subjectChanged();
    void galleryWanted();

private:
    void reset();
    void refilter();

    Session& session_;
    Filter filter_;
    Filtered filtered_;
    std::optional<std::size_t> current_;
    /// Until the user picks a sample, the first one is selected.
    bool isPicked_ = false;
    std::optional<Subject> hovered_;
};

}  // namespace beliefscope::ui
