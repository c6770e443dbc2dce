#include "core/analysis/response.h"
#include "core/io/event_log_file.h"
#include "core/model/copies.h"
#include "core/model/drawing.h"
#include "core/model/welding.h"
#include "core/playback/replay.h"
#include "tests/support/linkages.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// Node 2 lies between two cables of 1 m, with EA = 1e6.
Scene twoCables(double prestress, const std::string& force) {
    return sceneFrom(formatted(
        R"("model": {{"nodes": [[0, 0], [1, 0], [2, 0]], "bars": [[1, 2], [2, 3]], "area": 1e-4, "youngs_modulus": 1e10,
        "element": "cable", "members": [{{"bars": [1, 2], "prestress": {}}}]}},
        "supports": [{{"nodes": [1, 3]}}], "loads": [{{"type": "point", "node": 2, "force": {}}}])",
        prestress, force));
}

/// 100 kg hangs on a spring of 1e4 N/m, and is let go where that is unstretched.
Scene droppedWeight(const std::vector<std::string>& overrides = {}) {
    return sceneFrom(
        R"("model": {"nodes": [[0, 0], [0, -1]], "bars": [[1, 2]], "area": 1e-6, "youngs_modulus": 1e10, "density": 0,
        "point_masses": [{"node": 2, "mass": 100}], "members": [{"bars": [1], "strength": 1500}]},
        "supports": [{"nodes": [1]}], "loads": [{"type": "gravity", "acceleration": 10}], "initial": "rest",
        "damping": {"ratio": 0}, "time": {"step": 0.001, "duration": 1})",
        overrides);
}

TEST(Cables, BothResistUntilOneGoesSlack) {
    for (const auto& [force, moved, left, right] :
         {std::array{1000.0, 5e-4, 1500.0, 500.0}, {5000, 4e-3, 5000, 0}}) {
        const Equilibrium found = equilibriumOf(twoCables(1000, formatted("[{}, 0]", force)));
        EXPECT_NEAR(found.layout.at(found.displacements, 1)[0], moved, 1e-9);
        EXPECT_TRUE(isClose(valueOf(found.forces).axial, Eigen::Vector2d(left, right), 1e-7));
    }
}

TEST(Cables, AStraightOneCarriesALoadBySagging) {
    for (const double prestress : {1000.0, 0.0, -5e4}) {
        const Equilibrium found = equilibriumOf(twoCables(prestress, "[0, -300]"));
        const double sag = -found.layout.at(found.displacements, 1)[1];
        const double length = std::hypot(1, sag);
        EXPECT_NEAR(2 * (prestress + 1e6 * (length - 1)) * sag / length, 300, 1e-3) << prestress;
    }
}

TEST(Cables, ATautStringHasItsHarmonics) {
    constexpr int pieces = 60;
    const auto nodes =
        transformed(allIndices(pieces + 1), [](int node) { return formatted("[{}, 0]", 0.1 * node); });
    const auto bars =
        transformed(allIndices(pieces), [](int bar) { return formatted("[{}, {}]", bar + 1, bar + 2); });
    const Scene string = sceneFrom(
        formatted(R"("model": {{"nodes": [{}], "bars": [{}], "area": 1e-4, "density": 1e4, "element": "cable",
        "members": [{{"bars": "all", "prestress": 3600}}]}}, "supports": [{{"nodes": [1, 61]}}], "loads": [])",
                  joined(nodes), joined(bars)));
    EXPECT_TRUE(isClose(frequenciesOf(string, 3), Eigen::Vector3d(5, 10, 15), 2e-3));
}

TEST(Cables, ANetWithNoPrestressFindsAnEquilibrium) {
    constexpr int side = 7;
    std::vector<std::string> nodes;
    std::vector<std::string> bars;
    std::vector<std::string> edge;
    for (int node = 0; node < side * side; ++node) {
        const auto [row, column] = std::div(node, side);
        nodes.push_back(formatted("[{}, {}, {}]", column, row, 0.1 * (column - 3) * (row - 3)));
        for (const int step : {column > 0 ? 1 : 0, row > 0 ? side : 0}) {
            if (step > 0) {
                bars.push_back(formatted("[{}, {}]", node + 1 - step, node + 1));
            }
        }
        if (row % (side - 1) == 0 || column % (side - 1) == 0) {
            edge.push_back(std::to_string(node + 1));
        }
    }
    const Scene net = sceneFrom(formatted(
        R"("model": {{"nodes": [{}], "bars": [{}], "area": 1e-4, "element": "cable"}}, "supports": [{{"nodes": [{}]}}],
        "loads": [{{"type": "point", "node": 18, "force": [0, 0, -2000]}}, {{"type": "gravity"}}])",
        joined(nodes), joined(bars), joined(edge)));
    const Equilibrium found = equilibriumOf(net);
    const Truss& truss = net.truss();
    Vec3 pull;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        const auto [from, to] = truss.bars()[bar];
        const Vec3 chord = truss.span(bar) + found.layout.at(found.displacements, to) -
                           found.layout.at(found.displacements, from);
        const double force = valueOf(found.forces).axial[bar];
        EXPECT_GE(force, 0);
        pull = pull + ((from == 17 ? force : 0) - (to == 17 ? force : 0)) * normalised(chord);
    }
    EXPECT_LT(norm(pull - Vec3{0, 0, 2000 + 2 * 1e-4 * 7850 * 9.81}), 0.5);
}

