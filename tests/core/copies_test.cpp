#include "core/model/copies.h"

#include "core/analysis/diagnosis.h"
#include "core/analysis/statics.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/into_space.h"
#include "core/model/templates.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

Equilibrium equilibriumOfCopy(const Scene& scene) {
    Analysis analysis = analyse(scene);
    return solveStatic(analysis);
}

std::vector<Finding> findingsOfCopy(const Scene& scene) {
    Analysis analysis = analyse(scene);
    return diagnose(analysis).findings;
}

Scene mirroredWhole(const Scene& scene, int axis, double at) {
    return withCopies(scene, mirrorImage(scene.truss().usedNodes(), axis, at));
}

Scene repeatedWhole(const Scene& scene, const Vec3& offset, int count, Joining joining = Joining::None) {
    Copies copies = repetition(scene.truss(), scene.truss().usedNodes(), offset, count, joining);
    copies.haveSupports = offset[scene.truss().upAxis()] == 0;
    return withCopies(scene, copies);
}

TEST(Copies, AMirroredRafterSharesItsLoadedApexAndKeepsItsArea) {
    const Scene whole = mirroredWhole(sceneFrom(R"(
        "model": {"nodes": [[0, 0], [4, 3]], "bars": [[1, 2]],
        "area": 0.002, "point_masses": [{"node": 2, "mass": 50}]},
        "supports": [{"nodes": [1], "fix": "xy"}], "loads": [{"type": "point", "node": 2, "force": [0, -600]}])"),
                                      0, 4);
    EXPECT_EQ(whole.truss().nodes(), (std::vector<Vec3>{{0, 0}, {4, 3}, {8, 0}}));
    EXPECT_EQ(materialOf(whole).pointMasses.size(), 1);
    const Equilibrium result = equilibriumOfCopy(whole);
    EXPECT_TRUE(isClose(valueOf(result.forces).axial, Vector::Constant(2, -500), 1e-9));
    EXPECT_NEAR(result.layout.at(result.displacements, 1)[1], -500 * 5 / (2e11 * 0.002) / 0.6, 1e-14);
}

TEST(Copies, AMirroredSpaceFrameMovesAsItsMirrorImage) {
    Scene half = sceneFrom(R"(
        "model": {"nodes": [[0, 0, 0], [1, 0.5, 3], [3, 2, 4]], "bars": [[1, 2], [2, 3]],
        "element": "beam", "section": {"shape": "rectangle", "width": 0.05, "depth": 0.2}},
        "supports": [{"nodes": [1], "fix": "xyz rx ry rz"}],
        "loads": [{"type": "point", "node": 3, "force": [100, 200, -300], "moment": [50, -70, 90]},
                  {"type": "line", "bars": "all", "force": [40, 30, -20]}, {"type": "gravity"}])");
    half = withMemberSettings(half, {0},
                              {.orientation = Vec3{1, 2, 0}, .offsets = Offsets{{{}, {0.1, 0.1, 0.1}}}});
    half.material.pointMasses = {{.node = 2, .mass = 30, .offset = {0.2, 0.3, 0.1}}};
    for (int axis = 0; axis < 2; ++axis) {
        const Equilibrium result = equilibriumOfCopy(mirroredWhole(half, axis, 5));
        Vec3 expected = result.layout.at(result.displacements, 2);
        expected[axis] *= -1;
        EXPECT_LT(norm(result.layout.at(result.displacements, 5) - expected), 1e-7 * norm(expected)) << axis;
    }
}

TEST(Copies, StoreysStandOnEachOtherWithTheirLoadsAndWithoutTheirClamps) {
    const Scene frame = repeatedWhole(sceneFrom(R"(
        "model": {"nodes": [[0, 0], [0, 3], [6, 3], [6, 0]], "bars": [[1, 2], [2, 3], [3, 4]],
        "element": "beam"}, "supports": [{"nodes": [1, 4], "fix": "xy rz"}],
        "loads": [{"type": "point", "node": 2, "force": [1000, 0]}, {"type": "line", "bars": [2], "force": [0, -500]}])"),
                                      {0, 3}, 2);
    EXPECT_EQ(frame.truss().nodeCount(), 8);
    EXPECT_EQ(frame.truss().barCount(), 9);
    const Balance balance = valueOf(equilibriumOfCopy(frame).forces).balance;
    EXPECT_EQ(balance.reactions.size(), 2);
    EXPECT_LT(norm(balance.held - Vec3{-3000, 9000}), 1e-5);
}

