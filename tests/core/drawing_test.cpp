#include "core/model/drawing.h"

#include "core/analysis/statics.h"
#include "core/io/event_log_file.h"
#include "core/io/scene_file.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/support_types.h"
#include "core/playback/replay.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

Scene withChain(Scene scene, const std::vector<Vec3>& places, ElementKind kind = ElementKind::PinnedBar) {
    for (std::size_t next = 1; next < places.size(); ++next) {
        scene = withMember(scene, places[next - 1], places[next], kind);
    }
    return scene;
}

int nodeLyingAt(const Scene& scene, const Vec3& place) {
    return static_cast<int>(std::ranges::find(scene.truss().nodes(), place) - scene.truss().nodes().begin());
}

Equilibrium equilibriumOfDrawing(const Scene& scene) {
    Analysis analysis = analyse(scene);
    return solveStatic(analysis);
}

std::pair<int, int> countsOf(const Scene& scene) {
    return {scene.truss().nodeCount(), scene.truss().barCount()};
}

TEST(DrawnMembers, SplitWhatTheyLandOnAndStopAtTheNodesThatTheyPass) {
    const std::vector<Vec3> chord{{0, 0}, {8, 0}};
    const std::vector<Vec3> web{{0, 0}, {2, 3}, {4, 0}, {6, 3}, {8, 0}};
    for (const auto& [first, second] : {std::pair(chord, web), {web, chord}}) {
        Scene scene = withChain(withChain(withChain(newScene(2, {}), first), second), {{2, 3}, {6, 3}});
        EXPECT_EQ(countsOf(scene), std::pair(5, 7));
        EXPECT_EQ(withChain(scene, chord), scene) << "it is there already";

        scene.supports = Supports{{.nodes = {nodeLyingAt(scene, {0, 0})}, .fixed = 0b11},
                                  {.nodes = {nodeLyingAt(scene, {8, 0})}, .fixed = 0b10}};
        scene = withPointForce(scene, nodeLyingAt(scene, {4, 0}), {0, -6000});
        // A cut through the top chord gives 3 kN × 4 m / 3 m.
        EXPECT_NEAR(valueOf(equilibriumOfDrawing(scene).forces).axial[6], -4000, 1e-6);
    }
    EXPECT_THROW(withMember(newScene(2, {}), {1, 1}, {1, 1}, ElementKind::Beam), InputError);
}

TEST(DrawnMembers, BeamsThatCrossAreJoinedAndBarsAreNot) {
    const auto cross = [](ElementKind kind) {
        return withChain(withChain(newScene(3, {}), {{0, 0, 0}, {2, 2, 2}}, kind), {{2, 0, 0}, {0, 2, 2}},
                         kind);
    };
    EXPECT_EQ(countsOf(cross(ElementKind::PinnedBar)), std::pair(4, 2));
    EXPECT_EQ(countsOf(cross(ElementKind::Beam)), std::pair(5, 4));
    EXPECT_EQ(countsOf(withChain(cross(ElementKind::Beam), {{1, 0, 3}, {1, 2, 3}}, ElementKind::Beam)),
              std::pair(7, 5))
        << "it passes above them";
}

/// A beam of 6 m that is clamped at x = 0 and hinged to a clamp at x = 6, under 1 kN/m.
Scene proppedBeamToSplit() {
    return sceneFrom(R"("model": {"nodes": [[0, 0], [6, 0], [6, -2]], "bars": [[1, 2], [2, 3]],
        "youngs_modulus": [7e10, 2e11], "members": [{"bars": [1], "element": "beam", "hinges": "end",
        "section": {"area": 0.01, "iz": 2e-5}}]}, "supports": [{"nodes": [1, 2, 3]}],
        "loads": [{"type": "line", "bars": [1], "force": [0, -1000]}])");
}

TEST(DrawnMembers, ASplitBeamBendsAsTheWholeDid) {
    Scene scene = proppedBeamToSplit();
    const int node = placeNode(scene, {2, 0});
    const Equilibrium found = equilibriumOfDrawing(scene);
    // w x² (3L² − 5Lx + 2x²) / 48EI
    const double sag = 1000.0 * 4 * (108 - 60 + 8) / (48 * 7e10 * 2e-5);
    EXPECT_NEAR(found.layout.at(found.displacements, node)[1], -sag, 1e-9 * sag);
    EXPECT_EQ(scene.truss().numberOf(node), 4);
}

