#pragma once

#include "ui/lessons/lesson_player.h"

class QWidget;

namespace sway {

/// The lesson's text and its steps; hidden while the scene has no lesson.
QWidget* makeLessonPanel(LessonPlayer& player);

}  // namespace sway
