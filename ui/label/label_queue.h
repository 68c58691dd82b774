#pragma once

#include <optional>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The sample to label next. It moves on when that sample gets a label or is skipped, and goes back when that is
/// undone. A few suggestions are kept ready, so that the user never waits for the next.
class LabelQueue : public QObject {
    Q_OBJECT

public:
    struct Entry {
        std::size_t row = 0;
        bool isRandom = false;
    };

    explicit LabelQueue(Workspace& workspace);

    /// Suggestions are made only while it is active.
    void setActive(bool isActive);
    /// Otherwise every third sample is a random one, once there is a model.
    void setRandomOnly(bool isRandomOnly);

    const std::optional<Entry>& current() const { return current_; }
    bool isBusy() const { return lane_.isBusy(); }

signals:
    void changed();

private:
    bool isOpen(const Entry& entry) const;
    void request();
    void advance();

    Workspace& workspace_;
    bool isActive_ = false;
    bool isRandomOnly_ = false;
    Rows telling_;
    Rows random_;
    std::optional<Entry> current_;
    std::vector<Entry> done_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
