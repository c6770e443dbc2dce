#include "core/assembly/excitation.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/signal.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

using enum Signal::Type;

Vector totalOf(const Vector& pattern) {
    return pattern.reshaped(3, pattern.size() / 3).rowwise().sum();
}

Vector meanDrag(const Assembly& assembly, const WindLoad& wind) {
    return meanPattern(assembly, {wind});
}

TEST(Signals, HaveTheirShapes) {
    EXPECT_EQ(valueAt({}, 0), 1);
    EXPECT_EQ(valueAt({.type = Ramp, .duration = 4}, 1), 0.25);
    EXPECT_EQ(valueAt({.type = Ramp, .duration = 4}, 9), 1);
    EXPECT_NEAR(valueAt({.type = Sine, .frequency = 2}, 1.0 / 24), 0.5, 1e-15);
    const Signal gust{.type = Gust, .start = 2, .duration = 4};
    EXPECT_EQ(valueAt(gust, 1.9), 0);
    EXPECT_NEAR(valueAt(gust, 3), 0.5, 1e-15);
    EXPECT_EQ(valueAt(gust, 4), 1);
    EXPECT_EQ(valueAt(gust, 6.1), 0);
    // From 1 to 3 Hz in 4 s, the phase is t + t²/4 cycles; then 3 more a second.
    const Signal sweep{.type = Sweep, .duration = 4, .from = 1, .to = 3};
    EXPECT_NEAR(valueAt(sweep, 1), 1, 1e-12);
    EXPECT_NEAR(valueAt(sweep, 4.25), -1, 1e-12);
}

TEST(Wind, DragOnAnUprightBarFollowsTheProfileAndTheDirection) {
    const Assembly pole =
        assemble(sceneFrom(R"("model": {"nodes": [[0, 0, 5], [0, 0, 85]], "bars": [[1, 2]], "width": 0.5})"));
    const double drag = 0.5 * 1.225 * 1.2 * 0.5 * 80 * std::pow(10 * std::pow(4, 0.25), 2);
    const Vector pattern = meanDrag(pole, {.speed = 10, .direction = 30, .exponent = 0.25});
    EXPECT_TRUE(
        isClose(pattern, drag / 2 * Vector{{std::sqrt(0.75), 0.5, 0, std::sqrt(0.75), 0.5, 0}}, 1e-13));
}

TEST(Wind, OnlyTheNormalPartDrags) {
    const Assembly strut =
        assemble(sceneFrom(R"("model": {"nodes": [[0, 0, 0], [4, 0, 3]], "bars": [[1, 2]], "width": 1})"));
    // The wind meets the bar at sin θ = 0.6, and the normal is (0.6, 0, −0.8).
    const double drag = 0.5 * 1.225 * 1.2 * 5 * 6 * 6;
    EXPECT_TRUE(isClose(totalOf(meanDrag(strut, {.speed = 10, .exponent = 0})), drag * Vector{{0.6, 0, -0.8}},
                        1e-13));
}

TEST(Wind, TurbulentDragIsTheDerivativeOfTheMeanDrag) {
    const Assembly assembly = assemble(mast(7));
    const WindLoad wind{.speed = 20, .direction = 25, .turbulence = 0.1};
    const Matrix patterns = loadPatterns(assembly, {{wind}}).rightCols(Turbulence::channelCount);
    const auto difference = [&](double WindLoad::* member, double change) -> Vector {
        WindLoad more = wind;
        WindLoad less = wind;
        more.*member += change * 1e-4;
        less.*member -= change * 1e-4;
        return (meanDrag(assembly, more) - meanDrag(assembly, less)) / 2e-4;
    };
    EXPECT_TRUE(isClose(patterns.leftCols(12).rowwise().sum(), difference(&WindLoad::speed, 0.1 * 20), 1e-8));
    EXPECT_TRUE(isClose(patterns.rightCols(12).rowwise().sum(),
                        difference(&WindLoad::direction, 0.08 / radians(1)), 1e-8));
}

TEST(Wind, TheClassroomWindGrowsWithHeightAboveTheLowestNode) {
    const Assembly pole =
        assemble(sceneFrom(R"("model": {"nodes": [[0, 0, 5], [0, 0, 9], [0, 0, -50]], "bars": [[1, 2]]})"));
    const Vector pattern = meanPattern(pole, {.kind = HeightLoad{.gradient = 3, .direction = 90}});
    EXPECT_EQ(pattern, (Vector{{0, 0, 0, 0, 12, 0, 0, 0, 0}}));
}

TEST(Wind, TheOtherKindHasTheSameOverturningMoment) {
    const Assembly assembly = assemble(mast(5));
    const auto moment = [&](const Load& load) {
        const Vector pattern = meanPattern(assembly, load);
        double sum = 0;
        for (int node = 0; node < assembly.truss().nodeCount(); ++node) {
            sum += pattern[3 * node] * assembly.truss().nodes()[node][2];
        }
        return sum;
    };
    const Load physical{.kind = WindLoad{.speed = 17}};
    const Load classroom = otherKindOfWind(assembly, physical);
    EXPECT_NEAR(moment(classroom) / moment(physical), 1, 1e-12);
    EXPECT_NEAR(std::get<WindLoad>(otherKindOfWind(assembly, classroom).kind).speed, 17, 1e-10);
}

Vector amplitudesAt(const Excitation& excitation, double time) {
    Vector amplitudes;
    excitation.amplitudes(time, amplitudes);
    return amplitudes;
}

TEST(Excitation, GoesOnWithoutAJumpWhenTheSpeedOrAFrequencyChanges) {
    const Assembly assembly = assemble(mast(5));
    const Excitation before(
        assembly, {{.kind = WindLoad{.speed = 10}, .signal = {.type = Sine, .frequency = 1.1}}}, {});
    Excitation after(assembly, {{.kind = WindLoad{.speed = 40}, .signal = {.type = Sine, .frequency = 3}}},
                     before);
    after.continueFrom(before, 7.3);
    EXPECT_TRUE(isClose(amplitudesAt(after, 7.3), amplitudesAt(before, 7.3), 1e-9));
}

TEST(Excitation, ANewSignalStartsWhenItIsChosenAndAGustAddsToTheWindAlone) {
    const Assembly assembly = assemble(mast(2));
    const Excitation before(assembly, {{.kind = HeightLoad{}}, {.kind = GravityLoad{}}}, {});
    Excitation after(
        assembly, {{.kind = HeightLoad{}, .signal = {.type = Ramp, .duration = 4}}, {.kind = GravityLoad{}}},
        before);
    after.continueFrom(before, 100);
    EXPECT_EQ(amplitudesAt(after, 101), (Vector{{0.25, 1}}));
    after.addGust(110, 2);
    EXPECT_EQ(amplitudesAt(after, 111), (Vector{{2, 1}}));
}

TEST(Loads, ThatHaveNothingToActOnAreWarnedOf) {
    const auto warningsFor = [](const std::string& load) {
        return setUp(sceneFrom(R"("model": {"nodes": [[0,0],[1,0],[5,0]], "bars": [[1,2]]},
            "supports": [{"nodes": [1]}, {"nodes": [2], "fix": "y"}], "loads": [)" +
                               load + "]"))
            ->warnings;
    };
    EXPECT_TRUE(
        mentions(warningsFor(R"({"type": "vector", "values": [0,0,0,0,1,0]})"), {"left out", "node 3"}));
    EXPECT_TRUE(mentions(warningsFor(R"({"type": "wind"})"), {"no height"}));
}

}  // namespace
}  // namespace sway::test
