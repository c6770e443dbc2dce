#pragma once

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <clocale>

#include "ui/window/theme.h"

namespace sway::test {

/// Dressed like the program, but it keeps away from the user's settings and unsaved scenes.
class TestApplication : public QApplication {
public:
    TestApplication(int& argc, char** argv) : QApplication(argc, argv) {
        (void)std::setlocale(LC_NUMERIC, "C");
        qputenv("XDG_DATA_HOME", settings_.path().toUtf8());
#ifndef Q_OS_LINUX
        QStandardPaths::setTestModeEnabled(true);
#endif
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings_.path());
        applyTheme();
    }

private:
    QTemporaryDir settings_;
};

}  // namespace sway::test
