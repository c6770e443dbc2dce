#pragma once

#include <QAction>
#include <QWidget>

#include "ui/lessons/lesson_player.h"

namespace sway {

/// Under the view in a presentation: the lesson's text in large type, and the one or two sliders that it
/// needs. Without a lesson it has those of the wind and the basis. It shows while `presenting` is checked.
QWidget* makePresentationCaption(Session& session, LessonPlayer& player, QAction* presenting);

}  // namespace sway
