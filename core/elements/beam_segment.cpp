#include "core/elements/beam_segment.h"

#include <cmath>

namespace sway {
namespace {

Vec3 threeOf(const EndValues& values, int first) {
    return {values[first], values[first + 1], values[first + 2]};
}

/// Adds [same, other; other, same] between one motion of the start and the same motion of the end.
void addRodTerms(EndMatrix& matrix, int motion, double same, double other) {
    for (const int row : {motion, 6 + motion}) {
        for (const int column : {motion, 6 + motion}) {
            matrix(row, column) += row == column ? same : other;
        }
    }
}

void addPlaneTerms(EndMatrix& matrix, const std::array<int, 4>& places, const Eigen::Matrix4d& terms) {
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            matrix(places.at(row), places.at(column)) += terms(row, column);
        }
    }
}

/// Cᵀ A C.
EndMatrix inShapes(const EndMatrix& matrix, const EndMatrix& shapes) {
    const EndMatrix right = matrix.lazyProduct(shapes);
    return shapes.transpose().lazyProduct(right);
}

}  // namespace

BeamSegment::BeamSegment(const BeamElement& element, int index, bool unit)
    : beam_(&element.beam),
      h_(element.length / element.divisions),
      nodes_{element.nodeAt(index), element.nodeAt(index + 1)},
      isMemberEnd_{index == 0, index + 1 == element.divisions},
      k_(EndMatrix::Zero()) {
    const SectionConstants& section = beam_->constants;
    const double h = h_;
    const double axial = unit ? 1 : beam_->youngsModulus * section.area / h;
    const double torsional = unit ? h * h / 3 : beam_->shearModulus * section.j / h;
    addRodTerms(k_, 0, axial, -axial);
    if (beam_->carriesTorque()) {
        addRodTerms(k_, 3, torsional, -torsional);
    }

    planes_ = {Plane{1, 2, 1, beam_->youngsModulus * section.iz},
               {2, 1, -1, beam_->youngsModulus * section.iy}};
    for (Plane& plane : planes_) {
        const double shearArea = unit ? 0 : section.shearAreas.at(plane.along - 1);
        plane.rigidity = unit ? h * h * h / 12 : plane.rigidity;
        plane.shearCompliance = shearArea > 0 ? 1 / (beam_->shearModulus * shearArea) : 0;
        plane.phi = 12 * plane.rigidity * plane.shearCompliance / (h * h);
        const double lever = 6 * h * plane.sign;
        const double near = (4 + plane.phi) * h * h;
        const double far = (2 - plane.phi) * h * h;
        const Eigen::Matrix4d terms{{12, lever, -12, lever},
                                    {lever, near, -lever, far},
                                    {-12, -lever, 12, -lever},
                                    {lever, far, -lever, near}};
        addPlaneTerms(k_, plane.places(), plane.rigidity / (h * h * h * (1 + plane.phi)) * terms);
    }

    Releases releases;
    for (const int end : {0, 1}) {
        if (isMemberEnd_.at(end)) {
            arms_.at(end) = beam_->offsets.at(end);
            releases.at(end) =
                Motions(beam_->releases.at(end)).reset(3);  // Its torsion is left out as a whole.
        }
    }
    if (releases != Releases{}) {
        condense(releases);
    }
}

/// Each released motion in turn is projected out of the shapes, at right angles in the strain energy.
void BeamSegment::condense(const Releases& releases) {
    auto& [shapes, compliance] =
        condensation_.emplace(Condensation{EndMatrix::Identity(), EndMatrix::Zero()});
    for (int place = 0; place < 12; ++place) {
        if (releases.at(place / 6)[place % 6]) {
            const EndValues shape = shapes.col(place);
            const EndValues force = k_.lazyProduct(shape);
            const EndValues scaled = shape / shape.dot(force);
            const EndValues shares = shapes.transpose().lazyProduct(force);
            compliance += scaled.lazyProduct(shape.transpose());
            shapes -= scaled.lazyProduct(shares.transpose());
            shapes.col(place).setZero();
        }
    }
}

Vec3 BeamSegment::toMemberAxes(const Vec3& vector) const {
    const auto& [x, y, z] = beam_->axes;
    return {dot(x, vector), dot(y, vector), dot(z, vector)};
}

Vec3 BeamSegment::toWorldAxes(const Vec3& vector) const {
    const auto& [x, y, z] = beam_->axes;
    return vector[0] * x + vector[1] * y + vector[2] * z;
}

