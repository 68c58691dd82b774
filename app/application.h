#pragma once

#include <QApplication>
#include <QLoggingCategory>
#include <array>
#include <clocale>

namespace beliefscope::app {

/// Creates the QApplication, without passing it our flags.
inline std::unique_ptr<QApplication> startQt() {
    static int count = 1;
    static std::string name = "beliefscope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, arguments.data());
    QApplication::setOrganizationName("beliefscope");
    QApplication::setApplicationVersion(BELIEFSCOPE_VERSION);
    std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's locale, in which C libraries may misread "0.5"
    return application;
}

inline std::unique_ptr<QApplication> startQtWithoutDisplay() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_SCALE_FACTOR", "2");  // so that the window's content is drawn at twice the resolution
    QLoggingCategory::setFilterRules(
        "default.warning=false");  // the offscreen platform warns of every desktop feature that it lacks
    return startQt();
}

}  // namespace beliefscope::app
