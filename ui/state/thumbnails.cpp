#include "ui/state/thumbnails.h"

#include <array>

#include "ui/style/marks.h"
#include "ui/style/pixels.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr qsizetype kCacheBytes = 128 << 20;
constexpr qsizetype kMostPending = 600;

/// Each image is kept at up to three sizes, and the last two bits of a key in the cache say which.
constexpr std::size_t kSizeCodes = 4;
constexpr std::array kSides{Thumbnails::kSide / 2, Thumbnails::kSide, 5 * Thumbnails::kSide / 2};

QImage thumbnailOf(const ImageSource& source, int side) try {
    return pictureOf(source.load(), side);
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

QRectF Thumbnails::paint(QPainter& painter, const QRectF& area, std::size_t key, const ImageSource& source,
                         Qt::AspectRatioMode mode) {
    const double pixels = area.width() * painter.device()->devicePixelRatioF();
    const std::size_t wanted = key * kSizeCodes + (pixels <= kSide / 4.0 ? 0 : pixels <= 1.1 * kSide ? 1 : 2);
    const QImage* image = cache_.object(wanted);
    if (image == nullptr) request(wanted, source);
    for (std::size_t code = kSides.size(); image == nullptr && code-- > 0;)
        image = cache_.object(key * kSizeCodes + code);
    if (image == nullptr) return {};
    if (image->isNull()) paintText(painter, area, "not found", fontOfSize(11), theme().muted, Qt::AlignHCenter);
    return image->isNull() ? QRectF() : paintFitted(painter, area, *image, mode);
}

void Thumbnails::request(std::size_t key, const ImageSource& source) {
    if (pending_.contains(key)) return;
    if (pending_.size() >= kMostPending) {  // most have scrolled away, and those still in view will ask again
        pool_.clear();
        pending_.clear();
    }
    pending_.insert(key);
    const auto decode = [this, key, source, generation = generation_] {
        QMetaObject::invokeMethod(this,
                                  [this, key, generation, image = thumbnailOf(source, kSides.at(key % kSizeCodes))] {
                                      if (generation != generation_) return;
                                      pending_.remove(key);
                                      cache_.insert(key, new QImage(image), image.sizeInBytes() + 1);
                                      emit arrived();
                                  });
    };
    pool_.start(decode, ++requests_);  // the latest request runs first
}

}  // namespace beliefscope::ui
