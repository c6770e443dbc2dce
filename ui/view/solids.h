#pragma once

#include "ui/view/linkage_layout.h"
#include "ui/view/palette.h"
#include "ui/view/selection.h"
#include "ui/view/sketch.h"
#include "ui/view/stage.h"

namespace sway {

/// A point mass as a ball and a rigid body as the box that has its inertia, with the joints between them.
void drawLinkage(Sketch& sketch, const Palette& palette, const Stage& stage, const Scene& scene,
                 const LinkageLayout& layout, const LinkageSelection& selection);

/// On the stage: the radius of the ball around a body, as it is drawn.
double drawnRadius(const Stage& stage, const Scene& scene, const LinkageLayout& layout, int body);

}  // namespace sway
