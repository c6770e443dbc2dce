#include <algorithm>

#include "core/constraints/linkage.h"

namespace sway {

// The half of Linkage that moves the bodies and knows their inertia.

Pose Linkage::start(Vector signals) const {
    Pose pose{.truss = Vector::Zero(trussSize()),
              .trussRate = Vector::Zero(trussSize()),
              .signals = std::move(signals)};
    for (const Body& body : bodies) {
        pose.bodies.push_back(
            {.velocity = body.velocity, .spin = body.inertia ? body.angularVelocity : Vec3{}});
    }
    for (const Connection& connection : connections) {
        pose.angles.push_back(connection.firstAngles);
    }
    return pose;
}

Vec3 Linkage::translationIn(const Vector& all, int body) const {
    const Index first = firstUnknown[body];
    return {all[first], all[first + 1], dimension == 3 ? all[first + 2] : 0};
}

Vec3 Linkage::turnIn(const Vector& all, int body) const {
    const Index last = firstUnknown[body + 1] - 1;
    if (!bodies[body].inertia) {
        return {};
    }
    return dimension == 3 ? Vec3{all[last - 2], all[last - 1], all[last]} : Vec3{0, 0, all[last]};
}

void Linkage::addTo(Vector& all, int body, const Vec3& translation, const Vec3& turn) const {
    const Index first = firstUnknown[body];
    const auto count = static_cast<int>(firstUnknown[body + 1] - first);
    for (int k = 0; k < count; ++k) {
        all[first + k] += k < dimension ? translation[k] : turn[3 + k - count];
    }
}

Pose Linkage::moved(Pose pose, const Vector& move) const {
    pose.truss += move.head(trussSize());
    for (int body = 0; body < std::ssize(bodies); ++body) {
        BodyState& state = pose.bodies[body];
        state.displacement = state.displacement + translationIn(move, body);
        state.rotation = Rotation::cayley(turnIn(move, body)) * state.rotation;
    }
    return pose;
}

Vector Linkage::moveBetween(const Pose& from, const Pose& to) const {
    Vector move = Vector::Zero(size());
    move.head(trussSize()) = to.truss - from.truss;
    for (int body = 0; body < std::ssize(bodies); ++body) {
        addTo(move, body, to.bodies[body].displacement - from.bodies[body].displacement,
              (to.bodies[body].rotation * from.bodies[body].rotation.inverse()).cayleyVector());
    }
    return move;
}

Vector Linkage::velocities(const Pose& pose) const {
    Vector all = Vector::Zero(size());
    all.head(trussSize()) = pose.trussRate;
    for (int body = 0; body < std::ssize(bodies); ++body) {
        addTo(all, body, pose.bodies[body].velocity, pose.bodies[body].spin);
    }
    return all;
}

void Linkage::setVelocities(Pose& pose, const Vector& velocities) const {
    pose.trussRate = velocities.head(trussSize());
    for (int body = 0; body < std::ssize(bodies); ++body) {
        pose.bodies[body].velocity = translationIn(velocities, body);
        pose.bodies[body].spin = turnIn(velocities, body);
    }
}

Vec3 Linkage::momentumOf(int body, const Rotation& rotation, const Vec3& spin) const {
    const Vec3 moments = bodies[body].inertia.value_or(Vec3{});
    const double least = 1e-9 * std::ranges::max(moments.coordinates);  // for a rod of no thickness
    Vec3 own = rotation.inverse()(spin);
    for (int axis = 0; axis < 3; ++axis) {
        own[axis] *= std::max(moments[axis], least);
    }
    return rotation(own);
}

Matrix Linkage::massMatrix(const std::vector<BodyState>& states) const {
    Matrix mass = Matrix::Zero(size(), size());
    for (int body = 0; body < std::ssize(bodies); ++body) {
        const Index first = firstUnknown[body];
        const auto count = static_cast<int>(firstUnknown[body + 1] - first);
        mass.diagonal().segment(first, dimension).setConstant(bodies[body].mass);
        for (int column = dimension; column < count; ++column) {
            const Vec3 momentum = momentumOf(body, states[body].rotation, unitAxis(3 + column - count));
            for (int row = dimension; row < count; ++row) {
                mass(first + row, first + column) = momentum[3 + row - count];
            }
        }
    }
    return mass;
}

double Linkage::kineticEnergy(const Pose& pose) const {
    double twice = 0;
    for (int body = 0; body < std::ssize(bodies); ++body) {
        const BodyState& state = pose.bodies[body];
        twice += bodies[body].mass * dot(state.velocity, state.velocity) +
                 dot(state.spin, momentumOf(body, state.rotation, state.spin));
    }
    return twice / 2;
}

Vector Linkage::weights(const Vec3& acceleration) const {
    Vector all = Vector::Zero(size());
    for (int body = 0; body < std::ssize(bodies); ++body) {
        addTo(all, body, bodies[body].mass * acceleration);
    }
    return all;
}

double Linkage::extentOf(const Pose& pose) const {
    double furthest = largestOf(pose.truss);
    for (const BodyState& body : pose.bodies) {
        furthest = std::max(furthest, norm(body.displacement));
    }
    return length + furthest;
}

}  // namespace sway
