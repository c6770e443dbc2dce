#pragma once

#include "core/model/scene.h"

namespace sway {

/// Whether rigid joints might stop its mechanisms: it has pin-jointed bars but no beams, and some support.
bool canBeWelded(const Scene& scene);

/// Makes every member but the cables a beam, and changes nothing else.
Scene withRigidJoints(Scene scene);

/// The same for a model that may never have been meant for analysis. It merges coincident nodes, and leaves
/// out what a frame cannot use. Only if there is any of that does it make a new model, as repaired() does,
/// whose last warning says what was done. Throws InputError if some section cannot be a beam's.
Scene welded(const Scene& scene);

}  // namespace sway
