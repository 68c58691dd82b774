#pragma once

#include "core/workbench/ranking.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Keeps a comparison of the methods current, over the data that passes the filter. Its parts change together, so
/// that no curve is from older settings than its neighbours.
class ComparisonFeed : public QObject {
    Q_OBJECT

public:
    explicit ComparisonFeed(Workspace& workspace);

    /// The other methods are run only while it is.
    void setActive(bool isActive);
    /// Until the study is replaced.
    void includeSlowMethods();
    Effort effort() const { return effort_; }

    /// The chosen method, over the filtered data and over all of it. Null until there is one.
    const std::shared_ptr<const Analysis>& current() const { return current_; }
    const std::shared_ptr<const Analysis>& source() const { return source_; }
    bool isNarrowed() const { return current_ != source_; }
    /// `current` is among them.
    const Analyses& analyses() const { return shown_; }
    const std::vector<LeftOut>& leftOut() const { return whole_.leftOut; }
    /// Null until the bootstrap is done.
    const Ranking* ranking() const { return ranking_.get(); }

signals:
    void changed();
    void ranked();

private:
    void forgetStudy();
    void request();
    void showCurrentAloneIfStale();
    void showAlone(std::shared_ptr<const Analysis> source, std::shared_ptr<const Analysis> current);

    Workspace& workspace_;
    bool isActive_ = false;
    Effort effort_ = Effort::Quick;
    std::shared_ptr<const Analysis> current_;
    std::shared_ptr<const Analysis> source_;
    Analyses shown_;
    Comparison whole_;
    std::shared_ptr<const Ranking> ranking_;
};

}  // namespace beliefscope::ui
