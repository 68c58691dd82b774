#pragma once

#include <QPen>

#include "core/methods/catalogue.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {

/// Returns the pen for a series. Dash patterns tell lines apart when their colours are hard to distinguish.
inline QPen seriesPen(int index, double width, bool isDashed) {
    static const std::array<QList<qreal>, 4> dashes{{{5, 2}, {1.5, 1.5}, {6, 2, 1.5, 2}, {10, 2}}};
    // The fifth colour is skipped. It is a second blue, which looks like the first in a thin line.
    QPen pen(theme().classColour(index < 4 ? index : index + 1), width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (isDashed) pen.setDashPattern(dashes[(index + index / 11) % dashes.size()]);
    return pen;
}

inline QPen methodPen(const Method& method, bool isCurrent) {
    return seriesPen(static_cast<int>(&method - methodCatalogue().data()), isCurrent ? 2.6 : 1.5, !isCurrent);
}

/// Returns whether a method is drawn by default beside the chosen one. More curves would hide each other, and PCBS on a
/// deep network would dominate the scale.
inline bool isDrawnByDefault(const Method& method) {
    return method.name == "calibrated" || method.name == "pcmo" || method.name == "msp" || method.name == "energy";
}

}  // namespace beliefscope::ui
