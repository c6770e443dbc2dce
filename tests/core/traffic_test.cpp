#include "core/analysis/traffic.h"

#include "core/analysis/influence.h"
#include "core/analysis/response.h"
#include "core/analysis/statics.h"
#include "core/io/scene_schema.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/paths.h"
#include "core/playback/replay.h"
#include "core/playback/shown_results.h"
#include "tests/support/bridges.h"
#include "tests/support/frames.h"

namespace sway::test {
namespace {

constexpr double rigidity = SteelBeam::e * SteelBeam::iz;
const std::string pinAndRoller = R"([{"nodes": [1], "fix": "xy"}, {"nodes": [3], "fix": "y"}])";

std::string movingLoad(const std::string& keys) {
    return R"([{"type": "moving", )" + keys + "}]";
}

/// A simple span of 20 m, whose second member runs backward.
Scene crossedSpan(const std::string& keys, const std::vector<std::string>& overrides = {}) {
    return frameOf("[[0, 0], [10, 0], [20, 0]]", "[[1, 2], [3, 2]]", pinAndRoller,
                   movingLoad(R"("path": [1, 2, 3], "force": [0, -1e4], )" + keys), overrides);
}

/// The sag at the middle of that span without damping, by the modal series, `time` after one force has
/// entered.
double sagBySeries(double speed, double time) {
    constexpr double span = 20;
    const double on = std::clamp(time, 0.0, span / speed);
    double sag = 0;
    for (int mode = 1; mode < 40 && time > 0; mode += 2) {
        const double omega = std::pow(mode * pi / span, 2) * std::sqrt(rigidity / SteelBeam::massPerLength);
        const double drive = mode * pi * speed / span;
        const double size = 2e4 / (SteelBeam::massPerLength * span * (omega * omega - drive * drive));
        const double place = std::sin(drive * on) - drive / omega * std::sin(omega * on);
        const double rate = drive * (std::cos(drive * on) - std::cos(omega * on));
        sag += size * std::sin(mode * pi / 2) *
               (place * std::cos(omega * (time - on)) + rate / omega * std::sin(omega * (time - on)));
    }
    return sag;
}

Snapshot snapshotAt(const Scene& scene, double time) {
    LiveRun run(setUp(scene));
    run.trackReactions(true);
    run.advanceTo(time);
    return run.snapshot();
}

const NodeList& pathIn(const Loads& loads) {
    return loads.at(0).moving()->path;
}

TEST(Traffic, AxlesAndRepeatsAddUpAsTheModalSeriesSaysInEveryBasisAndIntegrator) {
    const std::vector<std::vector<std::string>> settings{
        {},
        {"basis.type=full"},
        {"basis.type=modes", "basis.size=8"},
        {"basis.type=ritz", "basis.size=8"},
        {"basis.type=pod", "basis.size=8"},
        {"time.integrator=newmark", "time.step=0.001"},
        {"time.integrator=rk4", "basis.type=modes", "basis.size=5"},
        {"time.integrator=verlet", "basis.type=modes", "basis.size=5"}};
    for (std::vector<std::string> overrides : settings) {
        overrides.insert(overrides.end(), {"damping.ratio=0", "time.duration=2.5"});
        const Scene scene =
            crossedSpan(R"("speed": 25, "start": 0.2, "axles": [5], "repeat": 1.3)", overrides);
        const Response response = simulate(analyse(scene).setup(), {1});
        const Vector wanted = response.times.unaryExpr([](double time) {
            return -sagBySeries(25, time - 0.2) - sagBySeries(25, time - 0.4) - sagBySeries(25, time - 1.5) -
                   sagBySeries(25, time - 1.7);
        });
        EXPECT_TRUE(isClose(response.probes[0].row(1).transpose(), wanted, 0.01)) << joined(overrides);
    }
}

TEST(Traffic, TheDefaultRunSeesTheLoadAcrossAndAShorterOneWarns) {
    const Scene scene = crossedSpan(R"("speed": 2, "start": 3, "axles": [0, 4])");
    const sway::Setup setup = analyse(scene).setup();
    EXPECT_NEAR(setup.duration, 3 + 24.0 / 2 + 5 * setup.period, 1e-9);
    EXPECT_EQ(explainCutLoad(setup, setup.duration), std::nullopt);
    EXPECT_TRUE(mentions(valueOf(explainCutLoad(setup, 10)), {"moving load", "15 s"}));
}

TEST(Traffic, ARepeatThatIsTrueSetsOutAsTheLastAxleLeaves) {
    const Excitation loads = analyse(crossedSpan(R"("speed": 2, "axles": [4], "repeat": true)")).excitation();
    EXPECT_EQ(loads.axlesAt(11).size(), 1U);
    const std::vector<Axle> again = loads.axlesAt(12 * 1000 + 6);
    ASSERT_EQ(again.size(), 2U);
    EXPECT_EQ(again[0].member, 1);
    EXPECT_NEAR(again[0].position, 0.8, 1e-9);
    EXPECT_EQ(again[1].member, 0);
    EXPECT_NEAR(again[1].position, 0.8, 1e-9);
}

TEST(Traffic, TheMomentHasItsKinkUnderTheAxleHoweverTheBeamIsDivided) {
    for (const std::string divisions : {"1", "2", "7"}) {
        for (const double at : {3.3, 5.0, 10.0, 16.1}) {
            const auto setup = setUp(
                crossedSpan(formatted(R"("speed": 1, "at": {})", at), {"model.divisions=" + divisions}));
            const ShownResult standing{.kind = ShownResult::Kind::Static};
            const Snapshot snapshot = snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1);
            const int member = at <= 10 ? 0 : 1;
            double largest = 0;
            for (const BeamStation& station : snapshot.members().stationsOf(member, 8)) {
                // Both members start at a support, so x and a are measured from that one.
                const double x = 10 * station.position;
                const double a = std::min(at, 20 - at);
                const auto [near, far] = std::minmax(x, a);
                const double left = near * (20 - far) / 20;
                EXPECT_NEAR(station.forces.bendingMoment(), 1e4 * left, 1e-3);
                EXPECT_NEAR(station.displacement[1],
                            -1e4 * left * (40 * far - far * far - near * near) / (6 * rigidity), 1e-9);
                EXPECT_NEAR(std::abs(station.forces.force[1]), 1e4 * (x <= a ? 1 - a / 20 : a / 20), 1e-3);
                largest = std::max(largest, station.forces.bendingMoment());
            }
            EXPECT_NEAR(largest, 1e4 * at * (20 - at) / 20, 1e-3);
            EXPECT_NEAR(snapshot.members().forcesOf(member).largestMoment, largest, 1e-3);
        }
    }
}

TEST(Traffic, AForceOnASlopingHingedBeamInSpaceActsAsOnANodeThere) {
    const std::string supports = R"([{"nodes": [1, 2]}])";
    const std::string shear = "model.section.shear_areas=[0.002, 0.001]";
    const Scene moving =
        frameOf("[[0, 0, 0], [2, 3, 6]]", "[[2, 1]]", supports,
                movingLoad(R"("path": [1, 2], "force": [300, -700, -1e3], "speed": 1, "at": 2.1)"),
                {shear, "model.divisions=2", R"(model.members=[{"bars": [1], "hinges": "end"}])"});
    const Scene noded = frameOf("[[0, 0, 0], [2, 3, 6], [0.6, 0.9, 1.8]]", "[[2, 3], [3, 1]]", supports,
                                R"([{"type": "point", "node": 3, "force": [300, -700, -1e3]}])",
                                {shear, R"(model.members=[{"bars": [2], "hinges": "end"}])"});
    const Equilibrium wanted = equilibriumOf(noded);
    const Balance got = valueOf(equilibriumOf(moving).forces).balance;
    for (const int end : {0, 1}) {
        const Balance& balance = valueOf(wanted.forces).balance;
        EXPECT_LT(norm(got.reactions[end].second - balance.reactions[end].second), 1e-6);
        EXPECT_LT(norm(got.moments[end] - balance.moments[end]), 1e-6);
    }
    const auto setup = setUp(moving);
    const ShownResult standing{.kind = ShownResult::Kind::Static};
    const Snapshot snapshot = snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1);
    const auto stations = snapshot.members().stationsOf(0, 8);
    const BeamStation& under = *std::ranges::find(stations, true, &BeamStation::isAtForce);
    EXPECT_TRUE(
        isClose(asVector(under.displacement), asVector(wanted.layout.at(wanted.displacements, 2)), 1e-6));
}

