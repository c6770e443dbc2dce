#include "core/model/defaults.h"
#include "core/model/node_sets.h"
#include "core/model/topology.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

class Towers : public ::testing::TestWithParam<std::string> {};

TEST_P(Towers, HaveTheRealTowersSizeMassAndFrequency) {
    const Scene scene = open({GetParam()});
    const Vec3 extent = scene.truss().bounds().extent();
    EXPECT_NEAR(norm(extent - Vec3{125, 125, 300}), 0, 1e-9);
    EXPECT_EQ(findPieces(scene.truss()).size(), 1);
    EXPECT_NEAR(assemble(open({GetParam()}, {"model.point_masses=[]"})).totalMass, 7.3e6, 1);
    Analysis analysis = analyse(scene);
    EXPECT_LE(analysis.structure()->system->assembly->totalMass, 7.3e6 + 2.8e6);
    EXPECT_EQ(analysis.structure()->mechanismCount(), 0);
    EXPECT_NEAR(valueOf(analysis.firstFrequency()), 0.3, 0.02);
}

TEST_P(Towers, StandOnAnyThreeLegs) {
    Scene scene = open({GetParam()});
    const Supports all = supportsOf(scene);
    const std::vector<NodeList> feet = splitIntoFeet(scene.truss(), baseNodes(scene.truss()));
    ASSERT_EQ(feet.size(), 4);
    for (const NodeList& foot : feet) {
        scene.supports = withFreed(scene.truss(), all, foot, allDirections(3));
        const auto structure = analyse(scene).structure();
        EXPECT_EQ(structure->mechanismCount(), 0);
        EXPECT_EQ(structure->warnings, Warnings{});
    }
}

INSTANTIATE_TEST_SUITE_P(Examples, Towers, ::testing::Values("eiffel", "eiffel-large"),
                         [](const auto& named) { return named.index == 0 ? "plain" : "large"; });

TEST(Examples, HaveTheirStatedSizes) {
    const int bars = open({"eiffel"}).truss().barCount();
    const int nodes = open({"eiffel-large"}).truss().nodeCount();
    EXPECT_TRUE(bars >= 25'000 && bars <= 40'000) << bars;
    EXPECT_TRUE(nodes >= 26'464 && nodes <= 32'000) << nodes;
    const Scene frame = open({"a-frame"});
    EXPECT_EQ(frame.truss().nodeCount(), 8);
    EXPECT_EQ(frame.truss().dimension(), 2);
    EXPECT_EQ(analyse(frame).setup().warnings, Warnings{});
}

TEST(Examples, EverySceneInDataRunsWithoutAWarning) {
    int scenes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SWAYLAB_SOURCE_DIR "/data")) {
        if (entry.path().extension() == ".json") {
            Warnings warnings = analyse(open({entry.path().string()})).setup().warnings;
            if (entry.path().stem() == "12-two-hangers") {  // whose point it is
                EXPECT_TRUE(mentions(warnings, {"not unique"}));
                warnings.pop_back();
            }
            EXPECT_EQ(warnings, Warnings{}) << entry.path();
            ++scenes;
        }
    }
    EXPECT_GT(scenes, 0);
}

}  // namespace
}  // namespace sway::test
