#include "core/analysis/influence.h"

#include "core/assembly/load_patterns.h"
#include "core/assembly/span_loads.h"

namespace sway {
namespace {

Vector staticResponse(const Structure& structure, const Vector& force) {
    const DofMap& dofs = structure.system->dofs;
    return dofs.toNodes(structure.stiffnessFactor("Add supports or members.").solve(dofs.toUnknowns(force)));
}

/// −1 if the vector points mostly against the world's axis that it is nearest to, and otherwise 1.
double senseOf(const Vec3& vector) {
    return vector[mainAxis(vector)] < 0 ? -1 : 1;
}

double effectOnCut(const Assembly& assembly, const Effect& effect, const Vector& displacements,
                   const SpanLoads& loads) {
    SectionForces cut;
    assembly.elements.visitOne(effect.index, [&](const auto& element) {
        cut = element.forcesAt(assembly.elements.motionIn(displacements), loads, effect.position);
    });
    const BeamElement* beam = assembly.elements.beam(effect.index);
    if (effect.kind == Effect::Kind::Axial || beam == nullptr) {
        return effect.kind == Effect::Kind::Axial ? cut.force[0] : 0;
    }
    const std::array<Vec3, 3>& axes = beam->beam.axes;
    const int up = assembly.truss().upAxis();
    const int plane = std::abs(axes[2][up]) > std::abs(axes[1][up]) + 1e-9 ? 2 : 1;
    const Vec3& side = axes.at(plane);
    // A column has no top side, so its side toward −x counts as one.
    const double facing = std::abs(side[up]) > 1e-6 ? std::copysign(1.0, side[up]) : -senseOf(side);
    if (effect.kind == Effect::Kind::Moment) {
        return facing * (plane == 1 ? cut.moment[2] : -cut.moment[1]);
    }
    const Vec3 inPlan = axes[0] - axes[0][up] * unitAxis(up);
    return -senseOf(norm(inPlan) > 1e-6 ? inPlan : axes[0]) * facing * cut.force[plane];
}

/// The force on a cut is linear in the motions of the member's nodes, so each of them is tried in turn.
Vector gradientOnCut(const Assembly& assembly, const Effect& effect) {
    const DofLayout& layout = assembly.layout();
    Vector gradient = Vector::Zero(layout.size());
    Vector trial = gradient;
    const auto tryNode = [&](int node) {
        for (int motion = 0; motion < 6; ++motion) {
            if (const Index row = layout.rowOfMotion(node, motion); row >= 0) {
                trial[row] = 1;
                gradient[row] = effectOnCut(assembly, effect, trial, {});
                trial[row] = 0;
            }
        }
    };
    assembly.elements.visitOne(effect.index, [&](const auto& element) {
        element.forEachPiece([&](const Member& piece) { std::ranges::for_each(piece.ends, tryNode); });
    });
    return gradient;
}

Vector influenceShape(const Structure& structure, const Effect& effect) {
    const System& system = *structure.system;
    if (effect.isOfMember()) {
        return staticResponse(structure, gradientOnCut(*system.assembly, effect));
    }
    const DofLayout& layout = system.layout();
    const Index row = layout.rowOfMotion(effect.index, effect.motion);
    const Vector unit = (effect.motion < 3 ? 1 : layout.arm()) * Vector::Unit(layout.size(), row);
    if (effect.kind == Effect::Kind::Displacement) {
        return staticResponse(structure, unit);
    }
    // The reaction is hᵀ(K u − f) for the held part h of that unit vector, less what any springs carry.
    const Vector held = unit - system.dofs.toNodes(system.dofs.toUnknowns(unit));
    Vector gradient = system.internalForce->force(held);
    if (system.springs.size() > 0) {
        gradient -= system.springs.cwiseProduct(unit);
    }
    return staticResponse(structure, gradient) - held;
}

}  // namespace

Quantity Effect::quantity() const {
    if (kind == Kind::Displacement) {
        return Quantity::Length;
    }
    return kind == Kind::Moment || (kind == Kind::Reaction && motion >= 3) ? Quantity::Moment
                                                                           : Quantity::Force;
}

std::string Effect::label() const {
    constexpr std::array names{"Axial force", "Shear force", "Bending moment", "Displacement", "Reaction"};
    const std::string name = names.at(static_cast<std::size_t>(kind));
    return isOfMember() ? name
                        : formatted("{} {} {}", name, motion < 3 ? "along" : "about",
                                    static_cast<char>('x' + motion % 3));
}

std::vector<Effect> effectsInMember(const System& system, int member) {
    using enum Effect::Kind;
    if (system.assembly->elements.beam(member) == nullptr) {
        return {{Axial, member}};
    }
    return {{Moment, member}, {Shear, member}, {Axial, member}};
}

std::vector<Effect> effectsAtNode(const System& system, int node) {
    std::vector<Effect> reactions;
    std::vector<Effect> displacements;
    for (int axis = system.truss().upAxis(); axis >= 0; --axis) {
        const auto leansAlong = [&](bool isHeld) {
            return std::ranges::any_of(allIndices(system.truss().dimension()), [&](int own) {
                return system.dofs.fixed()[node][own] == isHeld && system.dofs.axisOf(node, own)[axis] != 0;
            });
        };
        if (leansAlong(true) || system.springsAt(node)[axis] != 0) {
            reactions.push_back({Effect::Kind::Reaction, node, axis});
        }
        if (leansAlong(false)) {
            displacements.push_back({Effect::Kind::Displacement, node, axis});
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (system.dofs.fixedRotations(node)[axis] || system.rotationalSpringsAt(node)[axis] != 0) {
            reactions.push_back({Effect::Kind::Reaction, node, 3 + axis});
        }
    }
    reactions.insert(reactions.end(), displacements.begin(), displacements.end());
    return system.truss().isUsed(node) ? reactions : std::vector<Effect>{};
}

std::string reasonAgainstInfluence(const Setup& setup) {
    if (geometryOf(setup.scene) != Geometry::Linear || setup.structure->system->prestressSignal >= 0) {
        return "Influence lines add up the effects of loads, which needs linear geometry and no prestress.";
    }
    if (!setup.structure->factor) {
        return "Influence lines need a structure that stands: this one has a mechanism.";
    }
    if (setup.dynamics.model->isCoupled()) {
        return "Influence lines are for members on supports, without bodies, joints or a constraint method.";
    }
    return setup.structure->system->groundedNodes().empty()
               ? ""
               : "Influence lines need the supports, and these are hidden in a stored stiffness matrix.";
}

InfluenceLine::InfluenceLine(SharedStructure structure, const Effect& effect, const NodeList& path,
                             const Vec3& force)
    : structure_(std::move(structure)),
      effect_(effect),
      route_(*structure_->system->assembly, path, force),
      shape_(influenceShape(*structure_, effect)) {
    const double usual = effect.quantity() == Quantity::Moment ? length() : 1;
    rounding_ = 1e-10 * norm(force) * (effect.quantity() == Quantity::Length ? largestOf(shape_) : usual);
}

double InfluenceLine::at(double distance) const {
    double value = 0;
    route_.forEachLoad(distance,
                       [&](Index place, double load) { value += load * shape_[route_.rows()[place]]; });
    if (const Axle axle = route_.axleAt(distance); effect_.isOfMember() && axle.member == effect_.index) {
        value += effectOnCut(*structure_->system->assembly, effect_, Vector::Zero(shape_.size()),
                             {.points = {axle}});
    }
    return std::abs(value) > rounding_ ? value : 0;
}

std::vector<std::array<double, 2>> InfluenceLine::points() const {
    const std::vector<double>& ends = route_.ends();
    std::vector<double> distances{0};
    for (std::size_t next = 1; next < ends.size(); ++next) {
        const auto addAt = [&](double part) {
            distances.push_back(std::lerp(ends[next - 1], ends[next], part));
        };
        const Axle middle = route_.axleAt(std::midpoint(ends[next - 1], ends[next]));
        const int parts = structure_->system->assembly->elements.beam(middle.member) != nullptr ? 8 : 1;
        for (int part = 1; part <= parts; ++part) {
            addAt(1.0 * part / parts);
        }
        if (effect_.isOfMember() && middle.member == effect_.index) {
            const double entry = route_.axleAt(ends[next - 1]).position;
            const double cut = (effect_.position - entry) / (2 * (middle.position - entry));
            for (const double beside : {cut - 1e-9, cut + 1e-9}) {
                addAt(std::clamp(beside, 0.0, 1.0));
            }
        }
    }
    std::ranges::sort(distances);
    distances.erase(std::ranges::unique(distances).begin(), distances.end());
    return transformed(distances, [&](double distance) { return std::array{distance, at(distance)}; });
}

Peaks peaksAlong(const Structure& structure, MovingLoad load) {
    const Assembly& assembly = *structure.system->assembly;
    const double length = Route(assembly, load.path, load.force).length();
    Peaks largest;
    for (const double part : {0.03, 0.25, 0.5, 0.75, 0.97}) {
        load.at = part * length;
        const Peaks peaks = peaksOf(assembly, staticResponse(structure, meanPattern(assembly, {load})),
                                    meanSpanLoads(assembly, {{load}}));
        for (const auto peak : {&Peaks::displacement, &Peaks::force, &Peaks::stress, &Peaks::rotation,
                                &Peaks::shear, &Peaks::torque, &Peaks::moment, &Peaks::maxStress}) {
            largest.*peak = std::max(largest.*peak, peaks.*peak);
        }
    }
    return largest;
}

}  // namespace sway
