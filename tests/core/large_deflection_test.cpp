#include "core/analysis/path.h"
#include "core/analysis/response.h"
#include "core/analysis/tuned_damper.h"
#include "tests/support/frames.h"
#include "tests/support/linkages.h"

namespace sway::test {
namespace {

const std::string nonlinear = "geometry=nonlinear";

/// Two bars with EA = 1e6 rise by 0.1 over a half span of 1.
Scene shallowArch(double load, const std::vector<std::string>& overrides = {}) {
    return sceneFrom(
        formatted(
            R"("model": {{"nodes": [[-1, 0], [0, 0.1], [1, 0]], "bars": [[1, 2], [2, 3]], "area": 1e-4, "youngs_modulus": 1e10}},
        "supports": [{{"nodes": [1, 3]}}], "loads": [{{"type": "point", "node": 2, "force": [0, {}]}}], "geometry": "nonlinear")",
            -load),
        overrides);
}

/// The load that holds its apex at this height.
double loadOnArch(double height) {
    return 2e6 * height * (1 / std::hypot(1, height) - 1 / std::hypot(1, 0.1));
}

double limitLoadOfArch() {
    return loadOnArch(std::sqrt(std::cbrt(1.01) - 1));
}

Scene swayingMast(const std::vector<std::string>& overrides) {
    std::vector<std::string> all{
        nonlinear,
        R"(loads=[{"type": "point", "node": 121, "force": [4e4, 1e4, 0], "signal": {"type": "ramp", "duration": 2}}])",
        "time.duration=4", "time.step=0.02"};
    append(all, overrides);
    return mast(30, all);
}

TEST(LargeDeflection, SmallLoadsGiveTheLinearAnswer) {
    const std::string onPortal =
        R"(loads=[{"type": "point", "node": 2, "force": [10, 0]}, {"type": "line", "bars": [2], "force": [0, -5]}])";
    for (Scene scene : {portalOf({onPortal, "time.integrator=newmark", "basis.type=full", "time.step=5e-4",
                                  "time.duration=0.1"}),
                        mast(4, {"loads.0.speed=2", "time.integrator=newmark", "basis.type=full",
                                 "time.step=5e-4", "time.duration=0.1"})}) {
        const Equilibrium small = equilibriumOf(scene);
        const Matrix run = simulate(*setUp(scene), {scene.truss().nodeCount() - 2}).probes[0];
        scene.geometry = Geometry::Nonlinear;
        const Equilibrium large = equilibriumOf(scene);
        for (const int node : scene.truss().usedNodes()) {
            EXPECT_LT(
                norm(large.layout.at(large.displacements, node) - small.layout.at(small.displacements, node)),
                1e-4 * largestOf(small.displacements));
        }
        EXPECT_TRUE(isClose(valueOf(large.forces).axial, valueOf(small.forces).axial, 1e-4));
        EXPECT_TRUE(isClose(simulate(*setUp(scene), {scene.truss().nodeCount() - 2}).probes[0], run, 3e-3));
    }
}

TEST(LargeDeflection, ACantileverFollowsTheElastica) {
    // These are the elliptic integrals' values for PL²/EI = 10.
    const Equilibrium bent =
        equilibriumOf(frameOf("[[0, 0], [40, 0]]", "[[1, 2]]", R"([{"nodes": [1]}])",
                              R"([{"type": "point", "node": 2, "force": [0, -5e4]}])", {nonlinear}));
    const Vec3 tip = bent.layout.at(bent.displacements, 1);
    EXPECT_NEAR(tip[0] / 40, -0.55500, 3e-4);
    EXPECT_NEAR(tip[1] / 40, -0.81061, 3e-4);
    EXPECT_NEAR(bent.layout.rotationAt(bent.displacements, 1)[2], -1.43029, 3e-4);
    EXPECT_NEAR(valueOf(bent.forces).members[0].largestMoment, 5e4 * (40 + tip[0]), 1);
}

/// A moment of fixed direction winds a round rod about that direction, at the rate M/EI.
TEST(LargeDeflection, AnEndMomentWindsARodIntoARingOrAHelix) {
    for (const Vec3& axis : {Vec3{0, 0.6, 0.8}, Vec3{0.6, 0, 0.8}}) {
        for (const double angle : {2.0, 2 * pi}) {
            const Vec3 moment = (angle / 4 * SteelBeam::e * 8e-6) * axis;
            const Equilibrium wound = equilibriumOf(frameOf(
                "[[0, 0, 0], [4, 0, 0]]", "[[1, 2]]", R"([{"nodes": [1]}])",
                formatted(R"([{{"type": "point", "node": 2, "moment": [{}, {}, {}]}}])", moment[0], moment[1],
                          moment[2]),
                {nonlinear, R"(model.section={"area": 0.005, "iy": 8e-6, "iz": 8e-6, "j": 1.6e-5})"}));
            const Vec3 across = unitAxis(0) - axis[0] * axis;
            const Vec3 tip = 4 * axis[0] * axis + (4 / angle) * (std::sin(angle) * across +
                                                                 (1 - std::cos(angle)) * cross(axis, across));
            EXPECT_LT(norm(Vec3{4, 0, 0} + wound.layout.at(wound.displacements, 1) - tip), 0.01)
                << axis[0] << ", " << angle;
        }
    }
}

TEST(LargeDeflection, ThePathOfAnArchPassesBothLimitPoints) {
    const TracedPath path = tracePath(shallowArch(100), 0.25);
    ASSERT_EQ(path.limitPoints.size(), 2U);
    for (std::size_t point = 0; point < path.points.size(); ++point) {
        EXPECT_NEAR(100 * path.points[point]->factor, loadOnArch(0.1 + path.displacementOf(1, point)[1]),
                    1e-4);
        if (std::ranges::count(path.limitPoints, point) == 0) {
            EXPECT_EQ(path.points[point]->isStable,
                      point < path.limitPoints[0] || point > path.limitPoints[1]);
        }
    }
    EXPECT_NEAR(100 * path.points[path.limitPoints[0]]->factor, limitLoadOfArch(), 1e-4);
    EXPECT_NEAR(path.displacementOf(1, path.points.size() - 1)[1], -0.25, 1e-9);
    const double lastByDefault = 100 * tracePath(shallowArch(100), {}).points.back()->factor;
    EXPECT_TRUE(lastByDefault > 2 * limitLoadOfArch() && lastByDefault < 3 * limitLoadOfArch());
}

TEST(LargeDeflection, StaticsSaysWhenItSnapped) {
    for (const double share : {0.99, 1.01}) {
        const Equilibrium found = equilibriumOf(shallowArch(share * limitLoadOfArch()));
        const double height = 0.1 + found.layout.at(found.displacements, 1)[1];
        EXPECT_NEAR(loadOnArch(height), share * limitLoadOfArch(), 1e-4);
        EXPECT_EQ(height < 0, share > 1);
        EXPECT_EQ(static_cast<bool>(mentions(found.warnings, {"snapped"})), share > 1);
    }
}

TEST(LargeDeflection, APendulumFromTheLevelHasItsEllipticPeriod) {
    for (const char* element : {"bar", "cable", "beam"}) {
        const Scene scene = sceneFrom(formatted(
            R"("model": {{"nodes": [[0, 0], [1, 0]], "bars": [[1, 2]], "element": "{}", "area": 1e-4, "density": 1, "point_masses": [{{"node": 2, "mass": 10}}]}},
            "supports": [{{"nodes": [1], "fix": "xy"}}], "loads": [{{"type": "gravity", "acceleration": 10}}], "geometry": "nonlinear", "initial": "rest",
            "damping": {{"mass": 0, "stiffness": 1e-4}}, "time": {{"step": 0.002, "duration": 1.5}})",
            element));
        const Response swing = simulate(*setUp(scene), {1});
        const Matrix& bob = swing.probes[0];
        Index lowest = 0;
        bob.row(1).minCoeff(&lowest);
        EXPECT_NEAR(swing.times[lowest], std::comp_ellint_1(std::sqrt(0.5)) / std::sqrt(10), 0.002)
            << element;
        EXPECT_NEAR(bob.row(0).minCoeff(), -2, 1e-3)
            << element;  // Damping the rate of strain does not slow a rotation.
    }
}