/// An end moves by u + θ × arm.
Eigen::Matrix<double, 6, 6> BeamSegment::fromNode(int end, const DofLayout& layout) const {
    Eigen::Matrix<double, 6, 6> map = Eigen::Matrix<double, 6, 6>::Zero();
    for (int own = 0; own < 3; ++own) {
        const Vec3& axis = beam_->axes.at(own);
        const Vec3 lever = cross(arms_.at(end), axis);
        for (int world = 0; world < 3; ++world) {
            map(own, world) = axis[world];
            map(own, 3 + world) = lever[world] / layout.arm();
            map(3 + own, 3 + world) = axis[world] / layout.arm();
        }
    }
    return map;
}

EndMatrix BeamSegment::onNodes(const EndMatrix& local, const DofLayout& layout) const {
    const std::array maps{fromNode(0, layout), fromNode(1, layout)};
    EndMatrix nodal;
    for (Index column = 0; column < 2; ++column) {
        for (Index row = 0; row <= column; ++row) {
            const Eigen::Matrix<double, 6, 6> right =
                local.block<6, 6>(6 * row, 6 * column).lazyProduct(maps.at(column));
            nodal.block<6, 6>(6 * row, 6 * column) = maps.at(row).transpose().lazyProduct(right);
        }
    }
    return nodal.selfadjointView<Eigen::Upper>();
}

std::array<Index, 12> BeamSegment::rows(const DofLayout& layout) const {
    std::array<Index, 12> all{};
    for (int place = 0; place < 12; ++place) {
        all.at(place) = layout.rowOfMotion(nodes_.at(place / 6), place % 6);
    }
    return all;
}

EndMatrix BeamSegment::stiffness(const DofLayout& layout) const {
    return onNodes(localStiffness(), layout);
}

EndMatrix BeamSegment::localStiffness() const {
    if (!condensation_) {
        return k_;
    }
    // What the releases cancel must vanish exactly, or its rounding would hold a mechanism.
    const EndValues sizes = k_.diagonal().cwiseSqrt();
    const EndMatrix rounding = 1e-13 * sizes.lazyProduct(sizes.transpose());
    const EndMatrix condensed = inShapes(k_, condensation_->shapes);
    return (condensed.array().abs() > rounding.array()).select(condensed, 0);
}

EndMatrix BeamSegment::localGeometricStiffness() const {
    EndMatrix local = EndMatrix::Zero();
    for (const Plane& plane : planes_) {
        const double phi = plane.phi;
        const double chord = 1.2 + phi * (2 + phi);
        const double lever = plane.sign * h_ / 10;
        const double near = (2.0 / 15 + phi * (2 + phi) / 12) * h_ * h_;
        const double far = -(1.0 / 30 + phi * (2 + phi) / 12) * h_ * h_;
        const Eigen::Matrix4d terms{{chord, lever, -chord, lever},
                                    {lever, near, -lever, far},
                                    {-chord, -lever, chord, -lever},
                                    {lever, far, -lever, near}};
        addPlaneTerms(local, plane.places(), terms / (h_ * (1 + phi) * (1 + phi)));
    }
    return condensation_ ? inShapes(local, condensation_->shapes) : local;
}

/// To second order, the end of a rigid arm r also moves by ½ θ × (θ × r), against the axial force.
EndMatrix BeamSegment::geometricStiffness(const DofLayout& layout) const {
    EndMatrix nodal = onNodes(localGeometricStiffness(), layout);
    const Eigen::Vector3d x(beam_->axes[0].data());
    for (const Index end : {0, 1}) {
        const Eigen::Vector3d arm = (end == 0 ? -1 : 1) * Eigen::Vector3d(arms_.at(end).data());
        const Eigen::Matrix3d outer = x.lazyProduct(arm.transpose());
        nodal.block<3, 3>(6 * end + 3, 6 * end + 3) +=
            (0.5 * (outer + outer.transpose()) - x.dot(arm) * Eigen::Matrix3d::Identity()) /
            (layout.arm() * layout.arm());
    }
    return nodal;
}

Eigen::Vector4d BeamSegment::deflectionShapes(const Plane& plane, double part) const {
    const double s = part;
    const double toEnd = s * s * (3 - 2 * s) + plane.phi * s;
    const double ofShear = plane.phi * s * (1 - s) / 2;
    const double lever = plane.sign * h_;
    return Eigen::Vector4d(1 + plane.phi - toEnd, lever * (s * (1 - s) * (1 - s) + ofShear), toEnd,
                           -lever * (s * s * (1 - s) + ofShear)) /
           (1 + plane.phi);
}

