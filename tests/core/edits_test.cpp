#include "core/model/edits.h"

#include <rapidcheck.h>

#include <map>

#include "core/analysis/statics.h"
#include "core/base/text.h"
#include "core/io/event_log_file.h"
#include "core/io/own_files.h"
#include "core/io/scene_file.h"
#include "core/io/scene_schema.h"
#include "core/model/defaults.h"
#include "core/model/repairs.h"
#include "tests/support/properties.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

using Id = std::int64_t;

Scene reopened(const Scene& scene) {
    const Scratch scratch;
    saveScene(scene, scratch.path("edited.json"));
    return open({scratch.path("edited.json")});
}

Vector displacementsOf(const Scene& scene) {
    Analysis analysis = analyse(scene);
    return solveStatic(analysis).displacements;
}

/// A plane structure that names everything by id, and so needs no care when something is removed. Every node
/// is on springs, so that it stands whatever is done to it.
struct ById {
    struct Member {
        Id from = 0;
        Id to = 0;
        double area = 0;
        double modulus = 0;
    };

    std::map<Id, Vec3> nodes{{10, {0, 0}}, {20, {4, 0}}, {30, {1, 3}},
                             {40, {5, 2}}, {50, {3, 6}}, {60, {8, 5}}};
    std::map<Id, Member> bars{{2, {10, 30, 1, 11}}, {3, {20, 30, 2, 12}}, {5, {20, 40, 3, 13}},
                              {7, {30, 40, 4, 14}}, {8, {30, 50, 5, 15}}, {9, {40, 50, 6, 16}}};
    std::vector<Id> fixed{10, 20};
    std::vector<Id> loaded{50, 40};
    std::vector<Id> withMass{30, 60};
    std::vector<Id> linked{60, 40};  ///< to the ground
    std::vector<Id> probedNodes{50, 30};
    std::vector<Id> probedBars{9, 3};
    std::vector<Id> withVectorLoad{10, 20, 30, 40, 50, 60};
    Id nextNode = 61;
    Id nextBar = 10;

    /// Forgets whatever names a node or a bar that is gone.
    void prune() {
        std::erase_if(bars, [&](const auto& bar) {
            return !nodes.contains(bar.second.from) || !nodes.contains(bar.second.to);
        });
        for (std::vector<Id>* ids : {&fixed, &withMass, &linked, &probedNodes}) {
            std::erase_if(*ids, [&](Id id) { return !nodes.contains(id); });
        }
        std::erase_if(probedBars, [&](Id id) { return !bars.contains(id); });
        std::erase_if(loaded, [&](Id id) {
            return std::ranges::count(linked, id) == 0 && std::ranges::none_of(bars, [&](const auto& bar) {
                       return bar.second.from == id || bar.second.to == id;
                   });
        });
    }

    [[nodiscard]] Scene scene() const {
        const Json none = Json::array();
        Json model{{"name", "any"}, {"point_masses", none}};
        Json forces;
        for (const auto& [id, at] : nodes) {
            model["nodes"].push_back({at[0], at[1]});
            model["node_numbers"].push_back(id);
            forces.push_back(std::ranges::count(withVectorLoad, id) * id);
            forces.push_back(0);
        }
        for (const auto& [id, bar] : bars) {
            model["bars"].push_back({bar.from, bar.to});
            model["bar_numbers"].push_back(id);
            model["area"].push_back(bar.area);
            model["youngs_modulus"].push_back(bar.modulus);
        }
        for (const Id id : withMass) {
            model["point_masses"].push_back({{"node", id}, {"mass", id}});
        }
        Json document{{"swaylab", 1}, {"model", model}, {"joints", none}};
        document["supports"].push_back({{"nodes", "all"}, {"stiffness", 3}});
        if (!fixed.empty()) {
            document["supports"].push_back({{"nodes", fixed}});
        }
        document["loads"].push_back({{"type", "vector"}, {"values", forces}});
        for (const Id id : loaded) {
            document["loads"].push_back({{"type", "point"}, {"node", id}, {"force", {1, id}}});
        }
        for (const Id id : linked) {
            document["joints"].push_back(
                {{"type", "link"}, {"a", {{"ground", {-50, id}}}}, {"b", {{"node", id}}}, {"stiffness", 2}});
        }
        document["view"] = {{"probed_nodes", probedNodes}, {"probed_bars", probedBars}};
        return sceneFromJson(document, "/");
    }
};

