#pragma once

#include <functional>

#include "ui/state/workspace.h"
#include "ui/widgets/tile_grid.h"

namespace beliefscope::ui {

/// The tiles of Fuse and Cluster, which number their samples themselves. If those are samples of the open study, the
/// grid shares the study's selection while it is shown.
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

    SampleGrid(const QString& name, Workspace& workspace, Thumbnails& thumbnails, int leastWidth, int lines);

    /// `studyRows` has the study's row for each sample, and is empty if the samples are not the study's.
    void display(Rows rows, Describe describe, const QString& hint, Rows studyRows = {});
    void setCurrent(std::optional<std::size_t> row);
    const Rows& rows() const override { return rows_; }

signals:
    void picked(std::size_t row);

private:
    std::optional<std::size_t> current() const override { return current_; }
    bool isSelected(std::size_t row) const override;
    void pick(std::size_t row, Qt::KeyboardModifiers modifiers) override;
    void paintTile(QPainter& painter, const QRectF& area, std::size_t row) override;
    QString tooltipOf(std::size_t row) const override;
    QString hint() const override { return hint_; }

    void showEvent(QShowEvent* event) override;
    void shareScope();

    Selection& selection_;
    const Marking& marking_;
    Thumbnails& thumbnails_;
    Rows rows_;
    Rows studyRows_;
    Describe describe_;
    QString hint_;
    std::optional<std::size_t> current_;
};

/// Paints a sample's image, or its name if it has none.
void paintPicture(QPainter& painter, const QRectF& area, Thumbnails& thumbnails, std::size_t row,
                  const ImageSource& image, const QString& id);

}  // namespace beliefscope::ui