EndMatrix BeamSegment::mass(const DofLayout& layout) const {
    const SectionConstants& section = beam_->constants;
    const double total = beam_->density * section.area * h_;
    const double spinPerLength = beam_->density * (section.iy + section.iz);
    EndMatrix local = EndMatrix::Zero();
    addRodTerms(local, 0, total / 3, total / 6);
    if (beam_->carriesTorque()) {
        addRodTerms(local, 3, spinPerLength * h_ / 3, spinPerLength * h_ / 6);
    } else if (const int held = beam_->releases[0][3] ? 1 : 0;
               isMemberEnd_.at(held) && !beam_->releases.at(held)[3]) {
        local(6 * held + 3, 6 * held + 3) = spinPerLength * beam_->length;  // All of it spins with that end.
    }

    // Gauss's rule with four points is exact for a product of two cubics.
    constexpr std::array<std::array<double, 2>, 2> rule{
        {{0.3399810435848563, 0.6521451548625461}, {0.8611363115940526, 0.3478548451374538}}};
    for (const Plane& plane : planes_) {
        Eigen::Matrix4d terms = Eigen::Matrix4d::Zero();
        for (const auto& [point, weight] : rule) {
            for (const double part : {(1 - point) / 2, (1 + point) / 2}) {
                const Eigen::Vector4d shapes = deflectionShapes(plane, part);
                terms += (total * weight / 2) * shapes.lazyProduct(shapes.transpose());
            }
        }
        addPlaneTerms(local, plane.places(), terms);
    }
    return onNodes(condensation_ ? inShapes(local, condensation_->shapes) : local, layout);
}

/// They are qh/2 and ±qh²/12, with or without shear deformation.
EndValues BeamSegment::fixedEndLoads(const Vec3& localLoad) const {
    const Vec3 moment = (h_ * h_ / 12) * cross(unitAxis(0), localLoad);
    EndValues loads;
    for (int axis = 0; axis < 3; ++axis) {
        loads[axis] = loads[6 + axis] = localLoad[axis] * h_ / 2;
        loads[3 + axis] = moment[axis];
        loads[9 + axis] = -moment[axis];
    }
    return loads;
}

/// By reciprocity, they are the force times each shape function at its place.
EndValues BeamSegment::fixedEndLoads(const PointForce& local) const {
    const auto& [part, force] = local;
    EndValues loads = EndValues::Zero();
    loads[0] = (1 - part) * force[0];
    loads[6] = part * force[0];
    for (const Plane& plane : planes_) {
        if (force[plane.along] != 0) {
            loads(plane.places()) = force[plane.along] * deflectionShapes(plane, part);
        }
    }
    return loads;
}

/// It integrates the forces on a cut, from the clamp at the start.
NodeMotion BeamSegment::sagUnder(const PointForce& local, double part) const {
    const EndValues held = -fixedEndLoads(local);
    const double x = part * h_;
    const double past = std::max(0.0, part - local.part) * h_;
    NodeMotion sag{
        {-(held[0] * x + local.force[0] * past) / (beam_->youngsModulus * beam_->constants.area), 0}};
    for (const Plane& plane : planes_) {
        if (const double force = local.force[plane.along]; force != 0) {
            const double shear = held[plane.along];
            const double moment = plane.sign * held[3 + plane.about];
            sag.displacement[plane.along] =
                ((shear * x - 3 * moment) * x * x + force * past * past * past) / (6 * plane.rigidity) -
                plane.shearCompliance * (shear * x + force * past);
            sag.rotation[plane.about] =
                plane.sign * ((shear * x - 2 * moment) * x + force * past * past) / (2 * plane.rigidity);
        }
    }
    return sag;
}

EndValues BeamSegment::equivalentLoad(const DofLayout& layout, const Vec3& load,
                                      const PointForces& points) const {
    EndValues local = fixedEndLoads(toMemberAxes(load));
    for (const auto& [part, force] : points) {
        local += fixedEndLoads(PointForce{part, toMemberAxes(force)});
    }
    if (condensation_) {
        local = condensation_->shapes.transpose().lazyProduct(local).eval();
    }
    EndValues nodal;
    nodal.head<6>() = fromNode(0, layout).transpose().lazyProduct(local.head<6>());
    nodal.tail<6>() = fromNode(1, layout).transpose().lazyProduct(local.tail<6>());
    return nodal;
}

