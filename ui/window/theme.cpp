#include "ui/window/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QIcon>
#include <QPalette>
#include <QRegularExpression>
#include <map>

// Qt's macro must stand outside any namespace.
static void loadResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(resources);
}

namespace sway {
namespace {

QColor inTheme(Theme theme, QRgb dark) {
    static const std::map<QRgb, QRgb> light{
        {0x11161f, 0xffffff}, {0x1b2230, 0xf1f3f7}, {0x212a3b, 0xeceef3}, {0x232c3e, 0xe2e6ee},
        {0x2b3448, 0xdfe4ec}, {0x36425c, 0xcfd7e4}, {0x3a4660, 0xb3bccd}, {0x46536e, 0x9aa5ba},
        {0x56658a, 0x77839c}, {0x6b7690, 0x8f98ab}, {0x8592ab, 0x5c677d}, {0xaab6cc, 0x444f66},
        {0xe6eaf2, 0x10151f}, {0xe6eaf3, 0x2a5d9c}, {0x2f6cb3, 0xa9cdf7}, {0x8fd3ff, 0x1666b0},
        {0xff9a8f, 0xb3261e}, {0x203552, 0xdcebfc}, {0x40361c, 0xfdf0cd}, {0x4d2228, 0xfddedb}};
    return theme == Theme::Light && light.contains(dark) ? light.at(dark) : dark;
}

QString styleSheet(Theme theme, int typeSize) {
    QFile file(":/theme.qss");
    const QString dark = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : "";
    QString sheet = dark;
    for (const QRegularExpressionMatch& colour : QRegularExpression("#([0-9a-f]{6})\\b").globalMatch(dark)) {
        sheet.replace(colour.capturedStart(), 7,
                      inTheme(theme, colour.captured(1).toUInt(nullptr, 16)).name());
    }
    for (const auto& [name, step] :
         {std::pair{"@small", -1}, {"@reading", 1}, {"@caption", 3}, {"@large", 5}}) {
        sheet.replace(name, QString("%1px").arg(typeSize + step));
    }
    return sheet;
}

}  // namespace

void applyTheme(Theme theme, bool largeType) {
    const int typeSize = largeType ? 18 : 13;
    loadResources();
    QApplication::setOrganizationName("Swaylab");
    QApplication::setApplicationName("Swaylab");
    qApp->setStyleSheet("");  // under a sheet, widgets would keep the old palette and font
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(QIcon(":/icons/swaylab.svg"));

    QPalette palette(inTheme(theme, 0x2b3448), inTheme(theme, 0x1b2230));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, inTheme(theme, 0xe6eaf2));
        palette.setColor(QPalette::Disabled, role, inTheme(theme, 0x6b7690));
    }
    for (const auto& [role, dark] : {std::pair{QPalette::Base, 0x11161f},
                                     {QPalette::Mid, 0x46536e},
                                     {QPalette::PlaceholderText, 0x8592ab},
                                     {QPalette::Highlight, 0x3b82d6},
                                     {QPalette::Accent, 0x3b82d6},
                                     {QPalette::HighlightedText, 0xffffff},
                                     {QPalette::Link, 0x8fd3ff}}) {
        palette.setColor(role, inTheme(theme, dark));
    }
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setFamilies({"Ubuntu", font.families().value(font.families().size() - 1)});
    font.setPixelSize(typeSize);
    QApplication::setFont(font);
    qApp->setStyleSheet(styleSheet(theme, typeSize));
}

}  // namespace sway
