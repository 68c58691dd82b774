#pragma once

#include <QPainter>
#include <functional>

namespace beliefscope::ui {

/// A legend of swatches and their names, laid out in centred lines that wrap.
class Legend {
public:
    using Swatch = std::function<void(QPainter&, const QRectF&)>;

    void add(const QString& name, double swatchWidth, Swatch swatch);
    void addLine(const QString& name, const QPen& pen);
    int heightFor(double width) const;
    void paint(QPainter& painter, const QRectF& area) const;

private:
    struct Entry {
        QString name;
        double swatchWidth;
        Swatch swatch;

        /// It follows the size of the type, which may change after the entry was added.
        double width() const;
    };
    struct Line {
        std::vector<const Entry*> entries;
        double width = 0;
    };
    std::vector<Line> wrap(double width) const;

    std::vector<Entry> entries_;
};

}  // namespace beliefscope::ui
