#pragma once

#include <QImage>

#include "core/base/outputs.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {

/// The most samples in view that get markers. More would hide each other and take too long to draw.
inline constexpr std::size_t kMostMarkers = 12'000;

/// Draws any number of samples as plain dots. If several fall on one dot, a pseudo-random one is shown. A mixed region
/// therefore keeps its proportions, whatever order the samples come in.
class DotLayer {
public:
    explicit DotLayer(const QRect& area)
        : area_(area),
          image_((area.size() + QSize(kSide, kSide)) / kSide, QImage::Format_ARGB32),
          ranks_(image_.sizeInBytes() / sizeof(QRgb)),
          spots_(reinterpret_cast<QRgb*>(image_.bits())),
          width_(image_.width()) {
        image_.fill(Qt::transparent);
        for (int label = kOutOfDomain; label < kColours; ++label)
            colours_.push_back((label == kUnlabelled ? theme().grip : markerColour(label)).rgb() & RGB_MASK);
    }

    /// Adds a sample. `label` is as for `paintMarker`, and an unlabelled sample is drawn under all others. A `pixel`
    /// that is NaN or out of view is ignored.
    void put(QPointF pixel, std::size_t row, int label, int opacity = 255) {
        const double x = pixel.x() - area_.left();
        const double y = pixel.y() - area_.top();
        if (!(x >= 0 && x < area_.width() && y >= 0 && y < area_.height())) return;
        const int spot = static_cast<int>(y) / kSide * width_ + static_cast<int>(x) / kSide;
        const auto rank =
            static_cast<std::uint16_t>(label == kUnlabelled ? 1 : (row * 0x9E3779B97F4A7C15ULL >> 48) | 2);
        if (rank <= ranks_[spot]) return;
        ranks_[spot] = rank;
        spots_[spot] = colours_[label % kColours - kOutOfDomain] | static_cast<QRgb>(opacity) << 24;
    }

    void paint(QPainter& painter) const {
        painter.save();
        painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
        painter.drawImage(QRect(area_.topLeft(), image_.size() * kSide), image_);
        painter.restore();
    }

private:
    static constexpr int kSide = 2;
    /// The number of class colours in the theme, after which they repeat.
    static constexpr int kColours = 12;

    QRect area_;
    QImage image_;
    std::vector<std::uint16_t> ranks_;
    QRgb* spots_;
    int width_;
    std::vector<QRgb> colours_;
};

}  // namespace beliefscope::ui
