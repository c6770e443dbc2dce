#include "ui/picture/force_arrows.h"

#include <algorithm>
#include <map>

#include "ui/picture/joint_symbols.h"
#include "ui/picture/skeleton.h"
#include "ui/picture/traffic_symbols.h"

namespace sway {
namespace {

using Key = LabelPlacer::Key;
using Subject = LabelPlacer::Subject;

bool isLevelBeam(const PictureSpace& space) {
    return space.isPlane() && space.halfExtent()[2] < 0.05;
}

/// Collects arrows of one colour, and their values. Forces and moments are given in the model's axes.
class ArrowDrawer {
public:
    /// `largest` is the force of an arrow of full length.
    ArrowDrawer(const PictureContext& context, const Scene& scene, const Display& display,
                const Colour& colour, double largest)
        : context_(context),
          scene_(scene),
          display_(display),
          colour_(colour),
          largest_(largest),
          pixel_(context.onePixel()) {}

    /// The arrow stands on one `side` of a point, from `gap` away. It pushes or pulls, as the force has it.
    void addForce(Key key, const Vec3& at, const Vec3& force, const Vec3& side, double gap,
                  bool withValue = true) {
        if (norm(force) <= 5e-5 * largest_) {  // Its value would read 0.
            return;
        }
        // A small force keeps a head, so that its sense can be read.
        const double longest =
            context_.skeleton != nullptr || isSmall(context_.truss) ? std::min(0.11, 90 * pixel_) : 0.18;
        const double length = std::max(longest * std::min(norm(force) / largest_, 2.0), 12 * pixel_);
        const Vec3 near = at + gap * side;
        const Vec3 far = near + length * side;
        const bool pulls = dot(context_.space.direction(force), side) > 0;
        addArrow(pulls ? near : far, pulls ? far : near, 15);
        if (withValue) {
            addValue(key, Quantity::Force, norm(force), far, side);
        }
    }

    /// It goes round the moment's axis by the right-hand rule, through nearly half a turn if `part` is
    /// 1.
    void addMoment(Key key, int node, const Vec3& moment, double part, double radiusInPixels) {
        constexpr int pieces = 24;
        if (context_.skeleton == nullptr) {
            return;
        }
        const Vec3 axis = normalised(context_.space.direction(moment));
        // The arc lies on the side that the members leave free.
        Vec3 free = 0.01 * (std::abs(axis[2]) < 0.9 ? unitAxis(2) : unitAxis(0));
        for (const Skeleton::End& end : context_.skeleton->endsAt(node)) {
            free = free - end.away;
        }
        const Vec3 v = normalised(cross(axis, free + Vec3{1e-5, 2e-5, 3e-5}));
        const Vec3 u = cross(v, axis);
        const double clearance =
            std::hypot(context_.skeleton->clearanceAt(node, u), context_.skeleton->clearanceAt(node, v));
        const double radius = std::max(radiusInPixels * pixel_, clearance + 14 * pixel_);
        const double sweep = radians(90 + 80 * std::min(part, 1.3));
        const auto pointAt = [&](double angle) {
            const Vec3 point = context_.nodes[node] + radius * (std::cos(angle) * u + std::sin(angle) * v);
            return context_.space.isPlane() ? context_.lifted(point, 0.2) : point;
        };
        const double neck = sweep / 2 - 13 * pixel_ / radius;
        for (int piece = 0; piece < pieces; ++piece) {
            layer_.addLine(pointAt(std::lerp(-sweep / 2, neck, 1.0 * piece / pieces)),
                           pointAt(std::lerp(-sweep / 2, neck, (piece + 1.0) / pieces)), colour_);
        }
        layer_.addCone(pointAt(neck), pointAt(sweep / 2), 4.5 * pixel_, colour_);
        // In a plane, the middle of the arc is where a reaction's arrow points.
        const double labelled = context_.space.isPlane() ? sweep / 4 : 0;
        addValue(key, Quantity::Moment, norm(moment), pointAt(labelled),
                 pointAt(labelled) - context_.nodes[node]);
    }

