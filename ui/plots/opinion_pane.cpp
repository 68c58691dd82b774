#include "ui/plots/opinion_pane.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

constexpr double kLine = 15;
constexpr double kHeightOfSide = 0.866;

/// The first corner is at the bottom left, the second at the bottom right.
QImage densityImage(const DirichletTriangle& triangle) {
    constexpr int kWidth = 200;
    constexpr int kHeight = 173;
    const Matrix<float> densities = triangle.densities(kHeight, kWidth);
    QImage image(kWidth, kHeight, QImage::Format_RGB32);
    for (int y = 0; y < kHeight; ++y) {
        for (int x = 0; x < kWidth; ++x)
            image.setPixelColor(x, y, theme().tint(theme().accent, 0.05 + 0.8 * densities(y, x)));
    }
    return image;
}

void paintTriangle(QPainter& painter, const QRectF& area, const DirichletTriangle& triangle, const Study& study) {
    const double side = std::min(area.width() - 8, (area.height() - 2 * kLine) / kHeightOfSide);
    const QRectF box(area.center().x() - side / 2, area.top() + kLine, side, side * kHeightOfSide);
    const QPolygonF corners(QList{box.bottomLeft(), box.bottomRight(), QPointF(box.center().x(), box.top())});
    const QImage image = densityImage(triangle);
    QBrush brush(image);
    brush.setTransform(QTransform::fromTranslate(box.left(), box.top())
                           .scale(box.width() / image.width(), box.height() / image.height()));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setBrush(brush);
    painter.setPen(QPen(theme().grip, 1));
    painter.drawPolygon(corners);
    const auto mean = triangle.mean();
    painter.setBrush(theme().text);
    painter.setPen(QPen(theme().panel, 1.5));
    painter.drawEllipse(mean[0] * corners[0] + mean[1] * corners[1] + mean[2] * corners[2], 3.5, 3.5);

    const auto name = [&](std::size_t corner, const QRectF& place, Qt::Alignment alignment) {
        const int k = triangle.classes.at(corner);
        paintText(painter, place, k < 0 ? "the rest" : text(isolated(study.classes()[k])), fontOfSize(11), theme().text,
                  alignment);
    };
    const double half = std::min(area.width() / 2, side / 2 + 24) - 2;
    name(0, {box.center().x() - half, box.bottom(), half - 2, kLine}, Qt::AlignLeft);
    name(1, {box.center().x() + 2, box.bottom(), half - 2, kLine}, Qt::AlignRight);
    name(2, {area.left(), area.top(), area.width(), kLine}, Qt::AlignHCenter);
}

QString figuresOf(const Opinion& opinion, const Study& study) {
    const std::vector<double> p = opinion.probabilities();
    const auto best = std::ranges::max_element(p) - p.begin();
    return QString("%1 %2, evidence %3, uncertainty %4")
        .arg(text(isolated(study.classes()[best])), percent(p[best], 0), formatNumber(opinion.evidence[best], 1),
             formatNumber(opinion.uncertainty(), 2));
}

}  // namespace

OpinionPane::OpinionPane()
    : triangles_(new Drawing([this](QPainter& painter, const QRectF& area) { paintTriangles(painter, area); })) {
    setObjectName("opinion");
    setToolTip(tooltip(
        "Each point of the triangle is one way to share the probability among its corners. The shade is how likely the "
        "evidence makes it, and the dot is their mean. Little evidence spreads the shade. Cumulative fusion adds the "
        "evidence of two independent images; averaging suits two views of the same one.",
        "Dir(r + C·a);  u = C/(Σr + C);  cumulative r₁ + r₂;  averaging (r₁ + r₂)/2"));
    column(this, 0, 4, {makeLabel("OPINION", "section"), triangles_, figures_});
}

void OpinionPane::display(std::shared_ptr<const Study> study, const Opinion& opinion,
                          const std::optional<Opinion>& pinned) {
    study_ = std::move(study);
    shown_ = {{"This one", opinion}};
    if (pinned)
        shown_.insert(shown_.end(), {{"Cumulative", fuseCumulatively(opinion, *pinned)},
                                     {"Averaging", fuseByAveraging(opinion, *pinned)}});
    QStringList lines;
    for (const auto& [name, one] : shown_) lines << (pinned ? name + ": " : "") + figuresOf(one, *study_);
    if (!pinned) lines << "Pin a sample to fuse its opinion with others.";
    figures_->setText(lines.join('\n'));
    triangles_->setVisible(study_->classCount() >= 3);
    triangles_->setFixedHeight(pinned ? 126 : 150);
    triangles_->update();
}

void OpinionPane::paintTriangles(QPainter& painter, const QRectF& area) const {
    const double width = area.width() / static_cast<double>(shown_.size());
    QRectF cell(area.topLeft(), QSizeF(width, area.height()));
    for (const auto& [name, opinion] : shown_) {
        const bool isNamed = shown_.size() > 1;
        if (isNamed)
            paintText(painter, {cell.topLeft(), QSizeF(width, kLine)}, name, fontOfSize(11, QFont::DemiBold),
                      theme().muted, Qt::AlignHCenter);
        paintTriangle(painter, cell.adjusted(0, isNamed ? kLine : 0, 0, 0),
                      DirichletTriangle(opinion, shown_.back().second), *study_);
        cell.translate(width, 0);
    }
}

}  // namespace beliefscope::ui
