#include "core/model/defaults.h"
#include "tests/support/roof_decks.h"

namespace sway::test {
namespace {

/// Two bars along x, with EA/L = 100, held at their outer ends.
const std::string straightChain =
    "*NODE,NSET=ALL\n1,0,0,0\n2,3,0,0\n3,6,0,0\n*ELEMENT,TYPE=T3D2,ELSET=E\n1,1,2\n2,2,3\n*MATERIAL,NAME=S\n"
    "*ELASTIC\n300\n*DENSITY\n1\n*SOLID SECTION,ELSET=E,MATERIAL=S\n1\n*BOUNDARY\n1,1,3\n3,1,3\n";

std::string whyNoEquilibrium(const Scene& scene) {
    return messageOf<MechanismError>([&] { equilibriumOf(scene); });
}

TEST(FlatModels, ADirectionWithALoadIsNotHeld) {
    const auto loaded = [](const std::string& forces) {
        return openFiles({{"t.inp", straightChain + "*CLOAD\n" + forces}});
    };
    EXPECT_TRUE(
        mentions(whyNoEquilibrium(loaded("2,3,-10\n")), {"straight", "node 2 acts in z", "held in y"}));
    for (const char* load :
         {R"({"type": "point", "node": 2, "force": [0, 0, 1]})", R"({"type": "gravity"})",
          R"({"type": "wind", "direction": 30})", R"({"type": "ground", "acceleration": [0, 1, 0]})",
          R"({"type": "vector", "values": [0, 0, 0, 0, 1, 0, 0, 0, 0]})"}) {
        EXPECT_TRUE(mentions(
            whyNoEquilibrium(openFiles({{"t.inp", straightChain}}, {std::string("loads=[") + load + "]"})),
            {"node 2 acts in"}))
            << load;
    }
    // Neither rounding error nor a load on a real support counts.
    EXPECT_NEAR(equilibriumOf(loaded("2,1,10\n2,3,1e-15\n1,2,7\n")).displacements[3], 10.0 / 200, 1e-14);
}

TEST(FlatModels, TheFilesOwnHoldOnThePlaneCarriesALoad) {
    const Scene scene =
        openFiles({{"t.inp", replaced(straightChain, "1,1,3\n3,1,3\n", "ALL,2,3\n*CLOAD\n2,1,10\n2,3,5\n")}});
    const Equilibrium state = equilibriumOf(scene);
    EXPECT_NEAR(state.displacements[3], 10.0 / 200, 1e-14);
    EXPECT_TRUE(mentions(state.warnings, {"the ends are fixed"}));
}

TEST(FlatModels, ALoadOnAHoldThatWasWrittenIntoTheSceneIsNamed) {
    Scene scene = selfContained(openFiles({{"t.inp", straightChain + "*CLOAD\n2,1,10\n"}}));
    EXPECT_EQ(equilibriumOf(scene).warnings, Warnings{});
    scene.loads = Loads{{.kind = PointLoad{1, {0, 0, -10}}}};
    EXPECT_TRUE(mentions(equilibriumOf(scene).warnings, {"held in z", "node 2 moves nothing"}));
}

TEST(FlatModels, AnUprightChainGetsItsWeightAndNoWind) {
    const Scene scene =
        openFiles({{"t.inp", replaced(straightChain, "2,3,0,0\n3,6,0,0", "2,0,0,3\n3,0,0,6")}});
    EXPECT_NEAR(equilibriumOf(scene).displacements[5], -3 * 9.81 / 200, 1e-14);
}

/// Four square bays: nodes 1 to 5 below, and 6 to 10 above.
Scene girderWith(const std::vector<int>& loadedNodes) {
    Scene scene =
        sceneFrom(R"("model": {"nodes": [[0,0],[1,0],[2,0],[3,0],[4,0],[0,1],[1,1],[2,1],[3,1],[4,1]],
        "bars": [[1,2],[2,3],[3,4],[4,5],[6,7],[7,8],[8,9],[9,10],[1,6],[2,7],[3,8],[4,9],[5,10],[6,2],[7,3],[8,4],[9,5]]})");
    for (const int node : loadedNodes) {
        scene.loads = scene.loads.value_or(Loads{});
        scene.loads->push_back({.kind = PointLoad{node - 1, {0, -10}}});
    }
    return scene;
}

TEST(GuessedSupports, AGirderWithALoadedEndIsACantilever) {
    const Equilibrium state = equilibriumOf(girderWith({5}));
    EXPECT_NEAR(valueOf(state.forces).axial[0], -10 * 4, 1e-9);  // the moment at the root, over the depth
    EXPECT_TRUE(mentions(state.warnings, {"the end without a load"}));
}

TEST(GuessedSupports, SharesOfADistributedLoadLeaveTheGuessAsItIs) {
    const Scene scene = girderWith({1, 2, 3, 4, 5});
    Warnings warnings;
    EXPECT_EQ(supportsOf(scene, &warnings), (Supports{{.nodes = {0, 4}, .fixed = 0b11}}));
    EXPECT_TRUE(mentions(warnings, {"load on nodes 1, 5 goes straight into"}));
}

TEST(GuessedSupports, NoneIsPutUnderALoad) {
    EXPECT_TRUE(mentions(whyNoEquilibrium(girderWith({1, 5})), {"none is guessed", "nodes 1, 5"}));
    const std::string triangle = R"("model": {"nodes": [[0,0],[8,0],[4,3]], "bars": [[1,2],[1,3],[2,3]]},)";
    EXPECT_TRUE(mentions(
        whyNoEquilibrium(sceneFrom(triangle + R"("loads": [{"type": "point", "node": 2, "force": [1, 0]}])")),
        {"No support is guessed under the load on node 2"}));
}

}  // namespace
}  // namespace sway::test
