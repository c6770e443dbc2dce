#pragma once

#include <QImage>
#include <QNetworkAccessManager>
#include <QProcess>

#include "core/io/json_text.h"

namespace sway::test {
/// A headless Firefox, driven by WebDriver. A command that fails throws.
class Browser {
public:
    Browser();
    ~Browser();

    /// Opens an exported page, and waits until it plays.
    void open(const std::string& path);
    /// Runs the body of a function in the page, and returns its result.
    Json run(const std::string& script);

    // An element is given by its id. These are real events, as a user's would be.
    void click(const std::string& id);
    void chooseOption(const std::string& id, int index);
    /// Presses an arrow key on a slider so often: to the right, or to the left if `count` is negative.
    void pressArrow(const std::string& id, int count);
    /// `kind` is "mouse" or "touch". It stays down until lift().
    void drag(const std::string& kind, const QPoint& from, const QPoint& to);
    void lift();
    void resize(const QSize& size);

    /// It is empty for an element that is hidden.
    std::string textOf(const std::string& id);
    /// After the page's next frame.
    QImage screenshot();

private:
    Json send(const QByteArray& verb, const std::string& command, const Json& body = Json::object());
    std::string elementAt(const std::string& selector);
    void awaitFrames();

    QProcess driver_;
    QNetworkAccessManager network_;
    std::string address_;
};
}  // namespace sway::test