TEST(LargeDeflection, TheEnergyBalanceClosesWithLittleForTheIntegrator) {
    const auto lostAt = [](double step) {
        const Scene scene = shallowArch(1.5 * limitLoadOfArch(),
                                        {"model.point_masses=[{\"node\": 2, \"mass\": 50}]", "initial=rest",
                                         "time.duration=1", formatted("time.step={}", step)});
        const Response run = simulate(*setUp(scene), {1});
        const EnergyBalance& energy = valueOf(run.balance);
        const double sunk = -run.probes[0](1, run.probes[0].cols() - 1);
        EXPECT_NEAR(energy.work, 1.5 * limitLoadOfArch() * sunk, 1e-6 * energy.work);
        EXPECT_NEAR(energy.elastic,
                    1e6 / std::hypot(1, 0.1) * std::pow(std::hypot(1, 0.1 - sunk) - std::hypot(1, 0.1), 2),
                    1e-6 * energy.work);
        EXPECT_LT(std::abs(energy.imbalance()), 1e-9 * energy.work);
        return std::abs(energy.integrator) / energy.work;
    };
    EXPECT_LT(lostAt(2.5e-4), std::min(1e-3, lostAt(2e-3) / 10));
}

TEST(LargeDeflection, ALinearBasisLocksAndEitherCureFreesIt) {
    const Matrix full = simulate(*setUp(swayingMast({"basis.type=full"})), {120}).probes[0];
    ASSERT_GT(full.row(0).maxCoeff(), 0.06 * 60);
    const auto reduced = [](const std::string& basis) {
        return simulate(*setUp(swayingMast({"basis=" + basis})), {120});
    };
    const Response locked = reduced(R"({"type": "modes", "size": 4, "enrichment": "none"})");
    EXPECT_LT(locked.probes[0].row(0).maxCoeff(), 0.7 * full.row(0).maxCoeff());
    EXPECT_GT(valueOf(locked.errorEstimate), 0.2);
    EXPECT_TRUE(isClose(reduced(R"({"size": 20, "enrichment": "derivatives"})").probes[0], full, 5e-3));
    const Response grown = reduced(R"({"type": "modes", "size": 4})");
    EXPECT_TRUE(isClose(grown.probes[0], full, 5e-3));
    EXPECT_FALSE(valueOf(grown.nonlinear).grown.empty());
}