    /// Returns the middle of the line that joins the arrows' tails.
    Vec3 addRow(int member, const Vec3& force, double length) {
        const Bar& nodes = scene_.truss().bars()[member];
        const Vec3 chord = Vec3(context_.nodes[nodes[1]]) - context_.nodes[nodes[0]];
        const Vec3 along = normalised(context_.space.direction(force));
        const Vec3 span = context_.space.vector(scene_.truss().span(member));
        const int gaps = static_cast<int>(std::clamp(std::round(norm(span) / (30 * pixel_)), 1.0, 40.0));
        // Arrows along the member stand beside it, one behind the other.
        const bool isAxial = norm(cross(along, span)) < 0.25 * norm(span);
        const Vec3 beside = cross(along, context_.projection.towardEye);
        const Vec3 side = isAxial && norm(beside) > 1e-3 ? normalised(beside) : -1 * along;
        // Above a level beam there is room for the row to stand clear of a diagram and its values.
        const bool isRaised = display_.diagram != Diagram::None && isLevelBeam(context_.space);
        const double clearance = context_.curves.empty()
                                     ? 0
                                     : (isRaised ? context_.skeleton->reach() + 26 * pixel_
                                                 : context_.skeleton->lines()[member].halfExtentAlong(side));
        const double gap = clearance + (isAxial ? 9 : 3) * pixel_;
        const auto headAt = [&](double position) {
            return gap * side + (context_.curves.empty() ? context_.nodes[nodes[0]] + position * chord
                                                         : pointOn(context_.curves[member], position));
        };
        for (int i = 0; i <= gaps; ++i) {
            const Vec3 head = headAt(1.0 * i / gaps);
            if (!isAxial) {
                addArrow(head - length * along, head, 9);
            }
            if (i > 0 && isAxial) {
                const Vec3 middle = headAt((i - 0.5) / gaps);
                addArrow(middle - 10 * pixel_ * along, middle + 10 * pixel_ * along, 9);
            } else if (i > 0) {
                layer_.addLine(headAt((i - 1.0) / gaps) - length * along, head - length * along, colour_);
            }
        }
        return isAxial ? headAt(0.5) : headAt(0.5) - length * along;
    }

    void addValue(Key key, Quantity quantity, double value, const Vec3& at, const Vec3& outward) {
        const double beside = quantity == Quantity::Force ? largest_ : value;
        values_.push_back(
            {engineersText(scene_, display_, quantity, value, beside), at, outward, colour_, key});
    }

    Arrows finish(double lineWidth, std::size_t mostValues) {
        return {layer_.finish(lineWidth * context_.pixel),
                display_.values || values_.size() <= mostValues ? values_ : std::vector<Callout>{}};
    }

private:
    void addArrow(const Vec3& from, const Vec3& to, double headInPixels) {
        const double head = std::min(headInPixels * pixel_, 0.8 * norm(to - from));
        if (head > 0.5 * pixel_) {
            const Vec3 neck = to - head * normalised(to - from);
            layer_.addLine(from, neck, colour_);
            layer_.addCone(neck, to, 0.32 * head, colour_);
        }
    }

    const PictureContext& context_;
    const Scene& scene_;
    const Display& display_;
    Colour colour_;
    double largest_;
    double pixel_;
    LayerBuilder layer_;
    std::vector<Callout> values_;
};

double signalOf(const Snapshot& snapshot, std::size_t load) {
    return load < snapshot.loadFactors.size() ? snapshot.loadFactors[load] : 1;
}

void addLineLoads(ArrowDrawer& drawer, const PictureContext& context, const Truss& truss, const Loads& loads,
                  const Snapshot& snapshot, double height) {
    struct Sum {
        Vec3 force;
        double usualSize = 0;  ///< That with every signal at 1.
    };
    std::vector<Sum> sums;
    double largest = 0;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (const auto* line = std::get_if<LineLoad>(&loads[i].kind); line != nullptr && loads[i].enabled) {
            sums.resize(truss.barCount());
            for (const int member : line->bars.in(truss)) {
                sums[member].force = sums[member].force + signalOf(snapshot, i) * line->force;
                largest = std::max(largest, sums[member].usualSize += norm(line->force));
            }
        }
    }
    const std::vector<int> loaded = filtered(allIndices(static_cast<int>(sums.size())), [&](int member) {
        return sums[member].usualSize > 0 && truss.hasLength(member);
    });
    std::vector<double> labelled;
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        const Vec3& force = sums[loaded[i]].force;
        if (norm(force) < 0.02 * largest || !isAmongFew(i, loaded.size(), 200)) {
            continue;
        }
        const Vec3 middle = drawer.addRow(loaded[i], force, height * std::min(norm(force) / largest, 2.0));
        if (std::ranges::count(labelled, norm(force)) == 0) {
            labelled.push_back(norm(force));
            drawer.addValue({Subject::LineLoad, loaded[i]}, Quantity::ForcePerLength, norm(force), middle,
                            -1 * context.space.direction(force));
        }
    }
}

/// The sum of the point loads on a node.
struct NodalLoad {
    Vec3 force, moment;
    Vec3 usualForce, usualMoment;  ///< These have every signal at 1.
};

