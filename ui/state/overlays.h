#pragma once

#include <deque>

#include "core/where/overlay.h"
#include "ui/state/pictures.h"

namespace beliefscope::ui {

/// Makes the overlays of the viewer's image and of the gallery's, one at a time and the viewer's first. The work goes
/// on when the user leaves the page.
class Overlays : public QObject {
    Q_OBJECT

public:
    Overlays(Session& session, const Pictures& pictures);

    /// Asks for the viewer's overlay.
    void show(std::size_t row, const OverlayRequest& request);
    /// Returns it, or null until it is made. After a change of analysis, the old one stands in meanwhile.
    const Overlay* shown() const;
    /// Returns true if the user stopped the work. A new request, or `resume`, starts it again.
    bool isStopped() const { return isStopped_; }
    void resume();

    OverlayKind galleryKind() const { return galleryKind_; }
    void setGalleryKind(OverlayKind kind);
    /// Returns a thumbnail's overlay. If that is not made yet, it asks for it and returns null.
    const Overlay* ofThumbnail(std::size_t row);

    const std::shared_ptr<PlaceMapper>& mapper() const { return mapper_; }

signals:
    void changed();

private:
    struct Task {
        std::size_t row = 0;
        OverlayRequest request;

        bool operator==(const Task&) const = default;
    };
    using Made = std::shared_ptr<const Overlay>;

    void forget();
    bool isCurrent(const Made& overlay) const;
    void startNext();
    void start(const Task& task, const Made& previous);

    Session& session_;
    std::shared_ptr<PlaceMapper> mapper_ = std::make_shared<PlaceMapper>();
    std::optional<Task> viewed_;
    Made ofViewed_;
    OverlayKind galleryKind_ = OverlayKind::None;
    std::map<std::size_t, Made> thumbnails_;
    std::deque<std::size_t> waiting_;
    std::optional<Task> running_;
    bool isStopped_ = false;
};

}  // namespace beliefscope::ui
