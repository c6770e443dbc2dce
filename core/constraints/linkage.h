#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/assembly/system.h"
#include "core/constraints/connection.h"
#include "core/model/linkage_state.h"

namespace sway {

/// Where everything that joints act on is, and how fast it moves.
struct Pose {
    Vector truss;  ///< z: the displacements of the attached nodes, in independent combinations
    Vector trussRate;
    std::vector<BodyState> bodies;
    std::vector<Vec3> angles;  ///< of each connection
    Vector signals;            ///< of the prescribed motions
};

/// The coordinates that are held, in contact or sprung, less any imposed value, and their derivatives.
struct Rows {
    Vector values;
    Matrix jacobian;
    std::vector<Row> parts;
    std::vector<Vec3> angles;  ///< of each connection
};

/// A scene's bodies and joints as unknowns and rows. The unknowns are z, then each body's translation and any
/// turn. The rows are the held ones, then those of contacts, then the sprung. It never changes.
class Linkage {
public:
    struct RowId {
        int connection = 0;
        int coordinate = 0;
    };

    /// The unknowns `attached` of the system move by `spread` · z. Supports that it has not eliminated become
    /// connections, after the joints.
    Linkage(const Scene& scene, const System& system, const std::vector<Index>& attached,
            const Matrix& spread);

    [[nodiscard]] Index size() const { return firstUnknown.back(); }
    [[nodiscard]] Index trussSize() const { return firstUnknown.front(); }
    [[nodiscard]] Index rowCount() const { return std::ssize(rows); }
    [[nodiscard]] const Connection::Coordinate& coordinateOf(Index row) const {
        return connections[rows[row].connection].coordinates.at(rows[row].coordinate);
    }
    /// "joint 2 (hinge from the ground to door)".
    [[nodiscard]] const std::string& nameOfConnection(int connection) const { return names_[connection]; }
    /// "ry of joint 2 (…)".
    [[nodiscard]] std::string nameOfRow(Index row) const;
    /// "door x", "door rz", or "truss 2".
    [[nodiscard]] std::string nameOfUnknown(Index unknown) const;
    /// Which of the six coordinates a body's unknown `k` is.
    [[nodiscard]] int coordinateOfUnknown(Index k) const {
        return dimension == 2 && k == 2 ? 5 : static_cast<int>(k);
    }

    /// At t = 0, with the bodies' own velocities.
    [[nodiscard]] Pose start(Vector signals) const;
    [[nodiscard]] std::array<EndPose, 2> endsOf(int connection, const Pose& pose) const;
    /// See rowsOf(); with the same pose twice, it gives the Jacobian.
    [[nodiscard]] Rows evaluate(const Pose& before, const Pose& after) const;
    /// ∂(Jᵀλ)/∂x, with the sign of a stiffness. It is what makes a pendulum swing back.
    [[nodiscard]] Matrix geometricStiffness(const Pose& pose, const Vector& loads) const;
    /// ∂c/∂t.
    [[nodiscard]] Vector imposedRates(const Pose& pose, const Vector& signalRates) const;

    /// Turns in a `move` are Cayley vectors about the world's axes.
    [[nodiscard]] Pose moved(Pose pose, const Vector& move) const;
    [[nodiscard]] Vector moveBetween(const Pose& from, const Pose& to) const;
    [[nodiscard]] Vector velocities(const Pose& pose) const;
    void setVelocities(Pose& pose, const Vector& velocities) const;
    [[nodiscard]] Vec3 translationIn(const Vector& all, int body) const;
    [[nodiscard]] Vec3 turnIn(const Vector& all, int body) const;
    void addTo(Vector& all, int body, const Vec3& translation, const Vec3& turn = {}) const;

    /// I ω about the world's axes.
    [[nodiscard]] Vec3 momentumOf(int body, const Rotation& rotation, const Vec3& spin) const;
    /// The bodies' masses and inertias; zero for z.
    [[nodiscard]] Matrix massMatrix(const std::vector<BodyState>& states) const;
    [[nodiscard]] double kineticEnergy(const Pose& pose) const;
    /// Mass × acceleration on every body.
    [[nodiscard]] Vector weights(const Vec3& acceleration) const;

    /// With its rows and columns scaled so that every entry is of order 1.
    [[nodiscard]] Matrix scaled(const Matrix& jacobian) const;
    /// The size of a pose's coordinates, which sets their rounding.
    [[nodiscard]] double extentOf(const Pose& pose) const;
    /// The largest of any held row, or of a contact on its wrong side.
    [[nodiscard]] double violation(const Vector& values) const;

    int dimension;
    Bodies bodies;
    Joints joints;
    ConstraintSettings settings;
    std::vector<BodyGroup> groups;
    std::vector<Connection> connections;
    std::vector<Signal> motions;  ///< the system's, then the joints'
    std::vector<RowId> rows;
    Index heldCount = 0;
    Index boundCount = 0;             ///< held, or of a contact
    std::vector<Index> firstUnknown;  ///< of each body, and past the last
    double length = 0;                ///< typical of the whole; it makes angles comparable with offsets
    Vector unknownScale;              ///< 1, or that length for a turn
    Vector rowScale;
    Vector stiffness;  ///< of each row
    Vector damping;
    Vector nodeStiffness;  ///< for each row, that of the stiffest node that it touches; or 0
    double bracingScale;
    std::vector<bool> driven;  ///< for each row, whether a signal moves it

private:
    /// An entry of the map from the unknowns to the twelve motions of a connection's ends.
    struct Term {
        int local = 0;
        Index unknown = 0;
        double factor = 1;
    };

    void addSupports(const System& system);
    void addTerms(const System& system, const std::vector<Index>& attached, const Matrix& spread);
    void listRows(const System& system);

    std::vector<std::string> names_;
    std::vector<std::vector<Term>> terms_;
    std::vector<std::array<Matrix, 2>> shifts_;  ///< of each end, under the supports' signals; or empty
};

/// The signals of a system's supports, then those of a scene's joints.
std::vector<Signal> prescribedMotions(const Scene& scene, const System& system);

/// The nodes that joints, or supports that are not eliminated, act on.
NodeList connectedNodes(const Scene& scene, const System& system);

}  // namespace sway