TEST(Cables, LinearGeometrySaysWhatItLeavesOut) {
    EXPECT_TRUE(
        mentions(equilibriumOf(open({"guyed-mast"}, {"geometry=linear", "model.detail=0.25"})).warnings,
                 {"cables can push"}));
}

TEST(Breaking, ASpringBreaksAtItsStrengthAndTheWeightFallsFreely) {
    const Response run = simulate(*setUp(droppedWeight()), {1});
    // The force is mg(1 − cos 10t).
    const double time = std::acos(-0.5) / 10;
    const std::vector<Breaks::Entry>& breaks = valueOf(run.nonlinear).breaks->entries;
    ASSERT_EQ(breaks.size(), 1U);
    EXPECT_NEAR(breaks[0].time, time, 1e-3);
    const double since = 1 - time;
    EXPECT_NEAR(-run.probes[0](1, run.probes[0].cols() - 1),
                0.15 + std::sin(10 * time) * since + 5 * since * since, 0.02);
    const EnergyBalance& energy = valueOf(run.balance);
    EXPECT_NEAR(energy.broken, 1500.0 * 1500 / 2e4, 1.5);
    EXPECT_LT(std::abs(energy.integrator), 1e-3 * energy.work);
}

TEST(Breaking, ABeamThatBreaksOffTumblesAwayWithoutStoppingTheRun) {
    for (const char* nodes : {"[[0, 0], [2, 0], [5, 1]]", "[[0, 0, 0], [2, 0, 0], [5, 1, 1]]"}) {
        const auto setup = setUp(sceneFrom(formatted(
            R"("model": {{"nodes": {}, "bars": [[1, 2], [2, 3]], "element": "beam", "divisions": 3, "section": {{"shape": "rod", "diameter": 0.05}}}},
            "supports": [{{"nodes": [1]}}], "loads": [{{"type": "gravity", "acceleration": 10}}], "geometry": "nonlinear", "initial": "static", "time": {{"step": 0.01}})",
            nodes)));
        LiveRun run(setup);
        ASSERT_TRUE(run.breakMember(1));
        run.advanceTo(3);
        const Snapshot fallen = run.snapshot();
        const int up = setup->scene.truss().dimension() - 1;
        EXPECT_NEAR(fallen.displacementOf(2)[up], -45, 5);
        const Vec3 chord = setup->scene.truss().span(1) + fallen.displacementOf(2) - fallen.displacementOf(1);
        EXPECT_NEAR(norm(chord), norm(setup->scene.truss().span(1)), 0.01);
    }
}

