#pragma once

#include <QMainWindow>

#include "ui/live/session.h"
#include "ui/window/graphics.h"

namespace sway {

class Viewport;

/// Puts the parts together; it has no logic of its own.
class MainWindow : public QMainWindow {
public:
    /// `program` is the swaylab executable, which exports run in.
    MainWindow(const GraphicsDriver& driver, const QString& program);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Viewport& viewport() { return *viewport_; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeStage();
    QWidget* makeSidebar();
    QWidget* makeBottomBar(QWidget* exportActivity);
    void addMenus();
    void showCheck();
    void updateTitle();

    Session session_;
    Viewport* viewport_;
    QAction* showPlots_;
};

}  // namespace sway
