#include "core/model/rotation.h"
#include "tests/support/frames.h"

namespace sway::test {
namespace {

/// Free structures with bars, cables, prestress, hinges and offsets, in a plane and in space.
std::vector<System> freeStructures() {
    const std::string members =
        R"(model.members=[{"bars": [2], "element": "bar", "prestress": -2e5}, {"bars": [3], "element": "cable", "prestress": 4e8},
        {"bars": [4], "hinges": "end", "prestress": 1e5}])";
    const std::string bars = "[[1, 2], [2, 3], [1, 3], [2, 4], [3, 4]]";
    std::vector<System> systems;
    for (const char* nodes :
         {"[[0, 0], [3, 0.5], [1, 2], [4, 3]]", "[[0, 0, 0], [3, 0.5, 1], [1, 2, -1], [4, 3, 2]]"}) {
        for (const char* element : {"model.element=beam", "model.element=bar"}) {
            Scene scene = frameOf(nodes, bars, "[]", "[]",
                                  {element, members, "model.divisions=2", "geometry=nonlinear"});
            scene.material.members.push_back(
                {{std::vector<std::int64_t>{5}}, {.offsets = Offsets{Vec3{0.1, 0.2}, Vec3{0, -0.3}}}});
            systems.emplace_back(std::make_shared<Assembly>(assemble(scene)), Supports{});
        }
    }
    return systems;
}

Vector rigidlyTurned(const System& system, const Vec3& turn) {
    const DofLayout& layout = system.layout();
    Vector nodal = Vector::Zero(layout.size());
    for (int node = 0; const Vec3& place : meshNodesOf(*system.assembly)) {
        layout.add(nodal, node, Rotation::about(turn)(place) - place + Vec3{5, -7});
        if (layout.hasRotations()) {
            layout.addRotation(nodal, node, turn);
        }
        ++node;
    }
    return nodal;
}

Vec3 turnIn(const System& system, double angle) {
    return angle * (system.layout().dimension() == 2 ? unitAxis(2) : normalised({1, -2, 2}));
}

Vector irregular(Index size, double phase) {
    return Vector::NullaryExpr(size,
                               [&](Index i) { return std::sin(phase + 2.4 * static_cast<double>(i * i)); });
}

TEST(NonlinearForce, ARigidRotationOfAnySizeStrainsNothing) {
    for (const System& system : freeStructures()) {
        for (const double angle : {1e-3, 1.0, pi, 5.0, 2 * pi, 40.0}) {
            EXPECT_LT(largestOf(system.nonlinearForce->strains(rigidlyTurned(system, turnIn(system, angle)))),
                      1e-12)
                << angle;
        }
    }
}

TEST(NonlinearForce, ForceAndTangentMatchFiniteDifferences) {
    constexpr double h = 1e-4;
    for (const System& system : freeStructures()) {
        const NonlinearForce& members = *system.nonlinearForce;
        for (const double angle : {0.0, 0.4}) {
            const Vector start = system.dofs.toUnknowns(rigidlyTurned(system, turnIn(system, angle))).col(0) +
                                 0.05 * irregular(system.size(), 1);
            const Vector nodal = system.dofs.toNodes(start);
            const Vector strains = members.strains(nodal);
            const Vector stresses = members.stresses(strains);
            const auto energyAt = [&](const Vector& change) {
                return members.energy(members.strains(system.dofs.toNodes(system.moved(start, change))));
            };
            const Vector a = irregular(system.size(), 2);
            const Vector b = irregular(system.size(), 3);
            const Vector nodalA = system.dofs.toNodes(a);
            const Vector nodalB = system.dofs.toNodes(b);
            const double slope = (energyAt(h * a) - energyAt(-h * a)) / (2 * h);
            const double curvature = (energyAt(h * (a + b)) - energyAt(h * (a - b)) - energyAt(h * (b - a)) +
                                      energyAt(-h * (a + b))) /
                                     (4 * h * h);
            EXPECT_NEAR(members.force(nodal, stresses).dot(nodalA), slope, 1e-5 * std::abs(slope));
            EXPECT_NEAR(nodalA.dot(members.tangent(nodal, {strains, stresses}) * nodalB), curvature,
                        1e-5 * std::abs(curvature));
        }
    }
}

TEST(NonlinearForce, TheSecondDerivativeOfBarsMatchesFiniteDifferences) {
    constexpr double h = 1e-5;
    const System system = freeStructures().back();
    const NonlinearForce& members = *system.nonlinearForce;
    const Index size = system.layout().size();
    const auto tangentAt = [&](const Vector& nodal) {
        const Vector strains = members.strains(nodal);
        return members.tangent(nodal, {strains, members.stresses(strains)});
    };
    const Vector at = 0.05 * irregular(size, 1);
    const Vector a = irregular(size, 2);
    const Vector b = irregular(size, 3);
    EXPECT_TRUE(isClose(members.secondDerivative(at, a, b),
                        (tangentAt(at + h * a) * b - tangentAt(at - h * a) * b) / (2 * h), 1e-6));
}

}  // namespace
}  // namespace sway::test