TEST(LargeDeflection, CompareMeasuresAReducedRunAgainstTheFullOne) {
    const Errors errors =
        valueOf(simulate(*setUp(swayingMast({"basis.size=20", "compare=full"})), {}).errors);
    EXPECT_GT(errors.displacement.relative(), 0);
    EXPECT_LT(errors.displacement.relative(), 0.005);
    EXPECT_LT(errors.force.relative(), 0.02);
}

TEST(LargeDeflection, AFrameSaysThatItRunsInFull) {
    const auto setup = setUp(portalOf({nonlinear, "basis.size=5"}));
    EXPECT_TRUE(setup->dynamics.model->basis->isIdentity());
    EXPECT_TRUE(mentions(setup->warnings, {"frame", "full model"}));
}

TEST(LargeDeflection, ABodyOnASpringMovesAsInLinearTheoryWhileItsMotionIsSmall) {
    const std::vector<std::string> damper{
        R"(bodies=[{"name": "bob", "mass": 60, "position": [-1, 0, 12]}])",
        R"(joints=[{"type": "link", "a": {"body": "bob"}, "b": {"node": 25}, "stiffness": 2e5, "damping": 500}])",
        R"(loads=[{"type": "point", "node": 25, "force": [10, 0, 0]}])", "time.step=5e-4",
        "time.duration=0.3"};
    Scene scene = mast(6, damper);
    scene.basis.type = BasisType::Full;
    const Response linear = simulate(*setUp(scene), {24}, {}, {0});
    scene.geometry = Geometry::Nonlinear;
    for (const BasisSettings& basis : {scene.basis, BasisSettings{.size = 20}}) {
        scene.basis = basis;
        const Response large = simulate(*setUp(scene), {24}, {}, {0});
        EXPECT_TRUE(isClose(large.probes[0], linear.probes[0], 0.01));
        EXPECT_TRUE(isClose(large.bodies[0].row(0), linear.bodies[0].row(0), 0.01));
    }
    EXPECT_TRUE(mentions(messageOf<InputError>([&] { tracePath(scene, 1.0); }), {"bodies"}));
}

TEST(LargeDeflection, AStepCanBeCancelledAndThenTakenAgain) {
    const auto setup = setUp(swayingMast({"basis.type=full"}));
    Simulation undisturbed(setup->dynamics);
    Simulation cancelled(setup->dynamics);
    undisturbed.advanceTo(0.5);
    {
        const Progress stops{.listener = [calls = 0](const std::string&, double) mutable {
            if (++calls == 9) {
                throw Cancelled();
            }
        }};
        const ProgressScope scope(&stops);
        EXPECT_THROW(cancelled.advanceTo(0.5), Cancelled);
    }
    cancelled.advanceTo(0.5);
    EXPECT_TRUE(isClose(cancelled.state().position, undisturbed.state().position, 1e-6));
}

