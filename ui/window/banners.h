#pragma once

#include <QWidget>
#include <functional>
#include <map>
#include <vector>

namespace sway {

/// Messages at the top of the view. They never block the animation. There is at most one for each key, and a
/// mere note goes by itself.
class Banners : public QWidget {
public:
    enum class Tone : std::uint8_t { Note, Caution, Error };

    struct Action {
        QString text;
        std::function<void()> run;
    };

    Banners();

    /// Has no effect if that key has this text already, even if the user has closed it.
    void post(const QString& key, Tone tone, const QString& text, const std::vector<Action>& actions = {});
    void withdraw(const QString& key);

private:
    struct Banner {
        QString text;
        QWidget* widget = nullptr;
    };

    std::map<QString, Banner> banners_;
};

}  // namespace sway
