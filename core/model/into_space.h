#pragma once

#include "core/model/scene.h"

namespace sway {

/// Stands a plane structure up in space, where its y becomes z, and puts copies beside it along y, so that
/// there are `planes` in all. Each has the supports, masses and loads of the first. Cross members and braces
/// join them so that the whole stands if the plane one did. Throws InputError for what it cannot carry over.
Scene inSpace(const Scene& scene, int planes, double spacing);

}  // namespace sway
