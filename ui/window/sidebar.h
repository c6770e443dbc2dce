#pragma once

#include <QScrollArea>
#include <map>

#include "ui/lessons/lesson_player.h"

class QAction;

namespace sway {

/// The lesson, and the panels under their headings. Panels are named as in controlNames().
class Sidebar : public QScrollArea {
public:
    Sidebar(Session& session, LessonPlayer& player, QAction* boxSelect);

    /// Unfolds a panel and scrolls to it. Returns its section.
    QWidget* reveal(const std::string& name);
    /// A presentation has only the panels that the lesson names, and its text elsewhere.
    void setPresenting(bool presenting);
    /// Those that the user has left unfolded.
    [[nodiscard]] QStringList unfolded() const;
    void setUnfolded(const QStringList& names);

private:
    void arrange();

    LessonPlayer* player_;
    QWidget* lesson_;
    std::map<std::string, QWidget*> sections_;
    std::optional<QStringList> usersOwn_;  ///< The user had these unfolded before a lesson chose.
    bool presenting_ = false;
    bool bodiesAlone_ = false;
};

}  // namespace sway
