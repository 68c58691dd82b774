#pragma once

#include <functional>

#include "ui/state/thumbnails.h"
#include "ui/widgets/tile_grid.h"

namespace beliefscope::ui {

/// Tiles for samples that are not the open study's.
class SampleGrid : public TileGrid {
    Q_OBJECT

public:
    struct Tile {
        QString id;
        ImageSource image;
        /// The colours under the picture.
        std::vector<int> classes;
        int classCount = 0;
        QStringList lines;
        /// Its last line is then in the colour of an error.
        bool isWrong = false;
    };
    using Describe = std::function<Tile(std::size_t)>;

    SampleGrid(const QString& name, Thumbnails& thumbnails, int leastWidth, int lines);

    void display(Rows rows, Describe describe, const QString& hint);
    void setCurrent(std::optional<std::size_t> row);
    const Rows& rows() const override { return rows_; }

signals:
    void picked(std::size_t row);

private:
    std::optional<std::size_t> current() const override { return current_; }
    void pick(std::size_t row, Qt::KeyboardModifiers /*modifiers*/) override { emit picked(row); }
    void paintTile(QPainter& painter, const QRectF& area, std::size_t row) override;
    QString tooltipOf(std::size_t row) const override;
    QString hint() const override { return hint_; }

    Thumbnails& thumbnails_;
    Rows rows_;
    Describe describe_;
    QString hint_;
    std::optional<std::size_t> current_;
};

/// A sample's image or, where it has none, its name.
void paintPicture(QPainter& painter, const QRectF& area, Thumbnails& thumbnails, std::size_t row,
                  const ImageSource& image, const QString& id);

}  // namespace beliefscope::ui
