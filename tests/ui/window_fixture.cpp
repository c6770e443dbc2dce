#include "tests/ui/window_fixture.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>
#include <QStandardPaths>
#include <QStyle>
#include <QTest>

#include "ui/window/banners.h"
#include "ui/window/viewport.h"

namespace sway::test {

Window::Window() {
    reopen();
}

void Window::reopen() {
    window.reset();
    window = std::make_unique<MainWindow>(requireWindowGraphics(), SWAYLAB_PROGRAM);
    QObject::connect(&session().playback(), &Playback::frameReady, window.get(),
                     [this](const PlaybackFrame& output) {
                         shown = output;
                         ++frames;
                     });
    window->show();
}

Window::~Window() {
    window.reset();
    QSettings().clear();
    // The next test in this process would otherwise be offered what a simulated crash has left.
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
        .removeRecursively();
}

bool Window::eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, patience);
}

void Window::start(const Scene& scene) {
    session().document().replace(scene, {});
    ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get(), patience));
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), patience));
    settle();
}

void Window::settle() {
    ASSERT_TRUE(eventually([&] {
        return !session().isBusy() &&
               (session().playback().problem() ||
                (shown.setup == session().analyses().setup() && session().playback().showsLastCommand()));
    }));
    awaitRender();
}

void Window::awaitRender() const {
    QTest::qWait(60);  // for the layout, which may ask for a render
    // While it moves, one is nearly always pending. The first to be drawn may have begun before this call.
    int drawn = 0;
    const QObject listener;
    QObject::connect(&session().playback(), &Playback::frameDrawn, &listener, [&] { ++drawn; });
    EXPECT_TRUE(eventually([&] { return drawn >= 2 || !window->viewport().isRenderPending(); }));
}

void Window::click(const QString& name) {
    QWidget& widget = find(name);
    QTest::qWait(20);  // it may not have been laid out yet
    click(widget, widget.rect().center());
}

void Window::click(QWidget& widget, const QPoint& at, Qt::KeyboardModifiers modifiers) {
    QTest::qWait(20);
    if (auto& sidebar = find<QScrollArea>("sidebar"); sidebar.isAncestorOf(&widget)) {
        sidebar.ensureWidgetVisible(&widget);
    }
    EXPECT_TRUE(widget.isVisible() && widget.isEnabled()) << widget.objectName().toStdString();
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, modifiers,
                      widget.mapTo(widget.window(), at));
}

void Window::doubleClick(QWidget& widget, const QPoint& at) {
    QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, widget.mapTo(window.get(), at));
}

void Window::drag(QWidget& widget, const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers) {
    constexpr int moves = 8;
    QWindow* handle = window->windowHandle();
    QTest::mousePress(handle, Qt::LeftButton, modifiers, widget.mapTo(window.get(), from));
    for (int move = 1; move <= moves; ++move) {
        QTest::mouseMove(handle, widget.mapTo(window.get(), from + (to - from) * move / moves));
        QTest::qWait(5);
    }
    QTest::mouseRelease(handle, Qt::LeftButton, modifiers, widget.mapTo(window.get(), to));
}

void Window::slide(const QString& name, double part) {
    auto& slider = find<QSlider>(name);
    constexpr int handle = 14;
    const int travel = slider.width() - handle;
    const int from =
        QStyle::sliderPositionFromValue(slider.minimum(), slider.maximum(), slider.value(), travel);
    drag(slider, {from + handle / 2, slider.height() / 2},
         {static_cast<int>(part * travel) + handle / 2, slider.height() / 2});
}

void Window::type(const QString& name, const QString& text) {
    click(name);
    auto& field = find<QLineEdit>(name);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void Window::choose(const QString& name, const QString& item) {
    click(name);
    auto& choice = find<QComboBox>(name);
    const int row = choice.findText(item, Qt::MatchStartsWith);
    ASSERT_GE(row, 0) << item.toStdString();
    ASSERT_TRUE(eventually([&] { return choice.view()->isVisible(); }));
    choice.view()->setCurrentIndex(choice.model()->index(row, 0));
    QTest::keyClick(choice.view(), Qt::Key_Return);
    choice.hidePopup();
}

void Window::answerFileDialog(const std::string& file) {
    for (QFileDialog* dialog : window->findChildren<QFileDialog*>()) {
        if (dialog->isVisible()) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(file));
            static_cast<QDialog*>(dialog)->accept();
        }
    }
    window->activateWindow();
    settle();
}

QPoint Window::positionOf(int node) const {
    return valueOf(window->viewport().picker().nodePositions()[node]).toPoint();
}

QRect Window::cardInView() {
    const QWidget& card = find("inspector");
    return {window->viewport().mapFromGlobal(card.mapToGlobal(QPoint())), card.size()};
}

std::string Window::banner(const QString& key) const {
    return dynamic_cast<Banners&>(*window->findChild<QWidget*>("banners")).textOf(key).toStdString();
}

QImage Window::picture() const {
    awaitRender();
    return window->viewport().grabFramebuffer();
}

}  // namespace sway::test