TEST(Traffic, WithNoSettingsEachHangerOfALongTrussAndItsSupportsFeelTheLoadPass) {
    const Scene scene = prattTruss(60, movingAlongPratt(60, R"("speed": 0.1)"));
    const auto setup = setUp(scene);
    EXPECT_FALSE(setup->dynamics.model->isComplete());
    // A quarter of the first panel's load has yet to reach its hanger.
    EXPECT_NEAR(snapshotAt(scene, 30).axialForces[hangerOfPratt(60)], 750, 3);
    const Snapshot later = snapshotAt(scene, 610);
    EXPECT_NEAR(later.axialForces[hangerOfPratt(60)], 0, 3);
    EXPECT_NEAR(valueOf(later.balance).reactions[0].second[1], 1000 * (1 - 61.0 / 240), 3);
    // The vertical in the middle carries nothing, wherever the load is.
    EXPECT_NEAR(snapshotAt(scene, 1200).axialForces[hangerOfPratt(60) + 29], 0, 3);
}

TEST(Traffic, TheErrorEstimateKnowsWhatAFewModesMiss) {
    Analysis analysis = analyse(prattTruss(8, movingAlongPratt(8, R"("speed": 20)"),
                                           {"basis.type=modes", "basis.size=3", "compare=full"}));
    const sway::Setup setup = analysis.setup();
    const Response response = simulate(setup, {}, analysis.errorEstimator());
    const double error = valueOf(response.errors).energy.relative();
    EXPECT_GT(error, 0.03);
    EXPECT_NEAR(valueOf(response.errorEstimate) / error, 1, 0.4);
}