BeamSegment::State BeamSegment::stateOf(const MotionOfNode& motionOf, const Vec3& load,
                                        const PointForces& points) const {
    EndValues motion;
    for (const int end : {0, 1}) {
        const auto [displacement, rotation] = motionOf(nodes_.at(end));
        const Vec3 moved = toMemberAxes(displacement + cross(rotation, arms_.at(end)));
        const Vec3 turned = toMemberAxes(rotation);
        for (int axis = 0; axis < 3; ++axis) {
            motion[6 * end + axis] = moved[axis];
            motion[6 * end + 3 + axis] = turned[axis];
        }
    }
    return stateOf(motion, load, points);
}

BeamSegment::State BeamSegment::stateOf(const EndValues& motion, const Vec3& load,
                                        const PointForces& points) const {
    State state{.motion = motion, .load = toMemberAxes(load)};
    EndValues loads = fixedEndLoads(state.load);
    for (const auto& [part, force] : points) {
        loads += fixedEndLoads(state.points.emplace_back(PointForce{part, toMemberAxes(force)}));
    }
    if (condensation_) {
        state.motion =
            (condensation_->shapes.lazyProduct(state.motion) + condensation_->compliance.lazyProduct(loads))
                .eval();
    }
    state.forces = k_.lazyProduct(state.motion) - loads;
    return state;
}

void BeamSegment::addAxialEffects(State& state, double prestress, double stiffening) const {
    state.forces[0] -= prestress;
    state.forces[6] += prestress;
    if (stiffening != 0) {
        state.forces += stiffening * localGeometricStiffness().lazyProduct(state.motion);
        state.stiffening = stiffening;
    }
}

SectionForces BeamSegment::forcesAt(const State& state, double part) const {
    const double x = part * h_;
    const Vec3 onStart = threeOf(state.forces, 0);
    SectionForces cut{
        .force = Vec3{} - onStart - x * state.load,
        .moment = cross(x * unitAxis(0), onStart + (x / 2) * state.load) - threeOf(state.forces, 3)};
    for (const auto& [at, force] : state.points) {
        // A force on an end of the member acts on the node, and one on an inner node within its own segment.
        if (at < part || (at == part && (part == 0 ? isMemberEnd_[0] : !isMemberEnd_[1]))) {
            cut.force = cut.force - force;
            cut.moment = cut.moment + cross((x - at * h_) * unitAxis(0), force);
        }
    }
    if (state.stiffening != 0) {
        const Vec3 deflection = toMemberAxes(motionAt(state, part).displacement) - threeOf(state.motion, 0);
        cut.moment = cut.moment + cross(state.stiffening * unitAxis(0), deflection);
    }
    return cut;
}

NodeMotion BeamSegment::motionAt(const State& state, double part) const {
    const double s = part;
    const double bulge = h_ * h_ * s * (1 - s);  // x(h − x)
    Vec3 moved{std::lerp(state.motion[0], state.motion[6], s) +
                   state.load[0] * bulge / (2 * beam_->youngsModulus * beam_->constants.area),
               0};
    Vec3 turned{std::lerp(state.motion[3], state.motion[9], s), 0};
    for (const Plane& plane : planes_) {
        const auto [v0, r0, v1, r1] = plane.places();
        const Eigen::Vector4d ends(state.motion[v0], state.motion[r0], state.motion[v1], state.motion[r1]);
        const double chord = plane.sign * (ends[2] - ends[0]) / h_;
        moved[plane.along] = deflectionShapes(plane, s).dot(ends);
        turned[plane.about] = std::lerp(ends[1], ends[3], s) +
                              3 * s * (1 - s) * (2 * chord - ends[1] - ends[3]) / (1 + plane.phi);
        if (const double q = state.load[plane.along]; q != 0) {  // The sag between two clamps comes on top.
            moved[plane.along] += q * bulge * (bulge / (24 * plane.rigidity) + plane.shearCompliance / 2);
            turned[plane.about] += plane.sign * q * bulge * h_ * (1 - 2 * s) / (12 * plane.rigidity);
        }
    }
    for (const PointForce& point : state.points) {
        const NodeMotion sag = sagUnder(point, part);
        moved = moved + sag.displacement;
        turned = turned + sag.rotation;
    }
    return {toWorldAxes(moved), toWorldAxes(turned)};
}

}  // namespace sway
