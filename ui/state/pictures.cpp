#include "ui/state/pictures.h"

#include "core/base/statistics.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kSide = Thumbnails::kSide;

QPointF placeIn(const QRectF& area, const Bounds& bounds, std::span<const float> point) {
    const double x = std::clamp((point[0] - bounds.low.x) / bounds.width(), 0.07, 0.93);
    const double y = std::clamp((point[1] - bounds.low.y) / bounds.height(), 0.07, 0.93);
    return {area.left() + x * area.width(), area.bottom() - y * area.height()};
}

/// Paints a sample's few highest probabilities. It stands in for an image if there are only saved outputs.
void paintSoftmax(QPainter& painter, const QRectF& area, const std::string& id, std::span<const float> logits) {
    const std::vector<double> probabilities = logits.empty() ? std::vector<double>() : softmax(logits);
    std::vector<int> order(logits.size());
    rankDownwards(logits, order);
    const QRectF inner = area.width() > 110 ? area.adjusted(12, 44, -12, -10) : area.adjusted(5, 28, -5, -6);
    const QRectF line(inner.left(), area.top() + 8, inner.width(), 16);
    paintText(painter, line, "Row " + QString::fromStdString(id), fontOfSize(12, QFont::DemiBold), theme().text);
    if (area.width() > 110 && !logits.empty())
        paintText(painter, line.translated(0, 15), "softmax of the best", fontOfSize(10), theme().muted);
    for (int rank = 0; rank < std::min<int>(5, static_cast<int>(order.size())); ++rank) {
        const double height = std::max(2.0, inner.height() * probabilities[order[rank]]);
        const QRectF bar(inner.left() + rank * inner.width() / 5 + 1, inner.bottom() - height, inner.width() / 5 - 2,
                         height);
        fillRounded(painter, bar, theme().classColour(order[rank]), 2);
    }
}

}  // namespace

Pictures::Pictures(const Session& session) : session_(session) {
    connect(&session, &Session::studyReplaced, this, [this] {
        thumbnails_.forget();
        pointCloud_ = {};
        checking_.cancel();
        watched_.clear();
        changed_.clear();
    });
    connect(&pause_, &QTimer::timeout, this, &Pictures::checkFiles);
    pause_.start(2000);
    connect(&thumbnails_, &Thumbnails::arrived, this, &Pictures::arrived);
}

QRectF Pictures::paint(QPainter& painter, const QRectF& area, std::size_t row, Qt::AspectRatioMode mode) {
    painter.fillRect(area, theme().track);
    watch(row);
    if (study().image(row).exists()) return thumbnails_.paint(painter, area, row, study().image(row), mode);
    study().points().empty() ? paintSoftmax(painter, area, study().id(row), study().outputs().logits.row(row))
                             : paintPoint(painter, area, row);
    return {};
}

void Pictures::watch(std::size_t row) {
    constexpr std::size_t kMostWatched = 500;
    if (watched_.size() >= kMostWatched) watched_.clear();
    if (study().image(row).stamp != 0) watched_.insert(row);
}

void Pictures::checkFiles() {
    if (watched_.empty() || checking_.isBusy()) return;
    checking_.replace(
        [this, study = session_.study(), rows = watched_, stamps = changed_](const Job& /*job*/, const JobLane::Post&) {
            auto found = stamps;
            for (const std::size_t row : rows) {
                const std::uint64_t stamp = stampOf(study->image(row).file);
                if (stamp != 0 && (stamp != study->image(row).stamp || found.contains(row))) found[row] = stamp;
            }
            return [this, found] {
                if (std::exchange(changed_, found) == found) return;
                thumbnails_.forget();
                emit filesChanged();
                emit arrived();
            };
        });
}

void Pictures::paintPoint(QPainter& painter, const QRectF& area, std::size_t row) {
    const Matrix<float>& points = study().points();
    if (pointCloud_.isNull()) {
        pointBounds_ = boundsOf(points, 0.01).scaled(1.25);
        pointCloud_ = QImage(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
        pointCloud_.fill(Qt::transparent);
        QPainter cloud(&pointCloud_);
        cloud.setRenderHint(QPainter::Antialiasing);
        cloud.setPen(Qt::NoPen);
        cloud.setOpacity(0.2);
        for (std::size_t i = 0; i < points.rows(); ++i) {
            cloud.setBrush(theme().classColour(std::max(0, study().label(i))));
            cloud.drawEllipse(placeIn(pointCloud_.rect(), pointBounds_, points.row(i)), 3, 3);
        }
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, pointCloud_);
    const QPointF place = placeIn(area, pointBounds_, points.row(row));
    painter.setPen(QPen(theme().muted, 1));
    painter.drawLine(QLineF(area.left(), place.y(), area.right(), place.y()));
    painter.drawLine(QLineF(place.x(), area.top(), place.x(), area.bottom()));
    painter.setPen(QPen(theme().text, 1.5));
    painter.setBrush(theme().panel);
    painter.drawEllipse(place, 7, 7);
    paintMarker(painter, place, study().label(row), 4);
}

}  // namespace beliefscope::ui