std::map<int, NodalLoad> nodalLoadsOf(const Loads& loads, const Snapshot& snapshot) {
    std::map<int, NodalLoad> sums;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (const auto* point = std::get_if<PointLoad>(&loads[i].kind);
            point != nullptr && loads[i].enabled) {
            const double factor = signalOf(snapshot, i);
            NodalLoad& sum = sums[point->node];
            sum = {sum.force + factor * point->force, sum.moment + factor * point->moment,
                   sum.usualForce + point->force, sum.usualMoment + point->moment};
        }
    }
    return sums;
}

void addNodalLoads(ArrowDrawer& drawer, const PictureContext& context, const System* system,
                   const std::map<int, NodalLoad>& loads) {
    double largestMoment = 0;
    for (const auto& [node, load] : loads) {
        largestMoment = std::max({largestMoment, norm(load.usualMoment), norm(load.moment) / 2});
    }
    for (std::size_t i = 0; const auto& [node, load] : loads) {
        if (!isAmongFew(i++, loads.size(), 100)) {
            continue;
        }
        if (load.force != Vec3{}) {
            // An arrow keeps its side when its signal changes sign.
            const double sense = dot(load.force, load.usualForce) < 0 ? -1 : 1;
            const Vec3 side =
                sideOfLoad(context, system, node, sense * normalised(context.space.direction(load.force)));
            const double ofJoint = isSmall(context.truss) && !context.hasFrame() ? 7 : 1;
            drawer.addForce(
                {Subject::Load, 2 * node}, context.nodes[node], load.force, side,
                std::max(context.clearanceAt(node, side) + context.onePixel(), ofJoint * context.onePixel()));
        }
        if (norm(load.moment) > roundingShare * largestMoment) {
            drawer.addMoment({Subject::Load, 2 * node + 1}, node, load.moment,
                             norm(load.moment) / largestMoment, 26);
        }
    }
}

/// Where a reaction's arrow starts from, and on which side of that it stands. One that would leave the
/// picture at its side stands on the other side of the support, below the members.
std::pair<Vec3, Vec3> placeOfReaction(const PictureContext& context, int node, const Vec3& axis) {
    const Vec3 side = context.freeSideOf(node, axis);
    const Projection& view = context.projection;
    const auto isInSight = [&](const Vec3& way) {
        const double reach = supportDepth * context.onePixel() + std::min(0.11, 90 * context.onePixel());
        const std::optional<ScreenPoint> end = view.onScreen(context.restOf(node) + reach * way);
        return end && end->x > 0 && end->x < view.width;
    };
    if (isInSight(side) || !isInSight(-1 * side)) {
        return {context.nodes[node], side};
    }
    return {context.nodes[node] - (supportDepth * context.onePixel()) * view.up, -1 * side};
}

/// A force on a point of picture space.
struct PlacedForce {
    Vec3 at;
    Vec3 force;
};

/// The resultant of each foot, and the force of each joint to the ground.
std::vector<PlacedForce> resultantsOf(const PictureContext& context, const Scene& scene,
                                      const Snapshot& snapshot, const Balance& balance,
                                      const std::vector<NodeList>& feet) {
    const auto& reactions = balance.reactions;
    std::vector<PlacedForce> forces;
    for (const NodeList& foot : feet) {
        auto& [at, force] = forces.emplace_back();
        for (const int node : foot) {
            const auto found = std::ranges::lower_bound(reactions, node, {}, &std::pair<int, Vec3>::first);
            at = at + (1.0 / static_cast<double>(foot.size())) * context.nodes[node];
            force = force + (found != reactions.end() && found->first == node ? found->second : Vec3{});
        }
    }
    for (std::size_t i = 0; i < std::min(scene.joints.size(), snapshot.linkage.joints.size()); ++i) {
        for (const auto& [end, sign] : {std::pair(scene.joints[i].a, 1), std::pair(scene.joints[i].b, -1)}) {
            if (end.kind == JointEnd::Kind::Ground) {
                forces.push_back(
                    {context.space.point(end.at.value_or(Vec3{})), sign * snapshot.linkage.joints[i].force});
            }
        }
    }
    return forces;
}

}  // namespace

Vec3 sideOfLoad(const PictureContext& context, const System* system, int node, const Vec3& along) {
    if (context.skeleton == nullptr) {
        const Vec3 outward = context.restOf(node) - context.middle();
        return dot(along, outward) < -0.3 * norm(outward) ? -1 * along : along;
    }
    const bool isHeld = system != nullptr && system->truss().hasRowsOf(context.truss) && system->isHeld(node);
    const auto isClear = [&](const Vec3& side, double degrees) {
        return !context.isTaken(node, side, degrees) && (!isHeld || side[2] > -0.7);
    };
    for (const double degrees : {60, 30, 15}) {
        for (const Vec3& side : {-1 * along, along}) {
            if (isClear(side, degrees)) {
                return side;
            }
        }
    }
    return -1 * along;
}