TEST(LargeDeflection, ASuddenLoadOnABeamDissipatesWhatLinearTheorySays) {
    Scene scene = cantileverOf(R"([{"type": "point", "node": 2, "force": [0, -200]}])", {"basis.type=full"});
    const Response linear = simulate(*setUp(scene), {1});
    const double dissipated =
        -200 * linear.probes[0](1, linear.times.size() - 1) - linear.energies[linear.times.size() - 1];
    scene.geometry = Geometry::Nonlinear;
    const Response large = simulate(*setUp(scene), {1});
    EXPECT_NEAR(valueOf(large.balance).dissipated, dissipated, 0.03 * dissipated);
    EXPECT_LT(std::abs(valueOf(large.balance).integrator), 0.03 * dissipated);
}

TEST(LargeDeflection, ATunedDamperCalmsAResonanceInFullAndReduced) {
    const Scene bare =
        mast(12, {nonlinear, "damping.ratio=0.005", R"(loads=[{"type": "gravity"}])", "initial=static"});
    const auto setup = setUp(bare);
    const TunedDamper damper = tuneDamper(*setup, {});
    const auto swayOf = [&](Scene scene) {
        scene.loads->push_back({PointLoad{damper.node, 10 * damper.direction},
                                {.type = Signal::Type::Sine, .frequency = 1 / setup->period}});
        scene.time = {.step = setup->period / 40, .duration = 30 * setup->period};
        const Matrix moves = simulate(*setUp(scene), {damper.node}).probes[0];
        return (moves.colwise() - moves.col(0)).colwise().norm().maxCoeff();
    };
    Scene damped = withDamper(bare, damper);
    const double calmed = swayOf(damped);
    EXPECT_LT(calmed, 0.3 * swayOf(bare));
    damped.basis.size = 20;
    EXPECT_NEAR(swayOf(damped), calmed, 0.01 * calmed);
    damped.geometry = Geometry::Linear;
    EXPECT_NEAR(swayOf(damped), calmed, 0.02 * calmed);
}

TEST(LargeDeflection, ARunSaysWhenItsIntegratorTakesMuch) {
    const auto warningsAt = [](const std::string& step) {
        return simulate(*setUp(oscillator({nonlinear, "loads.0.force=[0.01, 0]", "time.duration=400",
                                           "time.step=" + step})),
                        {})
            .warnings;
    };
    EXPECT_TRUE(mentions(warningsAt("4"), {"integrator has taken", "time.step"}));
    EXPECT_FALSE(mentions(warningsAt("0.1"), {"integrator"}));
}

TEST(LargeDeflection, ARunThatBucklesWithoutMassSaysWhere) {
    const Scene strut = sceneFrom(
        R"("model": {"nodes": [[0, 0], [0, 1], [0, 2]], "bars": [[1, 2], [2, 3]], "area": 1e-4, "density": 0,
        "point_masses": [{"node": 3, "mass": 10}]}, "geometry": "nonlinear", "damping": {"ratio": 0}, "time": {"duration": 2, "step": 0.01},
        "supports": [{"nodes": [1]}, {"nodes": [3], "fix": "x"}, {"nodes": [2], "stiffness": [100, 0]}],
        "loads": [{"type": "point", "node": 3, "force": [0, -100], "signal": {"type": "ramp", "duration": 2}}])");
    Simulation run(setUp(strut)->dynamics);
    EXPECT_TRUE(
        mentions(messageOf<BlowUp>([&] { run.advanceTo(2); }), {"did not converge", "buckles at node 2"}));
    EXPECT_NEAR(run.time(), 1,
                0.03);  // The load is then half of the spring's stiffness times a bar's length.
    EXPECT_TRUE(run.state().position.allFinite());
}

/// The two limit loads are only 0.6% apart.
TEST(LargeDeflection, ThePathFindsASnapThatIsSmallBesideItsSteps) {
    constexpr double h = 1.02;
    const TracedPath path = tracePath(sineArch(h, 40), {});
    ASSERT_EQ(path.limitPoints.size(), 2U);
    EXPECT_NEAR(path.points[path.limitPoints[0]]->factor - path.points[path.limitPoints[1]]->factor,
                2 * std::sqrt(4 * std::pow(h * h - 1, 3) / 27), 1e-3);
}

}  // namespace
}  // namespace sway::test