TEST(DrawnMembers, TakeANeighboursSectionButNotItsHinges) {
    const Scene scene = withChain(proppedBeamToSplit(), {{6, 0}, {9, 0}}, ElementKind::Beam);
    const Beam added = beamsOf(scene).back();
    EXPECT_EQ(added.index, 2);
    EXPECT_EQ(added.constants.iz, 2e-5);
    EXPECT_EQ(added.youngsModulus, 7e10);
    EXPECT_EQ(added.releases, Releases{});

    const Scene lone = withChain(newScene(2, {}), {{0, 0}, {3, 0}}, ElementKind::Beam);
    const Scene hinged = withMemberSettings(lone, {0}, {.releases = Releases{hinge, {}}});
    EXPECT_EQ(beamsOf(withChain(hinged, {{3, 0}, {3, 3}}, ElementKind::Beam)).back().releases, Releases{});
}

TEST(DroppedNodes, BecomeTheNodeOrSplitTheMemberThatTheyLandOn) {
    Scene scene = withChain(newScene(2, {}), {{0, 0}, {4, 0}, {4, 3}, {1, 3}});
    scene = withPointForce(scene, 3, {5, 0});
    const Scene closed = withNodesDropped(scene, {{3, {0, 0}}});
    EXPECT_EQ(countsOf(closed), std::pair(3, 3));
    EXPECT_EQ(loadsOf(closed), (Loads{{.kind = PointLoad{0, {5, 0}}}}));
    EXPECT_EQ(countsOf(withNodesDropped(scene, {{3, {2, 0}}})), std::pair(4, 4));
    EXPECT_EQ(countsOf(withNodesDropped(scene, {{3, {4, 3}}})), std::pair(3, 2)) << "onto its neighbour";
    EXPECT_EQ(countsOf(withNodesDropped(scene, {{3, {4, 0}}})), std::pair(3, 2)) << "no member is doubled";
}

TEST(ErasedMembers, LeaveNoStrayNodeSupportOrLoad) {
    Scene scene = withChain(newScene(2, {}), {{0, 0}, {4, 0}, {4, 3}});
    scene = withPointMass(withPointForce(scene, 2, {1, 0}), 2, 50);
    scene.supports = withOnlyFixed(scene.truss(), {}, {0, 2}, 0b11);
    const Scene rest = withMembersErased(scene, {1});
    EXPECT_EQ(countsOf(rest), std::pair(2, 1));
    EXPECT_TRUE(loadsOf(rest).empty());
    EXPECT_TRUE(materialOf(rest).pointMasses.empty());
    EXPECT_EQ(supportsOf(rest).at(0).nodes, NodeList{0});

    const Scratch scratch;
    saveScene(withNodesErased(scene, {1}), scratch.path("empty.json"));
    const Scene empty = open({scratch.path("empty.json")});
    EXPECT_EQ(countsOf(empty), std::pair(0, 0));
    EXPECT_EQ(empty.view.grid, scene.view.grid);
    EXPECT_EQ(countsOf(withChain(empty, {{0, 0}, {1, 1}})), std::pair(2, 1));
}

TEST(DrawingGrids, AreRefusedWithoutAnExtent) {
    EXPECT_TRUE(mentions(messageOf<InputError>([] {
                             oscillator({R"(view.grid={"spacing": 1, "from": [0, 0], "to": [-1, 4]})"});
                         }),
                         {"view.grid.to", "beyond"}));
}

/// A unit mass on a unit spring, from rest under a unit force, is at 1 − cos t. A bar with no mass that is
/// drawn on from it is not strained, and so changes nothing.
TEST(DrawnRuns, GoOnOverOtherNodesAndAreReplayedFromTheirFile) {
    const Scene first = sceneFrom(R"("model": {"nodes": [[5, 5], [0, 0], [1, 0]], "bars": [[2, 3]],
        "youngs_modulus": 1, "area": 1, "density": 0, "point_masses": [{"node": 3, "mass": 1}]},
        "supports": [{"nodes": [2]}, {"nodes": "all", "fix": "y"}], "damping": {"ratio": 0},
        "loads": [{"type": "point", "node": 3, "force": [1, 0]}], "time": {"step": 0.01})");
    const Scene last = withChain(withoutNodes(first, {0}), {{1, 0}, {2, 0}});
    LiveRun run(setUp(first));
    run.advanceTo(2);
    run.keep();
    run.adopt(setUp(last));
    EXPECT_EQ(run.kept(), nullptr);
    EXPECT_EQ(run.history().samples().front()->time, 2);
    run.advanceTo(5);

    const Scratch scratch;
    saveScene(last, scratch.path("scene.json"));
    saveEventLog(*run.events(), last, scratch.path("take.json"));
    const Scene opened = open({scratch.path("scene.json")});
    Replay replay(opened, readEventLog(scratch.path("take.json"), opened), {});
    EXPECT_NEAR(replay.advanceTo(1).snapshot().displacementOf(2)[0], 1 - std::cos(1), 1e-4);
    EXPECT_EQ(replay.run().setup()->scene.truss().barCount(), 1);
    for (const Snapshot& snapshot : {run.snapshot(), replay.advanceTo(5).snapshot()}) {
        EXPECT_NEAR(snapshot.displacementOf(1)[0], 1 - std::cos(5), 1e-4);
        EXPECT_NEAR(snapshot.displacementOf(2)[0], 1 - std::cos(5), 1e-4);
    }
}

