#pragma once

#include "core/workbench/ranking.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Keeps a comparison of the methods up to date, over the data that passes the filter. All its analyses are replaced
/// together, so that curves from different settings are never shown side by side.
class ComparisonFeed : public QObject {
    Q_OBJECT

public:
    explicit ComparisonFeed(Workspace& workspace);

    /// Turns the feed on or off. The other methods are run only while it is on.
    void setActive(bool isActive);
    /// Also runs the methods that need extra passes through the network, until another study is opened.
    void includeSlowMethods();
    Effort effort() const { return effort_; }

    /// The chosen method's analysis: `current` over the filtered data, and `source` over all of it. Each is null until
    /// it is ready.
    const std::shared_ptr<const Analysis>& current() const { return current_; }
    const std::shared_ptr<const Analysis>& source() const { return source_; }
    bool isNarrowed() const { return current_ != source_; }
    /// Returns the analyses of all compared methods, including `current`.
    const Analyses& analyses() const { return shown_; }
    const std::vector<LeftOut>& leftOut() const { return whole_.leftOut; }
    /// Returns the ranking, or null until the bootstrap is done.
    const Ranking* ranking() const { return ranking_.get(); }

signals:
    void changed();
    void ranked();

private:
    void forgetStudy();
    bool followPassRule();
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