/// Makes the same random edit in both. No two nodes come to share an x, and at least one bar is left.
Scene editAtRandom(const Scene& scene, ById& wanted, bool barsOnly) {
    const Truss& truss = scene.truss();
    const auto anyBelow = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    const int node = anyBelow(truss.nodeCount());
    const int other = (node + 1 + anyBelow(truss.nodeCount() - 1)) % truss.nodeCount();
    const int bar = anyBelow(truss.barCount());
    const Id nodeId = truss.numberOf(node);
    const Id barId = truss.barNumbers()[bar];
    const auto placeFor = [&](Id id) { return Vec3{0.137 * static_cast<double>(id), 1.0 * anyBelow(9)}; };
    const int kind = anyBelow(barsOnly ? 3 : 6);
    if (kind == 0) {
        Scene more = withBar(scene, {node, other});
        const MaterialInUse material = materialOf(more);
        wanted.bars[wanted.nextBar++] = {nodeId, truss.numberOf(other), material.area.back(),
                                         material.youngsModulus.back()};
        return more;
    }
    if (kind == 1 && truss.barCount() > 1) {
        wanted.bars.erase(barId);
        return withoutBars(scene, {bar});
    }
    if (kind == 3) {
        const Id id = wanted.nextNode++;
        return withNode(scene, wanted.nodes[id] = placeFor(id));
    }
    if (kind == 4) {
        return withNodeAt(scene, node, wanted.nodes[nodeId] = placeFor(nodeId));
    }
    if (kind == 5 && std::ranges::count(truss.bars()[bar], node) == 0) {
        wanted.nodes.erase(nodeId);
        return withoutNodes(scene, {node});
    }
    return withArea(scene, {bar}, wanted.bars[barId].area = 0.5 + anyBelow(3));
}

Scene editedAtRandom(ById& wanted, bool barsOnly = false) {
    Scene scene = wanted.scene();
    for (int count = *rc::gen::resize(100, rc::gen::inRange(1, 16)); count > 0; --count) {
        const ModelId id = scene.modelId();
        scene = editAtRandom(scene, wanted, barsOnly);
        wanted.prune();
        RC_ASSERT(static_cast<bool>(scene.modelId() == id));
    }
    return scene;
}

/// All that a scene says, whatever it was made from.
std::string meaningOf(const Scene& scene) {
    const MaterialInUse material = materialOf(scene);
    Scene whole = selfContained(scene);
    whole.material.area.emplace(material.area).resize(scene.truss().barCount(), material.area[0]);
    whole.material.youngsModulus.emplace(material.youngsModulus)
        .resize(scene.truss().barCount(), material.youngsModulus[0]);
    return sceneToJson(whole, "/").dump();
}

TEST(Edits, GiveTheSceneThatOneWouldWriteFromScratch) {
    expectAlways([] {
        ById wanted;
        const Scene scene = editedAtRandom(wanted);
        const Scene written = wanted.scene();
        RC_ASSERT(meaningOf(scene) == meaningOf(written));
        RC_ASSERT(static_cast<bool>(isClose(displacementsOf(scene), displacementsOf(written), 1e-12)));
    });
}

TEST(Edits, SurviveSavingWithTheNumbersThatAreUsedUp) {
    expectAlways([] {
        ById wanted;
        const Scene scene = editedAtRandom(wanted);
        const Scene opened = reopened(scene);
        RC_ASSERT(static_cast<bool>(opened.truss() == scene.truss()));
        RC_ASSERT(meaningOf(opened) == meaningOf(scene));
        const Truss more = withBar(withNode(opened, {-1, -1}), {0, opened.truss().nodeCount()}).truss();
        RC_ASSERT(more.numberOf(more.nodeCount() - 1) == wanted.nextNode);
        RC_ASSERT(more.barNumbers()[more.barCount() - 1] == wanted.nextBar);
    });
}

