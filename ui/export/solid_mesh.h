#pragma once

#include "ui/export/wireframe.h"
#include "ui/picture/palette.h"

namespace sway {

/// A wireframe as triangles, in picture space. Each segment is a tube. In a lattice the bars are square, and
/// share the six corners of an octahedron at each point, which takes a fraction of the vertices.
class SolidMesh {
public:
    /// The wireframe must outlive it.
    SolidMesh(const Wireframe& wireframe, const Palette& palette);

    struct Corner {
        Vec3 at;
        int row = 0;                   ///< It moves as this triple of motionOf().
        int point = 0;                 ///< It lies by this point of the wireframe.
        int segment = -1;              ///< It belongs to this segment alone, unless that is negative.
        std::optional<Colour> colour;  ///< It is unset on a member.
    };

    [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }
    [[nodiscard]] const std::vector<std::uint32_t>& triangles() const { return triangles_; }

    /// How the corners move, when the points are drawn so far from their places. A tube turns with its
    /// segment.
    [[nodiscard]] Vector motionOf(const Vector& moved) const;

private:
    void addLattice();
    void addTubes(const Palette& palette);
    /// Adds the triangles of a layer, which ride on a point.
    void addRiding(const Layer& layer, int point);
    void addQuadrilateral(const std::array<int, 4>& corners);

    const Wireframe* wireframe_;
    std::vector<Corner> corners_;
    std::vector<std::uint32_t> triangles_;
    int tubeCorners_ =
        0;  ///< So many of the first corners have rows of their own, after those of the points.
};

}  // namespace sway
