#pragma once

#include <QString>

#include "ui/session/drawing_mode.h"

namespace sway {

/// Reads a place that was typed while drawing: coordinates "4, 3", an offset "@4, 3" from the anchor, a
/// length "5" from it toward the mouse, or a length and an angle "5<30". In space, two numbers and an angle
/// lie in the work plane. Throws InputError, which says what can be typed.
Vec3 typedPlace(const QString& text, const DrawingMode& drawing, int dimension);

}  // namespace sway
