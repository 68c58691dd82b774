#pragma once

#include "ui/map/annotations.h"
#include "ui/map/field_feed.h"
#include "ui/map/plane_plot.h"
#include "ui/map/sample_painting.h"
#include "ui/map/thumbnail_painting.h"

namespace beliefscope::ui {

/// A plot of a map's layer, contours and samples. The field is recomputed for whatever is in view.
class MapPlot : public PlanePlot {
    Q_OBJECT

public:
    /// The most selected samples that get a ring, since more would hide the map. A larger selection is shown only
    /// through the filter that made it.
    static constexpr std::size_t kMostRings = 30;

    MapPlot(const QString& name, Background& background);

    /// Shows a map. The old field stays until the new one arrives, so call `clear` first if the plane is different.
    void setMap(std::shared_ptr<const StudyMap> map);
    /// Shows a map with a ready-made field, and computes none itself. This is for a map that changes many times a
    /// second.
    void setMap(std::shared_ptr<const StudyMap> map, const std::shared_ptr<const Field>& field);
    void hideField();
    void clear();
    const std::shared_ptr<const StudyMap>& map() const { return map_; }
    /// Returns the newest field, which may belong to an earlier map or view.
    const std::shared_ptr<const Field>& field() const { return newest_.field; }

    void setContours(bool areShown);
    void setSamples(SampleMarks marks);
    /// Turns on class names, and thumbnails of the samples when zoomed in. It is used for a study's map.
    void usePictures(Pictures& pictures);
    /// Draws a large ring around the current sample, and small rings around the other selected ones.
    void setSelection(std::optional<std::size_t> current, Rows selected);
    /// Adds a painting on top of everything else, on a layer that can be redrawn alone.
    void addOverlay(std::function<void(QPainter&)> painting);
    void updateOverlay();
    /// Sets an extra painting that is drawn above the field and below the samples.
    void addMarks(std::function<void(QPainter&)> painting) { moreMarks_ = std::move(painting); }

    /// Returns the drawn sample nearest to `pixel`, however far away it is.
    std::optional<std::size_t> nearestSample(QPointF pixel) const;
    /// Returns the sample whose marker or thumbnail is at `pixel`, if any.
    std::optional<std::size_t> sampleAt(QPointF pixel) const;

    /// On a map of many classes, these follow the view.
    const MapColours& colours() const { return colours_; }
    const ThumbnailPlaces& thumbnails() const { return thumbnails_; }

signals:
    void levelChanged();

private:
    struct Drawn {
        std::shared_ptr<const StudyMap> map;
        std::shared_ptr<const Field> field;
    };

    void adopt(std::shared_ptr<const StudyMap> map);
    void followView();
    void requestField();
    void receive(const std::shared_ptr<const StudyMap>& map, const std::shared_ptr<const Field>& field);
    void paintMap(QPainter& painter);
    void paintPicturesAndNames(QPainter& painter);
    std::size_t countInView(std::size_t most) const;
    void paintSelection(QPainter& painter) const;

    FieldFeed feed_;
    std::shared_ptr<const StudyMap> map_;
    bool isLive_ = false;
    Drawn newest_;
    /// A finer field from an earlier view. It is drawn over the newest, so that panning does not blur what was sharp.
    std::shared_ptr<const Field> sharper_;
    bool hasContours_ = true;
    SampleMarks marks_;
    std::function<void(QPainter&)> moreMarks_;
    Pictures* pictures_ = nullptr;
    ThumbnailPlaces thumbnails_;
    MapColours colours_{0};
    std::vector<RegionName> names_;
    std::optional<std::size_t> current_;
    Rows selected_;
};

}  // namespace beliefscope::ui
