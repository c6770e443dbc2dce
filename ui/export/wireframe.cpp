#include "ui/export/wireframe.h"

#include "core/model/lists.h"
#include "ui/picture/joint_symbols.h"
#include "ui/picture/linkage_symbols.h"
#include "ui/picture/member_curves.h"
#include "ui/picture/member_widths.h"

namespace sway {

Wireframe::Wireframe(const Setup& setup, const PictureSpace& space, bool mayBreak)
    : scene_(setup.scene),
      assembly_(setup.structure->system->assembly),
      space_(space),
      onePixel_(projectionOf(defaultCamera(scene_), space, {1000, 640}).halfHeight / 320),
      supports_(filtered(scene_.truss().usedNodes(),
                         [&](int node) { return setup.structure->system->isHeld(node); })) {
    if (scene_.truss().barCount() <= mostMembersAsCurves) {
        if (assembly_->layout().hasRotations() || assembly_->elements.hasCables()) {
            skeleton_.emplace(assembly_, space_, /*isUnderDiagram=*/true);
        }
        for (const auto& [node, radius] : ballsOf(scene_)) {
            balls_.push_back({node, radius});
        }
    }
    addMembers(mayBreak);
    addLinkage();
    rest_ = drawnPoints({}, {}, nullptr);
}

void Wireframe::addMembers(bool mayBreak) {
    const Truss& truss = scene_.truss();
    const std::vector<int> members = allIndices(truss.barCount());
    if (members.empty()) {
        return;
    }
    double length = 0;
    for (const int member : members) {
        length += norm(space_.vector(truss.span(member)));
    }
    const double usual = std::max(1.0, usualWidth(truss.barCount(), length / truss.barCount() / onePixel_));
    const bool isLattice = truss.barCount() > mostBarsAsTubes;
    const std::vector<double> widths =
        isLattice ? std::vector(members.size(), usual) : widthsOf(members, assembly_->elements, usual);
    opacity_ = isLattice ? latticeOpacity(length, usual, 1) : 1;

    for (const int member : members) {
        const bool isCurved = skeleton_ && (skeleton_->lines()[member].beam != nullptr ||
                                            assembly_->elements.traitsOf(member).isCable);
        const int pieces = isCurved ? skeleton_->lines()[member].intervals : 1;
        const auto pointAt = [&](int end) {
            if (!mayBreak && (end == 0 || end == pieces)) {
                return truss.bars()[member][end == 0 ? 0 : 1];
            }
            stations_.push_back({member, 1.0 * end / pieces});
            return truss.nodeCount() + static_cast<int>(stations_.size()) - 1;
        };
        for (int piece = 0; piece < pieces; ++piece) {
            const int from = piece == 0 || mayBreak ? pointAt(piece) : segments_.back().ends[1];
            if (const int to = pointAt(piece + 1); to != from) {
                segments_.push_back({{from, to}, member, (piece + 0.5) / pieces, widths[member]});
            }
        }
    }
}

// A body has its centre, and a rigid one the eight corners of its box too. A joint has its two ends.
void Wireframe::addLinkage() {
    int point = scene_.truss().nodeCount() + static_cast<int>(stations_.size());
    const LinkageLayout layout = layOut(scene_, {}, 1, space_.modelSize());
    for (int body = 0; body < std::ssize(scene_.bodies); ++body) {
        if (!scene_.bodies[body].inertia) {
            balls_.push_back({point++, drawnRadius(space_, scene_, layout, body) / onePixel_});
            continue;
        }
        for (unsigned corner = 0; corner < 8; ++corner) {
            for (const unsigned axis : {1U, 2U, 4U}) {
                if ((corner & axis) == 0) {
                    const int from = point + 1 + static_cast<int>(corner);
                    segments_.push_back({.ends = {from, from + static_cast<int>(axis)}, .width = 4});
                }
            }
        }
        point += 9;
    }
    for (const Joint& joint : scene_.joints) {
        if (joint.type != Joint::Type::Stop) {
            segments_.push_back({.ends = {point, point + 1}, .width = 2.5});
        }
        point += 2;
    }
}

std::vector<Vec3> Wireframe::linkagePoints(const Snapshot& snapshot, double scale) const {
    const LinkageLayout layout = layOut(scene_, snapshot, scale, space_.modelSize());
    std::vector<Vec3> points;
    for (std::size_t body = 0; body < layout.bodies.size(); ++body) {
        const Vec3 centre = points.emplace_back(space_.point(layout.bodies[body].centre));
        const auto [x, y, z] = halvesOfBox(space_, scene_.bodies[body], layout.bodies[body]);
        for (int corner = 0; corner < 8 && scene_.bodies[body].inertia; ++corner) {
            const auto side = [&](int axis) { return corner / axis % 2 == 0 ? -1 : 1; };
            points.push_back(centre + side(1) * x + side(2) * y + side(4) * z);
        }
    }
    for (const auto& [a, b] : layout.joints) {
        points.insert(points.end(), {space_.point(a), space_.point(b)});
    }
    return points;
}

Vector Wireframe::drawnPoints(const Snapshot& snapshot, const Display& display, Vector* levels) const {
    const Truss& truss = scene_.truss();
    std::vector<Vec3> points = transformed(allIndices(truss.nodeCount()), [&](int node) {
        // A node that nothing uses may lie anywhere.
        return truss.isUsed(node) ? space_.point(truss.nodes()[node]) +
                                        display.scale * space_.vector(snapshot.displacementOf(node))
                                  : Vec3{};
    });
    // The inner nodes of a frame may have changed with its loads.
    const std::optional<Skeleton> other = skeleton_ && snapshot.assembly && snapshot.assembly != assembly_
                                              ? std::make_optional<Skeleton>(snapshot.assembly, space_, true)
                                              : std::nullopt;
    const std::vector<MemberCurve> curves =
        skeleton_ ? curvesOf(other ? *other : *skeleton_, space_, snapshot, display)
                  : std::vector<MemberCurve>{};
    for (const auto& [member, position] : stations_) {
        const auto [from, to] = truss.bars()[member];
        points.push_back(curves.empty() ? points[position == 0 ? from : to]
                                        : pointOn(curves[member], position));
    }

    const bool isOnMembers = levels != nullptr && describe(display.colouring).isOnMembers;
    const std::vector<float> values =
        isOnMembers && curves.empty() ? snapshot.field(display.colouring) : std::vector<float>{};
    if (isOnMembers) {
        levels->setZero(std::ssize(segments_));
    }
    for (Index i = 0; i < std::ssize(segments_) && segments_[i].member >= 0; ++i) {
        const auto& [ends, member, middle, width] = segments_[i];
        bool isGone = isBroken(snapshot.law.breaks, member);
        double level = values.empty() ? 0 : values[member] / display.colourLimit;
        if (!curves.empty()) {
            const auto after = std::ranges::upper_bound(curves[member], middle, {}, &CurvePoint::position);
            isGone = after->isAfterGap;
            level = (after->level + after[-1].level) / 2;
            level = describe(display.colouring).isSigned ? 2 * level - 1 : level;
        }
        if (isGone && ends[1] >= truss.nodeCount()) {
            points[ends[1]] = points[ends[0]];
        }
        if (isOnMembers) {
            (*levels)[i] = level;
        }
    }
    std::ranges::copy(linkagePoints(snapshot, display.scale), std::back_inserter(points));
    return Vector::NullaryExpr(3 * std::ssize(points),
                               [&](Index i) { return points[i / 3][static_cast<int>(i % 3)]; });
}

Wireframe::Instant Wireframe::at(const Snapshot& snapshot, const Display& display) const {
    const Truss& truss = snapshot.assembly->truss();
    const bool isSame = snapshot.assembly == assembly_ ||
                        (truss.nodes() == scene_.truss().nodes() && truss.bars() == scene_.truss().bars());
    if (!isSame || snapshot.linkage.bodies.size() > scene_.bodies.size()) {
        throw InputError(
            formatted("the take changes the members or the bodies by t = {}, and this format holds one "
                      "structure. Start after that with --from, or write a video.",
                      formatNumber(snapshot.time, 3)));
    }
    Instant instant;
    instant.displacements = (drawnPoints(snapshot, display, &instant.levels) - rest_) / display.scale;
    if (!snapshot.ghost.empty()) {
        const Snapshot ghost{.assembly = snapshot.assembly,
                             .layout = snapshot.layout,
                             .displacements = snapshot.ghost,
                             .law = {.isLarge = snapshot.law.isLarge && !snapshot.ghostIsKept}};
        instant.ghost = (drawnPoints(ghost, {.scale = display.scale}, nullptr) - rest_) / display.scale;
    }
    return instant;
}

bool mayBreak(const Setup& setup, const EventLog& events) {
    return setup.structure->system->assembly->elements.canBreak() ||
           std::ranges::any_of(events, [](const auto& event) { return event->kind == Event::Kind::Break; });
}

}  // namespace sway
