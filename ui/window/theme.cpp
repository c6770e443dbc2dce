#include "ui/window/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QIcon>
#include <QPalette>

// Qt's macro must stand outside any namespace.
static void loadResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(resources);
}

namespace sway {

void applyTheme() {
    loadResources();
    QApplication::setApplicationName("Swaylab");
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(QIcon(":/icons/swaylab.svg"));

    QPalette palette(QColor(0x2b3448), QColor(0x1b2230));
    const QColor text(0xe6eaf2);
    const QColor greyed(0x6b7690);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, greyed);
    }
    palette.setColor(QPalette::Base, QColor(0x11161f));
    palette.setColor(QPalette::Mid, QColor(0x46536e));
    palette.setColor(QPalette::PlaceholderText, QColor(0x8592ab));
    palette.setColor(QPalette::Highlight, QColor(0x3b82d6));
    palette.setColor(QPalette::Accent, QColor(0x3b82d6));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x8fd3ff));
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setFamilies({"Ubuntu", font.family()});
    font.setPixelSize(13);
    QApplication::setFont(font);
    if (QFile sheet(":/theme.qss"); sheet.open(QFile::ReadOnly)) {
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
}

}  // namespace sway
