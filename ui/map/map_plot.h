#pragma once

#include "ui/map/field_feed.h"
#include "ui/map/plane_plot.h"
#include "ui/map/sample_painting.h"

namespace beliefscope::ui {

/// A map: its layer, contours and samples. The field is computed anew for whatever is in view.
class MapPlot : public PlanePlot {
    Q_OBJECT

public:
    /// More would hide the samples; a larger selection shows as the filter that made it.
    static constexpr std::size_t kMostRings = 30;

    MapPlot(const QString& name, Background& background);

    /// The field that is shown stays until the new one comes; call `clear` first where the plane is another.
    void setMap(std::shared_ptr<const StudyMap> map);
    /// For a map that changes many times a second: it is shown with this field, and none is computed.
    void setMap(std::shared_ptr<const StudyMap> map, const std::shared_ptr<const Field>& field);
    void hideField();
    void clear();
    const std::shared_ptr<const StudyMap>& map() const { return map_; }
    /// The newest, which may be of an earlier map or view.
    const std::shared_ptr<const Field>& field() const { return newest_.field; }

    void setContours(bool areShown);
    void setSamples(SampleMarks marks);
    /// For a study's map: classes are then named on it and, zoomed in, samples are drawn as their images.
    void usePictures(Pictures& pictures);
    /// Rings: a large one, and small ones.
    void setSelection(std::optional<std::size_t> current, Rows selected);
    /// Paints over everything else, on a layer that can be redrawn alone.
    void addOverlay(std::function<void(QPainter&)> painting);
    void updateOverlay();
    /// Paints among the samples.
    void addMarks(std::function<void(QPainter&)> painting) { moreMarks_ = std::move(painting); }

    /// The drawn sample nearest to `pixel`, however far.
    std::optional<std::size_t> nearestSample(QPointF pixel) const;
    /// The one whose marker or thumbnail is there.
    std::optional<std::size_t> sampleAt(QPointF pixel) const;
    std::size_t thumbnailCount() const { return thumbnails_.size(); }

signals:
    void fieldChanged();

private:
    struct Drawn {
        std::shared_ptr<const StudyMap> map;
        std::shared_ptr<const Field> field;
    };

    void adopt(std::shared_ptr<const StudyMap> map);
    void requestField();
    void receive(const std::shared_ptr<const StudyMap>& map, const std::shared_ptr<const Field>& field);
    void paintMap(QPainter& painter);
    void paintThumbnails(QPainter& painter);
    void paintSelection(QPainter& painter) const;

    FieldFeed feed_;
    std::shared_ptr<const StudyMap> map_;
    bool isLive_ = false;
    Drawn newest_;
    /// A finer field of an earlier view. It lies over the newest, so that a pan does not blur what was sharp.
    std::shared_ptr<const Field> sharper_;
    bool hasContours_ = true;
    SampleMarks marks_;
    std::function<void(QPainter&)> moreMarks_;
    Pictures* pictures_ = nullptr;
    std::vector<std::pair<std::size_t, QRectF>> thumbnails_;
    std::optional<std::size_t> current_;
    Rows selected_;
};

}  // namespace beliefscope::ui
