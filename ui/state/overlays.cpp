#include "ui/state/overlays.h"

namespace beliefscope::ui {
namespace {

/// More than fit on a screen. Those that have scrolled away are dropped, and any still in view ask again.
constexpr std::size_t kMostThumbnailOverlays = 400;

}  // namespace

Overlays::Overlays(Session& session, const Pictures& pictures) : session_(session) {
    connect(&pictures, &Pictures::filesChanged, this, [this] {
        ofViewed_.reset();
        thumbnails_.clear();
        resume();
    });
    connect(&session, &Session::studyReplaced, this, [this] {
        mapper_ = std::make_shared<PlaceMapper>();
        forget();
    });
    connect(&session, &Session::classesChanged, this, &Overlays::forget);
    connect(&session, &Session::analysisChanged, this, &Overlays::startNext);
    connect(
        &session, &Session::activityChanged, this,
        [this] {
            if (!running_) startNext();
        },
        Qt::QueuedConnection);
    connect(&session, &Session::stopped, this, [this] {
        if (running_ && !session_.lane(ViewLane::Overlay).isBusy()) isStopped_ = true;
        startNext();
        emit changed();
    });
}

void Overlays::resume() {
    isStopped_ = false;
    startNext();
    emit changed();
}

void Overlays::forget() {
    session_.lane(ViewLane::Overlay).cancel();
    running_.reset();
    viewed_.reset();
    ofViewed_.reset();
    thumbnails_.clear();
    waiting_.clear();
    isStopped_ = false;
}

void Overlays::show(std::size_t row, const OverlayRequest& request) {
    const Task task{row, request};
    if (viewed_ == task) return;
    if (!viewed_ || viewed_->row != row) ofViewed_.reset();
    viewed_ = task;
    // A short job may be making the bank of patches that the next one needs too.
    if (running_ && (running_->request.scale > 0 || running_->request.kind == OverlayKind::Occlusion) &&
        (running_->row != row || running_->request.scale != request.scale))
        session_.lane(ViewLane::Overlay).cancel();
    resume();
}

const Overlay* Overlays::shown() const {
    return ofViewed_ && viewed_ && ofViewed_->request == viewed_->request ? ofViewed_.get() : nullptr;
}

void Overlays::setGalleryKind(OverlayKind kind) {
    galleryKind_ = kind;
    thumbnails_.clear();
    waiting_.clear();
    isStopped_ = false;
    emit changed();
}

bool Overlays::isCurrent(const Made& overlay) const {
    return overlay && overlay->analysis == session_.analysis();
}

const Overlay* Overlays::ofThumbnail(std::size_t row) {
    if (galleryKind_ == OverlayKind::None) return nullptr;
    const auto found = thumbnails_.find(row);
    if (found == thumbnails_.end() || !isCurrent(found->second)) {
        std::erase(waiting_, row);
        waiting_.push_back(row);
        if (waiting_.size() > kMostThumbnailOverlays) waiting_.pop_front();
        // This is called while the gallery is painted, and starting a job changes other widgets.
        QMetaObject::invokeMethod(this, &Overlays::startNext, Qt::QueuedConnection);
    }
    return found == thumbnails_.end() ? nullptr : found->second.get();
}

void Overlays::startNext() {
    if (running_ && session_.lane(ViewLane::Overlay).isBusy()) return;
    running_.reset();
    if (isStopped_ || !session_.analysis() || session_.isOpening()) return;
    if (viewed_ && viewed_->request.kind != OverlayKind::None && (!isCurrent(ofViewed_) || shown() == nullptr))
        return start(*viewed_, ofViewed_);
    while (!waiting_.empty()) {
        const std::size_t row = waiting_.back();
        waiting_.pop_back();
        const Made previous = thumbnails_.contains(row) ? thumbnails_.at(row) : nullptr;
        if (!isCurrent(previous)) return start({row, {.kind = galleryKind_, .isSmall = true}}, previous);
    }
}

void Overlays::start(const Task& task, const Made& previous) {
    running_ = task;
    session_.lane(ViewLane::Overlay)
        .replace([this, task, previous, analysis = session_.analysis(), mapper = mapper_](const Job& job,
                                                                                          const JobLane::Post&) {
            job.report({"Drawing the overlay"});
            return [this, task,
                    made = std::make_shared<const Overlay>(
                        makeOverlay(analysis, *mapper, task.row, task.request, previous.get(), job))] {
                running_.reset();
                if (thumbnails_.size() >= kMostThumbnailOverlays) thumbnails_.clear();
                if (task.request.isSmall && task.request.kind == galleryKind_) thumbnails_[task.row] = made;
                if (!task.request.isSmall && viewed_ && viewed_->row == task.row) ofViewed_ = made;
                startNext();
                emit changed();
            };
        });
}

}  // namespace beliefscope::ui