TEST(Breaking, ARewindMendsAndAReplayIsWhatWasSeen) {
    const Scene scene =
        open({"bridge"}, {"geometry=nonlinear", "model.detail=0.4", R"(loads=[{"type": "gravity"}])"});
    const auto setup = setUp(scene);
    const double period = setup->period;
    LiveRun run(setup);
    run.advanceTo(0.31 * period);
    EXPECT_FALSE(run.breakMember(100'000));
    ASSERT_TRUE(run.breakMember(3));
    run.advanceTo(period);
    run.lookBack(0.2 * period);
    EXPECT_FALSE(run.snapshot().law.breaks);
    run.advanceTo(0.52 * period);
    EXPECT_FALSE(run.snapshot().law.breaks);
    ASSERT_TRUE(run.breakMember(5));
    run.advanceTo(1.5 * period);
    const Snapshot seen = run.snapshot();
    EXPECT_TRUE(isBroken(seen.law.breaks, 4) && !isBroken(seen.law.breaks, 2));
    EXPECT_EQ(seen.axialForces[4], 0);

    const Scratch scratch;
    saveEventLog(*run.events(), scene, scratch.path("take.json"));
    Replay replay(scene, readEventLog(scratch.path("take.json"), scene), {});
    const Snapshot again = replay.advanceTo(1.5 * period).snapshot();
    EXPECT_TRUE(isClose(*again.exactDisplacements, *seen.exactDisplacements, 1e-5));
}

TEST(Breaking, ALinearRunLosesNoMember) {
    LiveRun run(setUp(mast(2)));
    EXPECT_FALSE(run.breakMember(1));
}

TEST(Breaking, WhatIsLeftSwingsUnderTheDefaultDamping) {
    LiveRun run(setUp(sceneFrom(
        R"("model": {"nodes": [[0, 0], [2, 0], [1, -1]], "bars": [[1, 3], [2, 3]], "area": 1e-4, "density": 0, "point_masses": [{"node": 3, "mass": 100}]},
        "supports": [{"nodes": [1, 2]}], "loads": [{"type": "gravity", "acceleration": 10}], "geometry": "nonlinear", "initial": "static")")));
    ASSERT_TRUE(run.breakMember(2));
    run.advanceTo(std::comp_ellint_1(std::sin(pi / 8)) * std::sqrt(std::sqrt(2.0) / 10));
    EXPECT_NEAR(run.snapshot().displacementOf(2)[0], -1, 0.005);
}

TEST(Cables, AreReadFromATable) {
    const Scratch scratch;
    const Scene scene = open({scratch.write("nodes.csv", "node,x,y\n1,0,0\n2,0,4\n3,3,0\n"),
                              scratch.write("members.csv", "from,to,element\n1,2,bar\n2,3,Cable\n")});
    EXPECT_EQ(traitsOf(scene), (std::vector<MemberTraits>{{}, {.isCable = true}}));
    EXPECT_TRUE(isNonlinear(scene));
}

TEST(Cables, StayWhatTheyAreWhenSplitCopiedOrWelded) {
    const Scene guyed = sceneFrom(R"("model": {"nodes": [[0, 0], [0, 4], [3, 0]], "bars": [[1, 2], [2, 3]],
        "members": [{"bars": [2], "element": "cable", "prestress": 500, "strength": 9000}]}, "supports": [{"nodes": [1, 3]}])");
    const MemberTraits guy{true, 500, 9000};
    EXPECT_EQ(traitsOf(withBarSplit(guyed, 1, {1.5, 2})), (std::vector<MemberTraits>{{}, guy, guy}));
    EXPECT_EQ(traitsOf(withCopies(guyed, mirrorImage({0, 1, 2}, 0, 0))),
              (std::vector<MemberTraits>{{}, guy, guy}));
    EXPECT_TRUE(hasBeams(welded(guyed)));
    EXPECT_EQ(traitsOf(welded(guyed)), (std::vector<MemberTraits>{{}, guy}));
    EXPECT_FALSE(canBeWelded(twoCables(0, "[0, -1]")));
}

/// One of two springs of 1e4 N/m breaks. The other then lets 100 kg swing at 10 rad/s, with α + 100β = 2.
TEST(Breaking, KeepsTheDampingThatWasGivenAsCoefficients) {
    LiveRun run(setUp(sceneFrom(
        R"("model": {"nodes": [[0, 0], [0, 1], [0, -1]], "bars": [[1, 2], [1, 3]], "area": 1e-6, "youngs_modulus": 1e10, "density": 0,
        "point_masses": [{"node": 1, "mass": 100}]}, "supports": [{"nodes": [2, 3]}, {"nodes": [1], "fix": "x"}], "loads": [{"type": "gravity", "acceleration": 10}],
        "geometry": "nonlinear", "initial": "static", "damping": {"mass": 1.5, "stiffness": 0.005}, "time": {"step": 0.001})")));
    ASSERT_TRUE(run.breakMember(2));
    const double halfPeriod = pi / std::sqrt(99);
    run.advanceTo(halfPeriod);
    EXPECT_NEAR(run.snapshot().displacementOf(0)[1], -0.1 - 0.05 * std::exp(-halfPeriod), 2e-5);
}

/// Its stays all go slack at twice the bare column's Euler load. A slight bow then tightens those of one
/// side.
TEST(Cables, AStayedColumnStandsPastTheLoadThatSlackensItsStays) {
    const Equilibrium found =
        equilibriumOf(sceneFrom(R"("model": {"nodes": [[0, 0], [0, 3], [0, 6], [-0.4, 3], [0.4, 3]],
        "bars": [[1, 2], [2, 3], [2, 4], [2, 5], [1, 4], [4, 3], [1, 5], [5, 3]], "element": "beam", "section": {"shape": "rod", "diameter": 0.05},
        "members": [{"bars": [5, 6, 7, 8], "element": "cable", "prestress": 500, "section": {"shape": "rod", "diameter": 0.006}}]},
        "supports": [{"nodes": [1], "fix": "xy"}, {"nodes": [3], "fix": "x"}], "loads": [{"type": "point", "node": 3, "force": [0, -45000]}])"));
    const double bow = found.layout.at(found.displacements, 1)[0];
    const Vector& forces = valueOf(found.forces).axial;
    EXPECT_LT(std::abs(bow), 0.005);
    EXPECT_GT(forces[bow > 0 ? 6 : 4], 1);
    EXPECT_EQ(forces[bow > 0 ? 4 : 6], 0);
}

}  // namespace
}  // namespace sway::test
