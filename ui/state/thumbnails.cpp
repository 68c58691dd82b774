#include "ui/state/thumbnails.h"

#include "ui/style/marks.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr qsizetype kCacheBytes = 128 << 20;
constexpr qsizetype kMostPending = 600;

QImage thumbnailOf(const ImageSource& source) try {
    return pictureOf(source.load(), Thumbnails::kSide);
} catch (const std::exception&) {
    return {};
}

}  // namespace

Thumbnails::Thumbnails() : cache_(kCacheBytes) {}

Thumbnails::~Thumbnails() {
    pool_.clear();
    pool_.waitForDone();
}

void Thumbnails::forget() {
    ++generation_;
    pool_.clear();
    pending_.clear();
    cache_.clear();
}

void Thumbnails::paint(QPainter& painter, const QRectF& area, std::size_t key, const ImageSource& source) {
    const QImage* image = cache_.object(key);
    if (image == nullptr) return request(key, source);
    if (image->isNull()) return paintText(painter, area, "not found", fontOfSize(11), theme().muted, Qt::AlignHCenter);
    paintFitted(painter, area, *image);
}

void Thumbnails::request(std::size_t key, const ImageSource& source) {
    if (pending_.contains(key)) return;
    if (pending_.size() >= kMostPending) {  // most have scrolled away, and those still in view will ask again
        pool_.clear();
        pending_.clear();
    }
    pending_.insert(key);
    const auto decode = [this, key, source, generation = generation_] {
        QMetaObject::invokeMethod(this, [this, key, generation, image = thumbnailOf(source)] {
            if (generation != generation_) return;
            pending_.remove(key);
            cache_.insert(key, new QImage(image), image.sizeInBytes() + 1);
            emit arrived();
        });
    };
    pool_.start(decode, ++requests_);  // the latest request runs first
}

}  // namespace beliefscope::ui
