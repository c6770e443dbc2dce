#pragma once

#include <QAbstractButton>
#include <QTimer>
#include <QWidget>
#include <functional>
#include <map>
#include <vector>

namespace sway {

/// Messages at the top of the view, one at a time. They never block the animation. There is at most one for
/// each key. The gravest and newest is shown, and the others wait behind it.
class Banners : public QWidget {
public:
    /// A reply answers what the user has just done, and so comes before all. It goes by itself, as does a
    /// note.
    enum class Tone : std::uint8_t { Note, Caution, Error, Reply };
    struct Action {
        QString text;
        std::function<void()> run;
    };

    Banners();

    /// Has no effect if that key has this text already, even if the user has closed it.
    void post(const QString& key, Tone tone, const QString& text, const std::vector<Action>& actions = {});
    void withdraw(const QString& key);
    /// The text of a message that is shown or waits, or else nothing.
    [[nodiscard]] QString textOf(const QString& key) const;

private:
    struct Banner {
        QString text;
        QWidget* widget = nullptr;
        QAbstractButton* close = nullptr;
        std::pair<Tone, int> rank;
        bool isOpen = true;
    };

    void close(const QString& key);
    void showForemost();

    int posted_ = 0;
    QTimer expiry_;
    QString shown_;  ///< Its key.
    std::map<QString, Banner> banners_;
};

}  // namespace sway