TEST(Traffic, ALoadThatJumpsOntoAFreeEndKeepsItsImpulseAndItsSignalAndTheEnergyBalances) {
    // A force of 2 comes onto a unit oscillator at t = 0.25, and fades in 1 s as it nears the support.
    for (const std::string integrator : {"exact", "newmark"}) {
        const Scene scene = oscillator(
            {"loads=" + movingLoad(R"("path": [2, 1], "force": [1, 0], "speed": 1, "start": 0.25,
                                      "signal": {"type": "record", "times": [0, 9], "values": [2, 2]})"),
             "time.integrator=" + integrator, integrator == "exact" ? "time.step=0.7" : "time.step=0.02"});
        LiveRun run(setUp(scene));
        run.advanceTo(2.1);
        const double since = 2.1 - 0.25;
        EXPECT_NEAR(run.snapshot().displacementOf(1)[0],
                    2 * (std::sin(since) - std::sin(since - 1) - std::cos(since)),
                    integrator == "exact" ? 1e-6 : 1e-3);
        const EnergyBalance energy = run.history().samples().back()->energy;
        EXPECT_NEAR(energy.work / (energy.kinetic + energy.elastic), 1, integrator == "exact" ? 0.3 : 1e-6);
    }
}

TEST(Traffic, ItCrossesABridgeThatCarriesABody) {
    const Scene scene =
        crossedSpan(R"("speed": 0.5)",
                    {R"(bodies=[{"name": "box", "mass": 50, "position": [10, -1]}])",
                     R"(joints=[{"type": "link", "a": {"node": 2}, "b": {"body": "box"}, "stiffness": 1e5}])",
                     "damping.ratio=0.2"});
    const Snapshot snapshot = snapshotAt(scene, 20);
    const double sag = 1e4 * std::pow(20, 3) / (48 * rigidity);
    EXPECT_NEAR(snapshot.displacementOf(1)[1], -sag, 0.01 * sag);
    EXPECT_NEAR(snapshot.linkage.bodies[0].displacement[1], -sag, 0.01 * sag);
}

TEST(Traffic, AfterAnEditItGoesOnFromWhereItIsAndIsReplayedSo) {
    LiveRun run(setUp(crossedSpan(R"("speed": 2)")));
    run.advanceTo(2);
    run.adopt(setUp(crossedSpan(R"("speed": 4)")));
    run.advanceTo(3);
    EXPECT_NEAR(run.snapshot().axles.at(0).position, 0.8, 1e-9);
    run.advanceTo(7);
    EXPECT_TRUE(run.snapshot().axles.empty());
    run.adopt(setUp(crossedSpan(R"("speed": 3)")));
    run.advanceTo(8);
    EXPECT_NEAR(run.snapshot().axles.at(0).position, 0.3, 1e-9) << "one that had gone sets out again";
    const Snapshot replayed = Replay(run.setup()->scene, *run.events(), {}).advanceTo(8).snapshot();
    EXPECT_NEAR(replayed.axles.at(0).position, 0.3, 1e-9);
    EXPECT_NEAR(replayed.displacementOf(1)[1], run.snapshot().displacementOf(1)[1], 1e-6);
}

