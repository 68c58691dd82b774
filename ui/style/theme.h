#pragma once

#include <QColor>

namespace beliefscope::ui {

enum class ThemeMode { Light, Dark, System };

struct Theme {
    bool isDark = false;
    QColor window;
    QColor panel;
    QColor field;
    QColor track;  ///< the background of bars and missing pictures
    QColor border;
    QColor grip;
    QColor text;
    QColor muted;
    QColor accent;
    QColor accentFill;  ///< a background for white text
    QColor selected;
    QColor caution;
    QColor alarm;
    QColor alarmFill;
    QColor unknown;   ///< the colour of ∅
    QColor anything;  ///< the colour of Ω

    /// Returns a class's colour, from a palette that is safe for the common kinds of colour blindness. class_colours.h
    /// says what happens with more than twelve classes.
    QColor classColour(int classIndex) const;
    /// Returns `colour` blended over the panel's colour, with the opacity `strength`.
    QColor tint(const QColor& colour, double strength) const;
};

const Theme& theme();

/// Sets the application's font, palette and style sheet. Every widget then gets a StyleChange event.
void applyTheme(ThemeMode mode);

/// Enlarges all text for a projector, and applies the theme again.
void setLargeType(bool isLarge);
/// Scales a length that should grow with the text size, such as a row's height.
int scaled(int pixels);

}  // namespace beliefscope::ui