TEST(Edits, OfBarsAloneAreSavedAsTheirDifferenceAndCanBeTakenBack) {
    expectAlways([] {
        ById wanted;
        const Scene first = wanted.scene();
        const Scene opened = reopened(editedAtRandom(wanted, true));
        RC_ASSERT(meaningOf(opened) == meaningOf(wanted.scene()));
        RC_ASSERT(sceneToJson(opened, "/")["model"]["bars"].dump() ==
                  sceneToJson(first, "/")["model"]["bars"].dump());
        const Scene restored = withoutEdits(opened);
        RC_ASSERT(
            static_cast<bool>(restored.truss() == first.truss() && restored.material == first.material));
    });
}

TEST(Edits, DoNotWriteOutTheTowerForOneBar) {
    const Scene tower = open({"eiffel"}, {"model.detail=0.2"});
    const Bar ends = tower.truss().bars()[0];
    const Scene edited = withBar(withoutBars(tower, {0}), ends);
    EXPECT_EQ(sceneToJson(edited, "/")["model"],
              parseJson(formatted(
                  R"({{"example": "eiffel", "detail": 0.2, "added_bars": [[{}, {}]], "removed_bars": [1]}})",
                  ends[0] + 1, ends[1] + 1)));
    EXPECT_EQ(materialOf(edited).width.back(), materialOf(tower).width.front());
    EXPECT_FALSE(startsAfresh(tower, edited));
}

TEST(Edits, ATakeCanBringBackABarThatWasAddedAndRemoved) {
    const Scene scene = open({"a-frame"}, {"model.added_bars=[[1,6]]", "model.removed_bars=[13]",
                                           R"(model.bar_areas=[{"bars": [13], "area": 7}])"});
    const Scratch scratch;
    const EventLog log = readEventLog(
        scratch.write("take.json", R"({"swaylab": 1, "events": [{"time": 1, "set": {"basis.size": 3}},
                                                                {"time": 2, "set": {"model.removed_bars": null}}]})"),
        scene);
    EXPECT_EQ(log.at(0)->scene.model, scene.model);
    EXPECT_EQ(log.at(1)->scene.truss().bars().back(), (Bar{0, 5}));
    EXPECT_EQ(materialOf(log.at(1)->scene).area.back(), 7);
}

TEST(Edits, AMovedNodeKeepsItsSupportAndTheRunAndCanBeReplayed) {
    const Scene frame = open({"a-frame"});
    const Scene moved = withNodeAt(frame, 0, {-5, -2});
    EXPECT_EQ(nodesOf(moved.truss(), supportsOf(moved).at(0)), (NodeList{0, 1, 2, 3}));
    EXPECT_EQ(loadsOf(moved), loadsOf(frame));
    EXPECT_FALSE(startsAfresh(frame, moved));
    EXPECT_TRUE(mentions(messageOf<InputError>([&] { withNodeAt(frame, 0, {-3.3, 0}); }),
                         {"node 1 to node 2", "no length"}));

    const Scratch scratch;
    saveEventLog({std::make_shared<Event>(Event{.scene = frame}),
                  std::make_shared<Event>(Event{.time = 1, .scene = moved})},
                 moved, scratch.path("take.json"));
    const EventLog log = readEventLog(scratch.path("take.json"), reopened(moved));
    EXPECT_TRUE(isClose(displacementsOf(log.at(0)->scene), displacementsOf(frame), 1e-12));
    EXPECT_TRUE(isClose(displacementsOf(log.at(1)->scene), displacementsOf(moved), 1e-12));
}

TEST(Edits, OtherRowsKeepTheRunButSetAsideABasis) {
    Scene frame = open({"a-frame"});
    frame.basis = {.type = BasisType::File,
                   .file = share(Table{.rows = 16, .columns = 1, .values = std::vector(16, 1.0)})};
    EXPECT_TRUE(withNodeAt(frame, 7, {0, 13}).basis.file);
    const Scene replaced = withNode(withoutNodes(frame, {7}), {0, 12});
    EXPECT_EQ(replaced.truss().layout(), frame.truss().layout());
    EXPECT_FALSE(replaced.hasNodesOf(frame));
    EXPECT_FALSE(startsAfresh(frame, replaced));
    EXPECT_EQ(replaced.basis.type, BasisType::Auto);
    EXPECT_TRUE(mentions(replaced.model->warnings, {"basis", "set aside"}));
    EXPECT_NE(repaired(frame, Repair::Merge).modelId(), frame.modelId());
    EXPECT_NE(reopened(replaced).modelId(), frame.modelId());
}

