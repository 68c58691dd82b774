#include "ui/widgets/large_picture.h"

#include "ui/style/pixels.h"

namespace beliefscope::ui {

LargePicture::LargePicture(Workspace& workspace) : workspace_(workspace) {
    setMinimumHeight(120);
    workspace.background.waitFor(loading_);
    connect(&workspace.session, &Session::studyReplaced, this, [this] { display({}); });
    connect(&workspace.pictures, &Pictures::arrived, this, qOverload<>(&QWidget::update));
}

void LargePicture::display(std::optional<std::size_t> row) {
    constexpr int kSide = 1200;
    update();
    if (std::exchange(row_, row) == row) return;
    picture_ = {};
    const ImageSource image = row ? workspace_.session.study()->image(*row) : ImageSource();
    if (!image.exists()) return loading_.cancel();
    loading_.replace([this, image](const Job& /*job*/, const JobLane::Post&) {
        return [this, picture = pictureOf(image.load(), kSide)] {
            picture_ = picture;
            update();
        };
    });
}

void LargePicture::paintEvent(QPaintEvent* /*event*/) {
    if (!row_) return;
    QPainter painter(this);
    QRectF area({}, QSizeF(picture_.isNull() ? QSize(1, 1) : picture_.size()).scaled(size(), Qt::KeepAspectRatio));
    area.moveCenter(QRectF(rect()).center());
    if (picture_.isNull()) return workspace_.pictures.paint(painter, area, *row_);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, area.width() < 4 * picture_.width());
    painter.drawImage(area, picture_);
}

}  // namespace beliefscope::ui