double largestPointLoad(const Loads& loads) {
    double largest = 0;
    for (const auto& [node, load] : nodalLoadsOf(loads, {})) {
        largest = std::max(largest, norm(load.usualForce));
    }
    for (const Load& load : loads) {
        largest =
            std::max(largest, load.enabled && load.moving() != nullptr ? norm(load.moving()->force) : 0);
    }
    return largest;
}

Arrows loadArrowsOf(const PictureContext& context, const Scene& scene, const System* system,
                    const Loads& loads, const Snapshot& snapshot, const Display& display, double largest) {
    // Under a diagram the loads step back, and among many members their rows would only blur it.
    const bool hasDiagram = display.diagram != Diagram::None;
    const double reach =
        context.curves.empty() ? (isSmall(scene.truss()) ? 0.1 : 0.04) : context.skeleton->reach();
    ArrowDrawer drawer(context, scene, display,
                       mixed(context.palette.paper, context.palette.force, hasDiagram ? 0.6 : 1), largest);
    if (!hasDiagram || scene.truss().barCount() <= 30) {
        addLineLoads(drawer, context, scene.truss(), loads, snapshot,
                     std::min((hasDiagram ? 22 : 44) * context.onePixel(), 0.8 * reach));
    }
    addNodalLoads(drawer, context, system, nodalLoadsOf(loads, snapshot));
    const DrawnTraffic traffic = trafficOf(context, scene.truss(), loads, snapshot);
    for (const AxleForce& axle : traffic.forces) {
        drawer.addForce({Subject::Axle, axle.load}, axle.at, axle.force, axle.side, axle.gap, axle.isLeading);
    }
    Arrows arrows = drawer.finish(hasDiagram ? 1.2 : 2,
                                  !hasDiagram || (context.hasFrame() && isLevelBeam(context.space)) ? 6 : 0);
    arrows.vehicles = traffic.layer;
    return arrows;
}

Arrows reactionArrowsOf(const PictureContext& context, const Scene& scene, const System& system,
                        const Snapshot& snapshot, const Display& display, const std::vector<NodeList>& feet,
                        double& largest) {
    const Balance balance = snapshot.balance.value_or(Balance{});
    const std::vector<PlacedForce> resultants = resultantsOf(context, scene, snapshot, balance, feet);
    const std::size_t singles = feet.empty() ? balance.reactions.size() : 0;
    // A moment is compared with the forces at this arm.
    const double arm = 0.25 * context.space.modelSize();
    const auto momentOf = [&](std::size_t i) {
        return balance.moments.empty() ? 0 : norm(balance.moments[i]) / arm;
    };
    for (const PlacedForce& resultant : resultants) {
        largest = std::max(largest, norm(resultant.force));
    }
    for (std::size_t i = 0; i < singles; ++i) {
        largest = std::max({largest, norm(balance.reactions[i].second), 0.2 * momentOf(i)});
    }

    ArrowDrawer drawer(context, scene, display, context.palette.reaction, largest);
    for (int i = 0; i < std::ssize(resultants); ++i) {
        // The arrow stays above the ground, and clear of the cone at which a joint is anchored.
        const Vec3 along = normalised(context.space.direction(resultants[i].force));
        drawer.addForce({Subject::Reaction, -1 - i}, resultants[i].at, resultants[i].force,
                        along[2] < 0 ? -1 * along : along, feet.empty() ? 0.04 : 0);
    }
    // In space, three arrows at each of several supports could not be told apart, so each has its resultant.
    const bool areResolved = system.truss().dimension() == 2 || singles <= 2;
    for (std::size_t i = 0; i < singles; ++i) {
        const auto& [node, force] = balance.reactions[i];
        if (!areResolved) {
            const Vec3 along = normalised(force);
            drawer.addForce({Subject::Reaction, 4 * node}, context.nodes[node], force,
                            along[2] > 0 ? -1 * along : along, supportDepth * context.onePixel());
        }
        for (int k = 0; k < system.truss().dimension() && areResolved; ++k) {
            const Vec3 axis = system.dofs.axisOf(node, k);
            const auto [at, side] = placeOfReaction(context, node, context.space.direction(axis));
            drawer.addForce(
                {Subject::Reaction, 4 * node + k}, at, dot(force, axis) * axis, side,
                context.clearanceAt(node, side) +
                    (supportDepth + (system.springsAt(node)[k] > 0 ? 16 : 0)) * context.onePixel());
        }
        if (momentOf(i) > roundingShare * largest) {
            drawer.addMoment({Subject::Reaction, 4 * node + 3}, node, balance.moments[i],
                             std::min(std::sqrt(momentOf(i) / largest), 1.0), 31);
        }
    }
    return drawer.finish(2.2, 12);
}

}  // namespace sway
