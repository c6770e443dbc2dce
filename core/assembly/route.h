#pragma once

#include <functional>

#include "core/assembly/assembly.h"

namespace sway {

/// One axle of a moving load, where it is at one instant.
struct Axle : ForceOnMember {
    bool isReversed = false;  ///< It travels from its member's end toward the start.
    int rank = 0;             ///< The first axle of its load has 0.
    int load = 0;             ///< Its load's place among the scene's.
};

/// The nodal loads of one force anywhere on a path. They do the same work as the force: by the lever rule on
/// a bar, and by the shape functions on a segment of a beam. So they are cubics in the distance on each such
/// piece, and to find them costs nothing that grows with the model.
class Route {
public:
    /// Throws InputError if the path is broken.
    Route(const Assembly& assembly, const NodeList& path, const Vec3& force);

    [[nodiscard]] double length() const { return ends_.back(); }
    /// The distances at which the pieces meet, from 0 to length().
    [[nodiscard]] const std::vector<double>& ends() const { return ends_; }
    /// The nodal rows that the force can reach, in the order of the path.
    [[nodiscard]] const std::vector<Index>& rows() const { return rows_; }

    /// Calls visit(place in rows(), load) for the force at a distance from 0 to length().
    void forEachLoad(double distance, const auto& visit) const {
        const auto [piece, part] = placeOf(distance);
        for (const auto& [place, cubic] : piece->loads) {
            visit(place, cubic[0] + part * (cubic[1] + part * (cubic[2] + part * cubic[3])));
        }
    }
    /// Adds those loads to a nodal vector.
    void addLoads(Vector& nodal, double distance) const {
        forEachLoad(distance, [&](Index place, double load) { nodal[rows_[place]] += load; });
    }
    [[nodiscard]] Axle axleAt(double distance) const;

private:
    struct Piece {
        int member = 0;
        std::array<double, 2> positions{};  ///< The path enters and leaves it here on the member.
        /// Places in rows(), each with the coefficients of its load in the part of the piece that lies
        /// behind.
        std::vector<std::pair<Index, Eigen::Vector4d>> loads;
    };

    [[nodiscard]] std::pair<const Piece*, double> placeOf(double distance) const;

    Vec3 force_;
    std::vector<double> ends_{0};
    std::vector<Piece> pieces_;
    std::vector<Index> rows_;
};

}  // namespace sway