TEST(Traffic, AWalkerBouncesAndFindsTheModeThatItBends) {
    // The span is weaker sideways, so its lowest mode is not the walker's.
    Scene scene = frameOf("[[0, 0, 0], [10, 0, 0], [20, 0, 0]]", "[[1, 2], [2, 3]]",
                          R"([{"nodes": [1, 3], "fix": "xyz rx"}])");
    scene.loads = Loads{{suggestedTraffic(Traffic::Walker, scene, deckOf(scene.truss()))}};
    const auto setup = setUp(scene);
    EXPECT_NEAR(valueOf(frequencyUnder(*setup, 0)), pi / 800 * std::sqrt(rigidity / SteelBeam::massPerLength),
                1e-3);
    const Axle axle = setup->dynamics.model->excitation.axlesAt(2.125).at(0);
    EXPECT_NEAR(axle.force[2], -700 * 1.4, 1e-9);
    EXPECT_NEAR(axle.position, 1.5 * 2.125 / 10, 1e-12);
}

TEST(Traffic, ItsKeysAreCheckedAndSaved) {
    const auto faultIn = [](const std::string& change) {
        return messageOf<InputError>(
            [&] { (void)setUp(crossedSpan(R"("speed": 2)", {"loads.0." + change})); });
    };
    EXPECT_TRUE(mentions(faultIn("path=[1, 3]"), {"path", "node 1 to node 3"}));
    EXPECT_TRUE(mentions(faultIn("path=[1]"), {"path", "two nodes"}));
    EXPECT_TRUE(mentions(faultIn("speed=null"), {"speed", "missing"}));
    EXPECT_TRUE(mentions(faultIn("speed=0"), {"speed"}));
    EXPECT_TRUE(mentions(faultIn("axles=[-1]"), {"axles"}));
    EXPECT_TRUE(mentions(faultIn("repeat=often"), {"repeat", "seconds"}));
    EXPECT_TRUE(mentions(faultIn("repeat=1e-6"), {"less often"}));
    for (const std::string repeat : {"true", "false", "2.5"}) {
        const Scene scene = crossedSpan(R"("speed": 2, "axles": [1, 3], "footfall": 2, "repeat": )" + repeat);
        EXPECT_EQ(sceneFromJson(sceneToJson(scene, {}), {}).loads, scene.loads);
    }
}

TEST(Paths, TheDeckAndAPickedPathFollowTheChord) {
    const Truss pratt = prattTruss(4, "[]").truss();
    EXPECT_EQ(deckOf(pratt), (NodeList{0, 1, 2, 3, 4}));
    EXPECT_EQ(pathThrough(pratt, {3, 1}), (NodeList{1, 2, 3}));
    EXPECT_EQ(pathThrough(pratt, {0, 4, 6}), (NodeList{0, 5, 6, 7, 4}));
    EXPECT_EQ(deckOf(portalOf().truss()), (NodeList{1, 2}));
    EXPECT_EQ(deckOf(Truss(3, {{0, 0, 0}, {3, 3, 0}, {6, 6, 0}, {3, 3, 4}}, {{0, 1}, {1, 2}, {1, 3}})),
              (NodeList{0, 1, 2}));
    EXPECT_TRUE(deckOf(Truss(2, {{0, 0}, {0, 3}}, {{0, 1}})).empty());
}

TEST(Paths, APathFollowsEditsAndIsCutOrDroppedWithAWord) {
    const Scene whole = prattTruss(4, movingAlongPratt(4, R"("speed": 1)"));
    EXPECT_EQ(pathIn(withPathsThrough(loadsOf(whole), 2, 1, 8)), (NodeList{0, 1, 8, 2, 3, 4}));
    const Scene divided = withoutBars(withBars(withNode(whole, {5, 0}), {{1, 8}, {8, 2}}), {1});
    EXPECT_EQ(pathIn(loadsOf(divided)), (NodeList{0, 1, 8, 2, 3, 4}));
    EXPECT_EQ(explainCutPaths(whole, divided), std::nullopt);
    EXPECT_EQ(pathIn(loadsOf(withoutBars(whole, {1}))), (NodeList{2, 3, 4}));
    const Scene cut = withoutNodes(whole, {1});
    EXPECT_EQ(pathIn(loadsOf(cut)), (NodeList{1, 2, 3}));
    EXPECT_TRUE(mentions(valueOf(explainCutPaths(whole, cut)), {"node 3 to node 5"}));
    const Scene lost = withoutNodes(whole, {1, 3});
    EXPECT_TRUE(loadsOf(lost).empty());
    EXPECT_TRUE(mentions(valueOf(explainCutPaths(whole, lost)), {"removed"}));
}