TEST(Copies, ABracedRingBecomesATowerThatStands) {
    const Scene tower = repeatedWhole(sceneFrom(R"(
        "model": {"nodes": [[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0]], "bars": [[1, 2], [2, 3], [3, 4], [4, 1]]},
        "supports": [{"nodes": "base", "fix": "xyz"}], "loads": [{"type": "gravity"}])"),
                                      {0, 0, 2}, 5, Joining::MembersAndBraces);
    EXPECT_EQ(tower.truss().barCount(), 4 + 5 * 12);
    EXPECT_TRUE(findingsOfCopy(tower).empty());
    const Balance balance = valueOf(equilibriumOfCopy(tower).forces).balance;
    EXPECT_EQ(balance.reactions.size(), 4);
    EXPECT_NEAR(balance.held[2], 9.81 * 78.5 * (44 * 2 + 20 * std::sqrt(8.0)), 1e-5);
}

TEST(Copies, OverlappingMembersAreSplitAndKeepTheirOuterHinges) {
    Scene beam = sceneFrom(R"(
        "model": {"nodes": [[0, 0], [4, 0]], "bars": [[1, 2]], "element": "beam"},
        "supports": [], "loads": [{"type": "line", "bars": [1], "force": [0, -1]}])");
    beam = repeatedWhole(withMemberSettings(beam, {0}, {.releases = Releases{hinge, hinge}}), {3, 0}, 1);
    EXPECT_EQ(beam.truss().bars(), (std::vector<Bar>{{0, 2}, {2, 1}, {1, 3}}));
    const auto hinges = transformed(beamsOf(beam), [](const Beam& one) {
        return std::pair(one.releases[0].any(), one.releases[1].any());
    });
    EXPECT_EQ(hinges, (std::vector<std::pair<bool, bool>>{{true, false}, {false, true}, {false, true}}));
    EXPECT_EQ(std::get<LineLoad>(loadsOf(beam).at(0).kind).bars.in(beam.truss()).size(), 3);
}

TEST(Copies, OnlyThePartIsCopiedWithItsOwnValuesAndItsShareOfALoadVector) {
    Scene scene = sceneFrom(R"(
        "model": {"nodes": [[0, 0], [4, 0], [2, 3]], "bars": [[1, 2], [2, 3], [3, 1]],
        "area": [1, 2, 3]}, "supports": [{"nodes": [1], "fix": "xy"}, {"nodes": [2], "normal": [1, 1]}])");
    scene.loads = {{VectorLoad{share(Table{.rows = 6, .columns = 1, .values = {9, 9, 0, 0, 5, -7}})}}};
    const Scene copied = withCopies(scene, mirrorImage({1, 2}, 0, 5));
    EXPECT_EQ(materialOf(copied).area, (PerBar{1, 2, 3, 2}));
    EXPECT_EQ(std::get<VectorLoad>(loadsOf(copied).at(0).kind).forces->values,
              (std::vector<double>{9, 9, 0, 0, 5, -7, 0, 0, -5, -7}));
    const Support roller = supportsOf(copied).back();
    EXPECT_EQ(roller.nodes, NodeList{3});
    EXPECT_EQ(valueOf(roller.normal)[0], -valueOf(roller.normal)[1]);
}

TEST(Copies, TheTowerIsCopiedWholeAndTooManyCopiesAreRefused) {
    const Scene tower = open({"eiffel"});
    EXPECT_EQ(repeatedWhole(tower, {200, 0, 0}, 1).truss().barCount(), 2 * tower.truss().barCount());
    EXPECT_TRUE(
        mentions(messageOf<InputError>([&] { repeatedWhole(tower, {200, 0, 0}, 1000); }), {"a million"}));
}

