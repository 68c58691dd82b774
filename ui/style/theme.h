#pragma once

#include <QColor>

namespace beliefscope::ui {

enum class ThemeMode { System, Light, Dark };

struct Theme {
    bool isDark = false;
    QColor window;
    QColor panel;
    QColor field;
    QColor track;  ///< behind bars and missing pictures
    QColor border;
    QColor grip;
    QColor text;
    QColor muted;
    QColor accent;
    QColor accentFill;  ///< under white text
    QColor selected;
    QColor caution;
    QColor alarm;
    QColor alarmFill;
    QColor unknown;   ///< ∅
    QColor anything;  ///< Ω

    /// Safe for the common kinds of colour blindness. It repeats after twelve; markers and names tell those apart.
    QColor classColour(int classIndex) const;
    /// `colour` laid thinly over the panel.
    QColor tint(const QColor& colour, double strength) const;
};

const Theme& theme();

/// Sets the application's font, palette and style sheet. Every widget then gets a StyleChange event.
void applyTheme(ThemeMode mode);

/// Enlarges all type, for a projector, and applies the theme again.
void setLargeType(bool isLarge);
/// A length that goes with the type, such as a row's height.
int scaled(int pixels);

}  // namespace beliefscope::ui
