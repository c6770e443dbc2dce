#pragma once

#include <array>
#include <cstdint>

#include "core/model/joints.h"
#include "core/model/rotation.h"

namespace sway {

/// A joint of any type, as what becomes of each of the six coordinates of end b in a's frame.
struct Connection {
    enum class Role : std::uint8_t { Free, Held, Contact, Friction };

    struct Coordinate {
        Role role = Role::Free;
        double stiffness = 0;
        double damping = 0;
        double amplitude = 0;  ///< of an imposed motion; a length, or radians
        int signal = -1;       ///< of that motion

        [[nodiscard]] bool isSprung() const { return stiffness > 0 || damping > 0; }
    };

    struct End {
        int body = -1;
        int node = -1;
        bool turns = false;
        Vec3 arm;        ///< from the body's centre, at t = 0
        Rotation frame;  ///< at t = 0
    };

    End a;
    End b;
    Vec3 gap;                 ///< from a to b, at t = 0
    bool isDistance = false;  ///< then coordinate 0 is how much longer it is than the gap
    std::array<Coordinate, 6> coordinates;
    Vec3 firstAngles;
    int middleAxis = 1;  ///< of the three angles; they are singular when that one is 90°
    double restitution = 0;
    double friction = 0;

    [[nodiscard]] bool holds(int coordinate) const { return coordinates.at(coordinate).role == Role::Held; }
    [[nodiscard]] bool hasBody() const { return a.body >= 0 || b.body >= 0; }
    [[nodiscard]] bool canTurn() const { return a.turns || b.turns; }
    /// No offset is free or imposed. It is then measured along the world's axes.
    [[nodiscard]] bool isPinned(int dimension) const;
};

/// The signals of its imposed motions are added to `signals`.
Connection connectionOf(const Joint& joint, const Truss& truss, const Bodies& bodies,
                        std::vector<Signal>& signals);

/// Holds `node` to the ground along a unit vector.
Connection supportConnection(int node, const Vec3& direction);

/// Where an end is.
struct EndPose {
    Vec3 displacement;  ///< of the node, or of the body's centre
    Rotation rotation;
};

/// A coordinate, and its derivative as the loads that a unit multiplier puts on the ends.
struct Row {
    double value = 0;
    Vec3 force;    ///< on b; a gets the opposite
    Vec3 couple;   ///< likewise
    Vec3 torqueA;  ///< of both, about a's centre
    Vec3 torqueB;
};

/// The coordinates once the ends have moved, with derivatives for the whole move: value − its value before =
/// force·(Δb − Δa) + torqueA·θa + torqueB·θb holds exactly, θ being Cayley vectors. That is what lets a step
/// conserve energy. With no move they are the Jacobian. `angles` are those before.
std::array<Row, 6> rowsOf(const Connection& connection, int dimension, const std::array<EndPose, 2>& before,
                          const std::array<EndPose, 2>& after, const Vec3& angles);

/// From a's point to b's, along the world's axes.
Vec3 offsetOf(const Connection& connection, const std::array<EndPose, 2>& ends);

}  // namespace sway