TEST(DrawnRuns, GoOnThroughAStructureThatCannotMoveAtAll) {
    Scene braced = withChain(newScene(2, {}), {{0, 0}, {4, 0}, {2, 2}, {0, 0}});
    braced.supports = Supports{{.nodes = {0, 1}, .fixed = 0b11}};
    LiveRun run(setUp(withPointForce(braced, 2, {0, -1000})));
    run.advanceTo(0.01);
    for (const Scene& scene : {withNodesErased(braced, {2}), braced}) {
        run.adopt(setUp(scene));
        run.advanceTo(run.time() + 0.01);
        EXPECT_EQ(run.snapshot().largestDisplacement, 0);
    }
}

TEST(DraggedNodes, GiveNearlyTheFrequenciesAndTheSwayOfTheFullModel) {
    const Scene before = mast(20, {R"(loads=[{"type": "point", "node": 81, "force": [1000, 300, 0]}])"});
    const Scene after = withNodeAt(before, 20, before.truss().nodes()[20] + Vec3{0.9, 0.8, 0});
    Analysis analysis = analyse(before);
    const double unmoved = analysis.setup().frequencies()[0];
    analysis.followDrag(true);
    analysis.setScene(after);
    const auto quick = analysis.quickSetup().dynamics.model;
    const auto full = analyse(after).fullModel();
    const Vector exact = full->modes.frequencies().head(3);
    EXPECT_TRUE(isClose(quick->modes.frequencies().head(3), exact, 1e-3));
    EXPECT_GT(std::abs(unmoved / exact[0] - 1), 0.01);
    EXPECT_NEAR(swayOf(*quick, 80)[0] / swayOf(*full, 80)[0], 1, 1e-9);
}

TEST(DraggedNodes, LeaveNoSamplesOfALargeModelInTheHistory) {
    for (const auto& [storeys, isSampled] : {std::pair(5, true), {200, false}}) {
        const Scene before = mast(storeys);
        Analysis analysis = analyse(before);
        LiveRun run(std::make_shared<sway::Setup>(analysis.setup()));
        const double period = run.setup()->period;
        run.advanceTo(period);
        analysis.followDrag(true);
        analysis.setScene(withNodeAt(before, 10, before.truss().nodes()[10] + Vec3{0.1, 0, 0}));
        run.adopt(std::make_shared<sway::Setup>(analysis.quickSetup()));
        run.advanceTo(2 * period);
        EXPECT_EQ(run.history().samples().back()->time > 1.5 * period, isSampled) << storeys;

        analysis.followDrag(false);
        run.adopt(std::make_shared<sway::Setup>(analysis.setup()));
        run.advanceTo(3 * period);
        EXPECT_GT(run.history().samples().back()->time, 2.5 * period);
    }
}

TEST(BareSpans, GetTheirWeightOnlyWhereTheWindWouldBlowUpward) {
    const std::string span = R"("model": {"nodes": [[0, 0], [4, 0], [8, 0], [2, 1], [6, 1]],
        "bars": [[1, 2], [2, 3], [1, 4], [4, 2], [2, 5], [5, 3], [4, 5]]})";
    EXPECT_TRUE(loadsOf(sceneFrom(span)).at(0).isWind()) << "scripts keep their meaning";
    EXPECT_EQ(withWeightOnBareSpan(sceneFrom(span)).loads, (Loads{{.kind = GravityLoad{9.81}}}));
    for (const Scene& other : {sceneFrom(span, {"loads=[]"}), open({"pylon"}), open({"a-frame"})}) {
        EXPECT_EQ(withWeightOnBareSpan(other), other);
    }
}

}  // namespace
}  // namespace sway::test