TEST(Edits, AStoredStiffnessFollowsItsNodesUntilABarChanges) {
    const Scene scene = sceneFrom(
        R"("model": {"nodes": [[9,9],[0,0],[1,0]], "bars": [[2,3]], "stiffness_matrix": [[3,3,7],[5,3,-7],[3,5,-7],[5,5,7]]})");
    EXPECT_EQ(withoutNodes(scene, {0}).model->storedStiffness,
              (std::vector<MatrixEntry>{{0, 0, 7}, {2, 0, -7}, {0, 2, -7}, {2, 2, 7}}));
    const Scene longer = withNodeAt(scene, 2, {2, 0});
    EXPECT_TRUE(longer.model->storedStiffness.empty());
    EXPECT_TRUE(mentions(longer.model->warnings, {"stiffness matrix is set aside"}));
}

TEST(Edits, LeaveTheFilesOfAnImportedModelProtected) {
    const Scratch scratch;
    const std::string file = scratch.write("frame.obj", "v 0 0 0\nv 4 0 0\nv 2 1 3\nl 1 3 2\n");
    const Scene edited = withNode(withNode(open({file}), {1, 1}), {2, 2});
    EXPECT_TRUE(mentions(messageOf<InputError>([&] { refuseOwnFiles(edited, {file}); }), {"frame.obj"}));
}

TEST(EmptyModels, AreSavedAndOpenedButNotAnalysed) {
    const Scene frame = open({"a-frame"});
    const Scene noNodes = withoutNodes(frame, allIndices(8));
    for (const Scene& empty : {withoutBars(frame, allIndices(12)), noNodes, withNode(noNodes, {1, 2})}) {
        const Scene opened = reopened(empty);
        EXPECT_EQ(opened.truss(), empty.truss());
        EXPECT_EQ(sceneToJson(opened, "/"), sceneToJson(empty, "/"));
        EXPECT_TRUE(mentions(messageOf<InputError>([&] { requireSomethingToAnalyse(opened); }), {"no bars"}));
    }
    EXPECT_EQ(withoutEdits(withoutBars(frame, allIndices(12))).model, frame.model);
}

TEST(EmptyModels, AreRefusedUnlessTheyAreMeant) {
    EXPECT_TRUE(mentions(
        messageOf<InputError>([] { sceneFrom(R"("model": {"dimension": 2, "nodes": [], "area": []})"); }),
        {"model.area", "give one number"}));
    EXPECT_TRUE(
        mentions(messageOf<InputError>([] { sceneFrom(R"("model": {"nodes": [[0, 0]], "bars": []})"); }),
                 {"at least one bar"}));
    EXPECT_TRUE(
        mentions(messageOf<InputError>([] { sceneFrom(R"("model": {"nodes": []})"); }), {"a list of nodes"}));
    EXPECT_TRUE(mentions(messageOf<InputError>([] { oscillator({"model.next_node_number=2"}); }),
                         {"next_node_number", "above the last"}));
}

TEST(EmptyModels, CanBeDrawnIn) {
    Scene scene = sceneFrom(R"("model": {"dimension": 2, "nodes": [], "youngs_modulus": 1000, "area": 2})");
    for (const Vec3& at : {Vec3{0, 0}, Vec3{8, 0}, Vec3{4, 3}}) {
        scene = withNode(scene, at);
    }
    scene = withBar(withBar(scene, {0, 2}), {1, 2});
    scene.supports = {{.nodes = {0, 1}, .fixed = 0b11}};
    scene.loads = {{.kind = PointLoad{2, {0, -12}}}};
    EXPECT_NEAR(displacementsOf(reopened(scene))[5], -12.0 / 288, 1e-12);  // 2 × 400 × (3/5)²
}

}  // namespace
}  // namespace sway::test