/// Checks the line under a unit force along the deck, at each of its points but for those on a jump.
void expectLine(const Scene& scene, const Effect& effect, const std::function<double(double)>& wanted,
                double jump = -1) {
    const InfluenceLine line(analyse(scene).structure(), effect, deckOf(scene.truss()),
                             -1 * unitAxis(scene.truss().upAxis()));
    const auto points = line.points();
    EXPECT_GE(points.size(), 5U);
    const double size = std::abs(wanted(0.3 * line.length())) + std::abs(wanted(0.6 * line.length()));
    for (const auto& [distance, value] : points) {
        if (std::abs(distance - jump) > 1e-12) {
            EXPECT_NEAR(value, wanted(distance), 1e-7 * size) << effect.label() << " at " << distance;
        }
    }
}

TEST(InfluenceLines, OfASimpleSpan) {
    using enum Effect::Kind;
    const Scene span = crossedSpan(R"("speed": 1)");
    expectLine(span, {Reaction, 0, 1}, [](double x) { return 1 - x / 20; });
    expectLine(span, {Displacement, 1, 1}, [](double x) {
        const double a = std::min(x, 20 - x);
        return -a * (1200 - 4 * a * a) / (48 * rigidity);
    });
    for (const auto& [member, position, cut] : {std::tuple{0, 0.33, 3.3}, {1, 0.4, 16.0}, {0, 1.0, 10.0}}) {
        expectLine(span, {Moment, member, 0, position},
                   [&](double x) { return std::min(x, cut) * (1 - std::max(x, cut) / 20); });
        expectLine(
            span, {Shear, member, 0, position}, [&](double x) { return (x > cut ? 1 : 0) - x / 20; }, cut);
    }
}

TEST(InfluenceLines, OfAPrattDiagonalAndAHanger) {
    // The diagonal of the second panel carries that panel's shear, at a slope of 3 in 5.
    const Scene pratt = prattTruss(6, "[]");
    expectLine(pratt, {Effect::Kind::Axial, hangerOfPratt(6) + 5},
               [](double x) { return 5.0 / 3 * (std::clamp(x / 4 - 1, 0.0, 1.0) - x / 24); });
    expectLine(pratt, {Effect::Kind::Axial, hangerOfPratt(6)},
               [](double x) { return std::max(0.0, 1 - std::abs(x / 4 - 1)); });
}

TEST(InfluenceLines, OfTwoSpansOfAClampAndOfASpring) {
    using enum Effect::Kind;
    const std::string nodes = "[[0, 0], [10, 0], [20, 0]]";
    const std::string bars = "[[1, 2], [2, 3]]";
    const Scene twoSpans =
        frameOf(nodes, bars, R"([{"nodes": [1], "fix": "xy"}, {"nodes": [2, 3], "fix": "y"}])");
    const auto partAt = [](double x) { return std::min(x, 20 - x) / 10; };
    const auto middleReaction = [&](double x) { return partAt(x) * (3 - std::pow(partAt(x), 2)) / 2; };
    expectLine(twoSpans, {Reaction, 1, 1}, middleReaction);
    expectLine(twoSpans, {Moment, 1, 0, 0},
               [&](double x) { return -2.5 * partAt(x) * (1 - std::pow(partAt(x), 2)); });
    expectLine(frameOf(nodes, bars, R"([{"nodes": [1]}])"), {Reaction, 0, 5}, [](double x) { return x; });
    // A spring as stiff as the span takes half of what a support would.
    expectLine(
        frameOf(
            nodes, bars, pinAndRoller, "[]",
            {R"(supports=[{"nodes": [1], "fix": "xy"}, {"nodes": [3], "fix": "y"}, {"nodes": [2], "stiffness": [0, 48000]}])"}),
        {Reaction, 1, 1}, [&](double x) { return middleReaction(x) / 2; });
    const Scene inSpace = frameOf("[[0, 0, 0], [6, 8, 0], [12, 16, 0]]", bars, R"([{"nodes": [1]}])", "[]",
                                  {R"(model.members=[{"bars": "all", "orientation": [4, -3, 0]}])"});
    expectLine(inSpace, {Moment, 0, 0, 0.2}, [](double x) { return -std::max(0.0, x - 2); });
    expectLine(inSpace, {Shear, 0, 0, 0.2}, [](double x) { return x > 2 ? 1 : 0; }, 2);
}

}  // namespace
}  // namespace sway::test
