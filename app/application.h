#pragma once

#include <QApplication>
#include <QLoggingCategory>
#include <array>
#include <clocale>

namespace beliefscope::app {

/// A QApplication that is given none of our flags.
inline std::unique_ptr<QApplication> startQt() {
    static int count = 1;
    static std::string name = "beliefscope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, arguments.data());
    QApplication::setOrganizationName("beliefscope");
    QApplication::setApplicationVersion(BELIEFSCOPE_VERSION);
    std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's, and C libraries would then misread "0.5"
    return application;
}

inline std::unique_ptr<QApplication> startQtWithoutDisplay() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_SCALE_FACTOR", "2");  // what is inside the window is drawn at the screen's resolution
    QLoggingCategory::setFilterRules("default.warning=false");  // that platform warns of each thing a desktop would do
    return startQt();
}

}  // namespace beliefscope::app
