#include "ui/style/theme.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFont>
#include <QFontDatabase>
#include <QIcon>
#include <QPalette>
#include <QStyleFactory>
#include <array>
#include <span>

#include "core/base/folders.h"
#include "ui/style/class_colours.h"
#include "ui/style/gnome.h"

// Resources in a static library are linked only where they are named, and this must be outside any namespace.
static void loadResources() {
    Q_INIT_RESOURCE(resources);
}

namespace beliefscope::ui {
namespace {

Theme lightTheme() {
    return {.isDark = false,
            .window = 0xf3f5f8,
            .panel = 0xffffff,
            .field = 0xffffff,
            .track = 0xebeef3,
            .border = 0xd9dee6,
            .grip = 0xb9c1cd,
            .text = 0x1b2330,
            .muted = 0x5d6879,
            .accent = 0x2563c9,
            .accentFill = 0x2563c9,
            .selected = 0xe4edfc,
            .caution = 0x965a00,
            .alarm = 0xc02b2b,
            .alarmFill = 0xfdeceb,
            .unknown = 0x394252,
            .anything = 0xa9b1be};
}

Theme darkTheme() {
    return {.isDark = true,
            .window = 0x13161c,
            .panel = 0x1b1f27,
            .field = 0x232833,
            .track = 0x2a303c,
            .border = 0x323947,
            .grip = 0x4a5365,
            .text = 0xe6eaf1,
            .muted = 0x9aa5b6,
            .accent = 0x6ea6ff,
            .accentFill = 0x2f6fd6,
            .selected = 0x233551,
            .caution = 0xf0b75a,
            .alarm = 0xff8a80,
            .alarmFill = 0x3b2124,
            .unknown = 0xdfe4ec,
            .anything = 0x6c7688};
}

Theme& currentTheme() {
    static Theme current = lightTheme();
    return current;
}

double& typeScale() {
    static double scale = 1;
    return scale;
}

QString withScaledType(const QString& sheet) {
    QStringList parts = sheet.split("font-size: ");
    for (QString& part : std::span(parts).subspan(1)) {
        const qsizetype unit = part.indexOf("px");
        part.replace(0, unit, QString::number(scaled(part.left(unit).toInt())));
    }
    return parts.join("font-size: ");
}

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.panel, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.grip);
    }
    palette.setColor(QPalette::Base, colours.field);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.panel);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accentFill);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/window.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    // A name comes before any that it starts with.
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", colours.window},       {"@panel", colours.panel},       {"@field", colours.field},
        {"@track", colours.track},         {"@border", colours.border},     {"@grip", colours.grip},
        {"@text", colours.text},           {"@muted", colours.muted},       {"@accentFill", colours.accentFill},
        {"@accent", colours.accent},       {"@selected", colours.selected}, {"@caution", colours.caution},
        {"@alarmFill", colours.alarmFill}, {"@alarm", colours.alarm}};
    for (const auto& [name, colour] : names) sheet.replace(name, colour.name());
    return withScaledType(sheet);
}

/// Returns whether the desktop is dark, which can be told only before its palette is replaced.
bool setUpApplication() {
    const bool isDesktopDark = QApplication::palette().color(QPalette::Window).lightness() < 128 || gnomePrefersDark();
    loadResources();
    QApplication::setStyle(QStyleFactory::create("Fusion"));
    QApplication::setWindowIcon(QIcon(":/icons/beliefscope.svg"));
    // The wheel brings its fonts along.
    for (const QFileInfo& file : QDir((shareFolder() / "fonts").c_str()).entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family(), "DejaVu Sans"});
    QApplication::setFont(font);
    return isDesktopDark;
}

}  // namespace

QColor Theme::classColour(int classIndex) const {
    // Okabe and Ito's colours, then some of Paul Tol's; lightened where they would sink into a dark panel.
    // The second dozen serves only to keep many classes apart, which also have their names beside them.
    static constexpr std::array<QRgb, kAllColours> kLight{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00,
                                                          0x4b3aa8, 0x999933, 0x882255, 0x44aa99, 0xaa4499, 0x8a6a4a,
                                                          0xe0283c, 0x6cbf2a, 0x16305e, 0xd8c800, 0x8f5cf0, 0x00c4d4,
                                                          0x1f5e24, 0xff8f78, 0x6b2a00, 0xf03cc8, 0x5f7f9f, 0x3050ff};
    static constexpr std::array<QRgb, kAllColours> kDark{0x3d95e0, 0xf5b223, 0x1cbd8f, 0xe08fbd, 0x9ad8fa, 0xf2752a,
                                                         0x9a8cf5, 0xd6d455, 0xd14a7e, 0x7fd6c6, 0xc96fd6, 0xbb9a78,
                                                         0xff5060, 0x8fe040, 0xd0d8ff, 0xfff59a, 0x7a4cff, 0x00e0f0,
                                                         0x3f9a48, 0xffb4a2, 0xb0602a, 0xff4cd8, 0x7f9fbf, 0x5070ff};
    return (isDark ? kDark : kLight)[colourNumberOf(classIndex)];
}

QColor Theme::tint(const QColor& colour, double strength) const {
    const auto mix = [&](int under, int over) { return qRound(under + strength * (over - under)); };
    return {mix(panel.red(), colour.red()), mix(panel.green(), colour.green()), mix(panel.blue(), colour.blue())};
}

const Theme& theme() {
    return currentTheme();
}

void applyTheme(ThemeMode mode) {
    static const bool isDesktopDark = setUpApplication();
    const bool isDark = mode == ThemeMode::System ? isDesktopDark : mode == ThemeMode::Dark;
    currentTheme() = isDark ? darkTheme() : lightTheme();
    QFont font = QApplication::font();
    font.setPixelSize(scaled(13));
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

void setLargeType(bool isLarge) {
    typeScale() = isLarge ? 1.3 : 1;
    applyTheme(theme().isDark ? ThemeMode::Dark : ThemeMode::Light);
}

int scaled(int pixels) {
    return qRound(pixels * typeScale());
}

}  // namespace beliefscope::ui
