#pragma once

#include "ui/picture/highlights.h"
#include "ui/picture/linkage_layout.h"

namespace sway {

/// A point mass as a ball and a rigid body as the box that has its inertia, with the joints between them.
Layer linkageLayer(const PictureContext& context, const Scene& scene, const LinkageLayout& layout,
                   const LinkageSelection& selection);

/// The radius of the ball around a body as it is drawn, in picture space.
double drawnRadius(const PictureSpace& space, const Scene& scene, const LinkageLayout& layout, int body);

/// The vectors from the centre of a rigid body's box to three of its faces, in picture space.
std::array<Vec3, 3> halvesOfBox(const PictureSpace& space, const Body& body,
                                const LinkageLayout::DrawnBody& placed);

}  // namespace sway
