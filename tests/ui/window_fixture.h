#pragma once

#include <QPoint>
#include <functional>
#include <memory>

#include "tests/support/scenes.h"
#include "ui/window/main_window.h"

namespace sway::test {

constexpr int patience = 60'000;  // ms

/// The real window. Mouse and key events enter through its native window, as a user's would.
class Window : public ::testing::Test {
protected:
    Window();
    ~Window() override;

    /// Replaces the window by a new one.
    void reopen();

    /// Opens `scene` and waits until it plays, or until it is clear that it cannot.
    void start(const Scene& scene);
    /// Waits until the picture belongs to the scene as it now is.
    void settle();
    /// Waits for a render that the viewport has put off. It asks for none, so a missing one still shows.
    void awaitRender() const;
    [[nodiscard]] static bool eventually(const std::function<bool()>& condition);

    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        auto* found = window->findChild<Widget*>(name);
        if (found == nullptr) {
            throw std::logic_error("the window has no " + name.toStdString());
        }
        return *found;
    }

    void click(const QString& name);
    void click(QWidget& widget, const QPoint& at, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QWidget& widget, const QPoint& at);
    void drag(QWidget& widget, const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers = {});
    /// Drags the slider's handle to `part` of its length.
    void slide(const QString& name, double part);
    void type(const QString& name, const QString& text);
    void choose(const QString& name, const QString& item);
    /// Types the name into the open file dialog and accepts it.
    void answerFileDialog(const std::string& file);

    [[nodiscard]] QPoint positionOf(int node) const;
    /// Where the card of the selection is, in the viewport's pixels. It may lie outside the viewport.
    [[nodiscard]] QRect cardInView();
    /// The text of a banner; empty unless it shows or waits behind another.
    [[nodiscard]] std::string banner(const QString& key) const;
    [[nodiscard]] QImage picture() const;
    [[nodiscard]] Session& session() const { return window->session(); }
    [[nodiscard]] const Scene& scene() const { return session().scene(); }
    [[nodiscard]] const CoupledModel& model() const { return *session().analyses().setup()->dynamics.model; }

    std::unique_ptr<MainWindow> window;
    PlaybackFrame shown;
    int frames = 0;
};

}  // namespace sway::test
