#include "core/playback/probe.h"

#include "core/analysis/suggested_loads.h"
#include "core/constraints/joint_matrices.h"
#include "core/model/defaults.h"
#include "core/playback/live_run.h"
#include "tests/support/linkages.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

TEST(Probe, ReadsAnOscillatorUnderASuddenForce) {
    const auto setup = setUp(oscillator({"time.step=0.01"}));
    const CoupledModel& model = *setup->dynamics.model;
    LiveRun run(setup);
    run.advanceTo(1);
    const Snapshot snapshot = run.snapshot();
    const double u = 1 - std::cos(snapshot.time);
    EXPECT_NEAR(Probe{.number = 2}.read(model, valueOf(snapshot.state)), u, 1e-9);
    EXPECT_NEAR(Probe{.number = 2}.readRate(model, valueOf(snapshot.state)), std::sin(snapshot.time), 1e-9);
    const BarForce bar = barForceIn(*setup, snapshot, 0);
    EXPECT_NEAR(bar.force, u, 1e-9);
    EXPECT_NEAR(bar.stress * materialOf(setup->scene).area.at(0), u, 1e-9);
}

TEST(Probe, ItsFrequencyResponseFollowsTheClosedFormThroughThePeak) {
    const auto [frequencies, amplitudes, lags] =
        frequencyResponse(*setUp(oscillator({"damping.ratio=0.001"})), {.number = 2});
    const Eigen::ArrayXd omega = 2 * pi * frequencies;
    EXPECT_TRUE(isClose(amplitudes,
                        ((1 - omega.square()).square() + (0.002 * omega).square()).rsqrt().matrix(), 1e-6));
    EXPECT_NEAR(amplitudes.maxCoeff(), 500, 1e-3);
    const auto lagAt = [](double ratio) { return std::atan2(0.002 * ratio, 1 - ratio * ratio) / radians(1); };
    EXPECT_TRUE(isClose(lags, omega.matrix().unaryExpr(lagAt), 1e-6));
}

TEST(Probe, TheRootMeanSquareSkipsSamplesOfAnotherSize) {
    History::Samples samples;
    for (const Vector& position : {Vector{{1.0, -2.0}}, Vector{{9.0, 9.0, 9.0}}, Vector{{7.0, 2.0}}}) {
        samples.push_back(std::make_shared<History::Sample>(History::Sample{.state = {position}}));
    }
    EXPECT_TRUE(isClose(rootMeanSquares(samples, 2), Vector{{5.0, 2.0}}, 1e-15));
}

TEST(JointMatrices, TwoPointMassesOnALinkHaveTheirReducedMass) {
    const Scene scene =
        hanging(R"({"name": "p", "mass": 2, "position": [0,0]}, {"name": "q", "mass": 6, "position": [1,1]})",
                R"({"type": "link", "a": {"body": "p"}, "b": {"body": "q"}})");
    State state;
    state.linkage.bodies.resize(2);
    EXPECT_TRUE(
        isClose(matricesOf(*analyse(scene).reducedModel(), state, 0, 1).effectiveMass, Matrix{{1.5}}, 1e-13));
}

TEST(JointMatrices, ASupportsConnectionIsKnownByItsNodeAndAxis) {
    const auto model = analyse(oscillator({"constraints.method=indirect", "basis.type=full"})).reducedModel();
    ASSERT_EQ(model->linkage().connections.size(), 3);
    for (int connection = 0; const auto& wanted : {std::pair(0, 0), std::pair(0, 1), std::pair(1, 1)}) {
        const auto [node, axis] = supportOf(*model, connection++);
        EXPECT_EQ(std::pair(node, axis), wanted);
    }
}

TEST(SuggestedLoads, AForceIsAFifthOfThoseThatAreThere) {
    const auto setup = setUp(oscillator());
    EXPECT_EQ(suggestedLoad(PointLoad{}, setup->scene, setup.get(), {1}),
              (Load{.kind = PointLoad{1, {0.2, 0, 0}}}));
    EXPECT_NEAR(suggestedLoad(GroundLoad{}, setup->scene, setup.get(), {}).signal.frequency, 0.8 / (2 * pi),
                1e-6);
}

}  // namespace
}  // namespace sway::test
