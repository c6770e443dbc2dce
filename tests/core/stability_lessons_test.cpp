#include "core/analysis/path.h"
#include "core/analysis/response.h"
#include "core/playback/live_run.h"
#include "tests/support/lessons.h"
#include "tests/support/linkages.h"

namespace sway::test {
namespace {

Vec3 staticMoveOf(const Scene& scene, int node) {
    const Equilibrium found = equilibriumOf(scene);
    return found.layout.at(found.displacements, node);
}

Vector staticForcesOf(const Scene& scene) {
    return valueOf(equilibriumOf(scene).forces).axial;
}

TEST(Lessons, EulersColumn) {
    const std::string name = "18-eulers-column";
    const double inertia = pi * std::pow(0.06, 4) / 64;
    const double euler = pi * pi * 2.1e11 * inertia / 16;
    const Scene start = claiming(name, 0, {"41 kN", "15 MPa", "82 kN"});
    EXPECT_NEAR(euler, 82e3, 500);
    EXPECT_NEAR(-staticForcesOf(start)[0] / (pi * 0.03 * 0.03), 15e6, 0.5e6);
    EXPECT_NEAR(bucklingModesOf(*setUp(claiming(name, 1, {"twice this load"}))).factors[0], 2, 0.005);
    EXPECT_NEAR(bucklingModesOf(*setUp(claiming(name, 2, {"four times Euler's"}))).factors[1] * 41200,
                4 * euler, 0.01 * euler);
    const Scene soft = claiming(name, 3, {"90%", "32%"});
    EXPECT_NEAR(-staticForcesOf(soft)[0] / euler, 0.9, 0.005);
    EXPECT_NEAR(frequenciesOf(soft, 1)[0] / frequenciesOf(start, 1)[0], 0.32, 0.005);
    const Scene past = claiming(name, 4, {"5% over", "0.8 m"});
    EXPECT_NEAR(-std::get<PointLoad>(loadsOf(past)[0].kind).force[1] / euler, 1.05, 0.005);
    EXPECT_NEAR(staticMoveOf(past, 1)[0], 0.8, 0.05);
}

TEST(Lessons, TheDomeSnapsThrough) {
    const std::string name = "19-dome-snaps";
    EXPECT_NEAR(staticMoveOf(claiming(name, 0, {"20 cm", "3.7 cm"}), 0)[2], -0.037, 5e-4);
    const TracedPath path = tracePath(claiming(name, 1, {"66 kN", "1.33 times"}), {});
    // The limit load of this star dome is known to be 3.156e-4 EA.
    EXPECT_NEAR(5e4 * path.points[path.limitPoints.at(0)]->factor, 3.156e-4 * 2.1e8, 50);
    EXPECT_FALSE(path.points[path.limitPoints[0] + 1]->isStable);
    EXPECT_TRUE(mentions(tracePath(lesson(name, 0), 2.0).warnings, {"loop"}));

    LiveRun run(setUp(lesson(name, 0)));
    run.adopt(setUp(claiming(name, 2, {"70 kN", "45 cm", "now pull"})));
    run.advanceTo(6);
    EXPECT_NEAR(run.snapshot().displacementOf(0)[2], -0.45, 0.005);
    EXPECT_GT(run.snapshot().axialForces[0], 0);
    run.adopt(setUp(claiming(name, 3, {"50 kN again", "stays down"})));
    run.advanceTo(12);
    EXPECT_LT(run.snapshot().displacementOf(0)[2], -0.4);
}

TEST(Lessons, AGuyGoesSlack) {
    const std::string name = "20-slack-guy";
    constexpr int topToLeeward = 362;
    constexpr int top = 122;
    const Scene breeze = claiming(name, 0, {"12 kN", "all stay taut"});
    const Vector guys = staticForcesOf(breeze).tail(9);
    EXPECT_GT(guys[5], guys[2]);
    LiveRun run(setUp(breeze));
    for (int instant = 1; instant <= 60; ++instant) {
        run.advanceTo(0.1 * instant);
        EXPECT_GT(std::ranges::min(std::span<const float>(run.snapshot().axialForces).last(9)), 0);
    }
    const Scene storm = claiming(name, 1, {"45 m/s", "slack"});
    EXPECT_EQ(staticForcesOf(storm)[topToLeeward], 0);
    const Scene linear = claiming(name, 2, {"below zero", "less than three quarters"});
    EXPECT_LT(staticForcesOf(linear)[topToLeeward], 0);
    EXPECT_LT(staticMoveOf(linear, top)[0], 0.75 * staticMoveOf(storm, top)[0]);
    const Scene tight = claiming(name, 3, {"40 kN", "none goes slack", "sways less", "harder"});
    EXPECT_GT(staticForcesOf(tight).tail(9).minCoeff(), 0);
    EXPECT_LT(staticMoveOf(tight, top)[0], staticMoveOf(storm, top)[0]);
    EXPECT_LT(staticForcesOf(tight).minCoeff(), staticForcesOf(storm).minCoeff());
}

TEST(Lessons, TakeOneBarAway) {
    const std::string name = "21-one-bar-away";
    const Scene whole = claiming(name, 0, {"six bars more", "70%"});
    EXPECT_EQ(whole.truss().barCount() - (2 * whole.truss().nodeCount() - 3), 6);
    EXPECT_LT(largestOf(staticForcesOf(whole).head(12)), 0.7 * 700e3);
    EXPECT_LT(largestOf(staticForcesOf(whole).tail(19)), 0.7 * 350e3);

    const auto setup = setUp(claiming(name, 1, {"the truss stands", "about a fifth"}));
    LiveRun standing(setup);
    standing.trackPeaks(true);
    standing.breakMember(whole.lesson->steps[0].breaks.at(0));
    standing.advanceTo(12);
    const Snapshot settled = standing.snapshot();
    EXPECT_EQ(settled.law.breaks->entries.size(), 1U);
    EXPECT_NEAR(settled.peakForces[22] / settled.axialForces[22], 1.2, 0.03);

    LiveRun falling(setUp(claiming(name, 2, {"one after another", "falls"})));
    falling.breakMember(whole.lesson->steps[1].breaks.at(0));
    falling.advanceTo(2);
    const Snapshot fallen = falling.snapshot();
    ASSERT_GE(fallen.law.breaks->entries.size(), 3U);
    EXPECT_GT(fallen.law.breaks->entries.back().time, fallen.law.breaks->entries[1].time);
    EXPECT_LT(fallen.displacementOf(3)[1], -4);
    EXPECT_GT(falling.history().energy().broken, 0);
}

TEST(Lessons, WhyALinearBasisLocks) {
    const std::string name = "22-locking";
    const auto topOf = [](const Scene& scene) { return simulate(*setUp(scene), {48}).probes[0]; };
    const Scene start = claiming(name, 0, {"over 5 m", "over half a metre", "96 unknowns"});
    const Matrix full = topOf(start);
    EXPECT_EQ(setUp(start)->dynamics.model->size(), 96);
    EXPECT_GT(full(0, full.cols() - 1), 5);
    EXPECT_LT(full(1, full.cols() - 1), -0.5);
    EXPECT_LT(topOf(claiming(name, 1, {"less than half"})).row(0).maxCoeff(), 0.5 * full.row(0).maxCoeff());
    for (const std::size_t step : {2, 3}) {
        EXPECT_LT(
            valueOf(simulate(*setUp(claiming(name, step, {"within 1%"})), {}).errors).displacement.relative(),
            0.01);
    }
}

}  // namespace
}  // namespace sway::test
