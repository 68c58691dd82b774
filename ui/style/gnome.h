#pragma once

#include <QProcess>

namespace beliefscope::ui {

/// Qt 6.4 does not read this setting, and keeps a light palette.
inline bool gnomePrefersDark() {
    if (!qEnvironmentVariable("XDG_CURRENT_DESKTOP").contains("GNOME")) return false;
    QProcess settings;
    settings.start("gsettings", {"get", "org.gnome.desktop.interface", "color-scheme"});
    return settings.waitForFinished(1000) && settings.readAllStandardOutput().contains("prefer-dark");
}

}  // namespace beliefscope::ui
