#pragma once

#include <map>

#include "ui/picture/camera.h"
#include "ui/picture/member_curves.h"
#include "ui/picture/palette.h"

namespace sway {

/// The nodes with a point mass, and the radius of each one's ball in pixels of a 640-line picture.
using Balls = std::map<int, double>;

/// What all the parts of one picture are made with.
struct PictureContext {
    const Palette& palette;
    const Truss& truss;
    const PictureSpace& space;
    const Projection& projection;
    double pixel;               ///< Sizes are chosen for a picture of 640 lines, and multiplied by this.
    SharedArray<Vertex> nodes;  ///< where the nodes are drawn
    /// A model that is not too large has one, once it has been assembled.
    const Skeleton* skeleton = nullptr;
    /// There is one for each line of the skeleton, or none while the members are drawn straight.
    std::span<const MemberCurve> curves;
    const Balls& balls;

    [[nodiscard]] bool hasFrame() const;
    /// Whether the curves are so few that each has room for all its symbols.
    [[nodiscard]] bool hasFewMembers() const { return curves.size() <= 30; }
    /// The length in picture space that looks as long as `pixel`.
    [[nodiscard]] double onePixel() const { return 2 * projection.halfHeight * pixel / projection.height; }
    /// The point `distance` nearer to the eye, which is seen at the same place.
    [[nodiscard]] Vec3 lifted(const Vec3& point, double distance) const;
    [[nodiscard]] Vec3 restOf(int node) const { return space.point(truss.nodes()[node]); }
    [[nodiscard]] Vec3 middle() const { return space.point(truss.bounds().centre()); }

    /// Just after an edit, results are still those of another truss. Says whether its node is this one's too.
    [[nodiscard]] bool hasNodeOf(const Truss& other, int node) const {
        return node < truss.nodeCount() && truss.numberOf(node) == other.numberOf(node);
    }

    // These ask the skeleton. Without one, no member is in the way.
    /// How far the node's ball and the solids at it reach along a unit vector.
    [[nodiscard]] double clearanceAt(int node, const Vec3& unit) const;
    [[nodiscard]] bool isTaken(int node, const Vec3& unit, double degrees = 30) const;
    /// Of the two senses of an axis, the one that no member takes: down if it can be, and else outward.
    [[nodiscard]] Vec3 freeSideOf(int node, const Vec3& axis) const;
};

/// Thins out `count` things to about `most`. Golden steps do not fall in with the rows of a structure.
inline bool isAmongFew(std::size_t index, std::size_t count, double most) {
    const double multiple = std::numbers::phi * static_cast<double>(index);
    return (multiple - std::floor(multiple)) * static_cast<double>(count) <= most;
}

/// Collects simple shapes into a layer. Solid ones get their shading as colours, as if lit from the upper
/// left.
class LayerBuilder {
public:
    /// Returns its index.
    int addVertex(const Vec3& at, const Colour& colour, double opacity = 1);
    void addTriangle(int a, int b, int c) { triangles_.insert(triangles_.end(), {a, b, c}); }

    void addDot(const Vec3& at, const Colour& colour) { dots_.push_back(addVertex(at, colour)); }
    void addLine(const Vec3& from, const Vec3& to, const Colour& colour, double fromOpacity = 1,
                 double toOpacity = 1);
    /// It must be convex.
    void addPolygon(const std::vector<Vec3>& corners, const Colour& colour, double opacity = 1);
    /// It is parallel to the plane of x and y, as the overlay is.
    void addDisc(const Vec3& centre, double radius, const Colour& colour);
    void addCone(const Vec3& base, const Vec3& tip, double radius, const Colour& colour);
    void addSphere(const Vec3& centre, double radius, const Colour& colour);
    /// `halves` lead from the centre to three of its faces.
    void addBox(const Vec3& centre, const std::array<Vec3, 3>& halves, const Colour& colour);
    /// A zigzag of the given width.
    void addSpring(const Vec3& from, const Vec3& to, double width, const Colour& colour);
    void addArrow(const Vec3& from, const Vec3& to, double headLength, const Colour& colour);

    /// Hands over what was added. The sizes are in pixels.
    Layer finish(double lineWidth, double dotSize = 1);

private:
    std::vector<Vertex> vertices_;
    std::vector<Rgba> colours_;
    std::vector<int> dots_, lines_, triangles_;
};

}  // namespace sway
