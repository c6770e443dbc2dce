#pragma once

#include <QMainWindow>

#include "ui/lessons/lesson_player.h"
#include "ui/plots/pages.h"
#include "ui/window/graphics.h"

class QBoxLayout;
class QSplitter;

namespace sway {

class FileMenu;
class Recovery;
class Sidebar;
class Viewport;

/// Puts the parts together, and arranges them for work or for a presentation.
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
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeViewArea();
    void addCard(QBoxLayout& onView, QBoxLayout& side);
    QWidget* makeBottomBar();
    QAction* addToggle(QMenu& menu, const QString& name, const QString& text, const QKeySequence& key);
    void addMenus(const GraphicsDriver& driver);
    void removeSelection();
    void showCheck();
    void applyLook();
    void present(bool presenting);
    /// A presentation hides the panels unless they are asked for, and has its plots beside a tall structure.
    void arrangeForPresenting();
    void restoreLayout();
    void saveLayout() const;
    void updateTitle();

    Session session_;
    LessonPlayer player_{session_};
    Viewport* viewport_;
    std::unique_ptr<Recovery> recovery_;
    Sidebar* sidebar_ = nullptr;
    FileMenu* fileMenu_ = nullptr;
    QWidget* viewBar_ = nullptr;
    QSplitter* splitter_ = nullptr;
    Plots plots_;
    QMenu* drawMenu_ = nullptr;
    QAction* showPalette_ = nullptr;
    QAction* showPlots_ = nullptr;
    QAction* light_ = nullptr;
    QAction* fullQuality_ = nullptr;
    QAction* presenting_ = nullptr;
    QAction* showPanels_ = nullptr;
    QByteArray workGeometry_;  ///< It is kept here during a presentation.
    QByteArray workSplit_;     ///< So is this.
};

}  // namespace sway
