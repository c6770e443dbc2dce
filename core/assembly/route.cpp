#include "core/assembly/route.h"

#include <map>

#include "core/model/paths.h"

namespace sway {
namespace {

/// For each nodal row, the cubic through the loads of the force at four places on a piece of a member.
std::map<Index, Eigen::Vector4d> loadCubics(const auto& piece, const DofLayout& layout, const Vec3& force,
                                            bool isReversed) {
    const Eigen::Matrix4d fromThirds{
        {1, 0, 0, 0}, {-5.5, 9, -4.5, 1}, {9, -22.5, 18, -4.5}, {-4.5, 13.5, -13.5, 4.5}};
    std::map<Index, Eigen::Vector4d> cubics;
    for (int third = 0; third <= 3; ++third) {
        for (const auto& [row, load] :
             piece.nodalLoads(layout, (isReversed ? 3 - third : third) / 3.0, force)) {
            if (std::abs(load) > 1e-13 * norm(force)) {
                cubics.try_emplace(row, Eigen::Vector4d::Zero()).first->second +=
                    load * fromThirds.col(third);
            }
        }
    }
    return cubics;
}

}  // namespace

Route::Route(const Assembly& assembly, const NodeList& path, const Vec3& force) : force_(force) {
    const Truss& truss = assembly.truss();
    if (const auto fault = faultOfPath(truss, path)) {
        throw InputError("a moving load cannot travel, since " + *fault);
    }
    std::map<Index, Index> places;
    const std::vector<int> members = membersAlong(truss, path);
    for (std::size_t step = 0; step < members.size(); ++step) {
        const int member = members[step];
        const bool isReversed = truss.bars()[member][0] != path[step];
        std::vector<std::map<Index, Eigen::Vector4d>> cubics;
        assembly.elements.visitOne(member, [&](const auto& element) {
            element.forEachPiece([&](const auto& piece) {
                cubics.push_back(loadCubics(piece, assembly.layout(), force, isReversed));
            });
        });
        const int count = truss.hasLength(member) ? static_cast<int>(cubics.size()) : 0;
        const auto positionAfter = [&](int passed) {
            return (isReversed ? count - passed : passed) / (1.0 * count);
        };
        const double start = length();
        for (int passed = 0; passed < count; ++passed) {
            Piece& piece =
                pieces_.emplace_back(Piece{member, {positionAfter(passed), positionAfter(passed + 1)}});
            for (const auto& [row, cubic] : cubics[isReversed ? count - 1 - passed : passed]) {
                const auto [place, isNew] = places.try_emplace(row, std::ssize(rows_));
                if (isNew) {
                    rows_.push_back(row);
                }
                piece.loads.emplace_back(place->second, cubic);
            }
            ends_.push_back(start + (passed + 1.0) / count * norm(truss.span(member)));
        }
    }
}

std::pair<const Route::Piece*, double> Route::placeOf(double distance) const {
    const auto end = std::upper_bound(ends_.begin() + 1, ends_.end() - 1, distance);
    const double part = (distance - end[-1]) / (*end - end[-1]);
    // A force that is on a node but for rounding is on it, and not in a member beside it.
    const bool isOnNode = std::abs(part - std::round(part)) < 1e-11;
    return {&pieces_[end - ends_.begin() - 1], isOnNode ? std::round(part) : part};
}

Axle Route::axleAt(double distance) const {
    const auto [piece, part] = placeOf(distance);
    const auto [from, to] = piece->positions;
    return {{piece->member, std::lerp(from, to, part), force_}, to < from};
}

}  // namespace sway