TEST(IntoSpace, EachPlaneOfABridgeCarriesWhatThePlaneOneDid) {
    for (int kind = 0; kind < 5; ++kind) {
        Template::Values values = templates()[kind].usualValues();
        values.back() = kind == 4 ? 0 : values.back();
        const Scene plane = makeFromTemplate(templates()[kind], values);
        const Vector flat = valueOf(equilibriumOfCopy(plane).forces).axial;
        for (const int planes : {2, 3}) {
            const Scene space = inSpace(plane, planes, 4);
            EXPECT_TRUE(findingsOfCopy(space).empty()) << kind;
            EXPECT_EQ(space.truss().height(), plane.truss().height());
            // The braces take a little of the chords' force.
            const Vector forces = valueOf(equilibriumOfCopy(space).forces).axial;
            EXPECT_TRUE(isClose(forces.head(planes * flat.size()), flat.replicate(planes, 1), 0.05)) << kind;
            EXPECT_TRUE(isClose(forces.head(flat.size()),
                                forces.segment((planes - 1) * flat.size(), flat.size()), 1e-8))
                << "the outer planes mirror each other";
        }
    }
}

TEST(IntoSpace, FramesWithHingesAndSpringsStandAndBendAsInThePlane) {
    const Scene portal = sceneFrom(R"(
        "model": {"nodes": [[0, 0], [0, 3], [3, 4], [6, 3], [6, 0], [9, 3]],
                  "bars": [[1, 2], [2, 3], [3, 4], [4, 5], [4, 6], [5, 6]],
        "element": "beam", "section": {"shape": "rectangle", "width": 0.05, "depth": 0.2}},
        "supports": [{"nodes": [1], "fix": "xy"}, {"nodes": [5], "stiffness": [1e7, 2e7]}],
        "loads": [{"type": "point", "node": 2, "force": [900, -300], "moment": 700},
                  {"type": "line", "bars": [2, 3], "force": [0, -500]}])");
    Scene plane = withMemberSettings(portal, {1}, {.releases = Releases{Motions{}, hinge}});
    plane = withMemberSettings(plane, {2}, {.releases = Releases{hinge, Motions{}}});
    plane = withMemberSettings(plane, {4, 5}, {.releases = Releases{hinge, hinge}});
    const Equilibrium flat = equilibriumOfCopy(plane);
    const Equilibrium space = equilibriumOfCopy(inSpace(plane, 2, 5));
    const Vec3 crown = flat.layout.at(flat.displacements, 2);
    for (const int node : {2, 8}) {
        EXPECT_LT(norm(space.layout.at(space.displacements, node) - Vec3{crown[0], 0, crown[1]}),
                  0.01 * norm(crown));
    }
}

TEST(IntoSpace, EachPlaneHasItsOwnAxle) {
    Scene plane = makeFromTemplate(templates().front(), {2, 8, 3, 10});
    plane.loads = {{MovingLoad{.path = {0, 1, 2}, .force = {0, -7}}}};
    EXPECT_EQ(inSpace(plane, 2, 3).loads, (Loads{{MovingLoad{.path = {0, 1, 2}, .force = {0, 0, -7}}},
                                                 {MovingLoad{.path = {5, 6, 7}, .force = {0, 0, -7}}}}));
}

TEST(IntoSpace, WhatCannotBeCarriedIsNamed) {
    const auto refusal = [&](const std::string& keys) {
        return messageOf<InputError>([&] {
            inSpace(sceneFrom(R"("model": {"nodes": [[0, 0], [4, 0]], "bars": [[1, 2]])" + keys), 2, 1);
        });
    };
    EXPECT_TRUE(mentions(refusal(R"(}, "loads": [{"type": "wind", "direction": 90}])"), {"wind", "90°"}));
    EXPECT_TRUE(
        mentions(refusal(R"(}, "bodies": [{"name": "bob", "mass": 1, "position": [0, 1]}])"), {"bob"}));
    EXPECT_TRUE(mentions(refusal(R"(, "element": "beam", "section": {"area": 1, "iz": 1}}, "loads": [])"),
                         {"member 1", "Iy and J"}));
}

}  // namespace
}  // namespace sway::test
