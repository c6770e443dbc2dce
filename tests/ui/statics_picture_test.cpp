#include <gtest/gtest.h>

#include <QAction>
#include <QCheckBox>
#include <QLabel>
#include <algorithm>

#include "core/playback/shown_results.h"
#include "tests/ui/window_fixture.h"
#include "ui/picture/picture_builder.h"
#include "ui/window/flat_picture_view.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

/// The lesson's truss: three panels of 4 by 3 m, with 90 kN on node 3.
Scene threePanels(std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.begin(),
                     {"view.values=true", "view.labels=none", "view.camera.shift=[0,0,0]"});
    return open({SWAYLAB_SOURCE_DIR "/data/lessons/15-method-of-joints.json"}, overrides);
}

struct StaticsFigure {
    explicit StaticsFigure(const Scene& scene) : setup(setUp(scene)) {
        builder.setSize({940, 590});
        builder.setModel(scene);
        builder.setCamera(scene.view.camera.value_or(defaultCamera(scene)));
        builder.setStructure(*setup->structure);
        builder.setSetup(setup);
        builder.setDisplay(displayFor(scene.view, fitTo(*setup), setup.get()));
        const ShownResult shown{.kind = ShownResult::Kind::Static};
        builder.setSnapshot(snapshotOf(*setup, shown, valueOf(shapeOf(*setup, shown)), 1));
    }

    std::shared_ptr<const sway::Setup> setup;
    PictureBuilder builder;
};

std::vector<std::string> allTextIn(const Picture& picture) {
    return transformed(picture.labels, &TextLabel::text);
}

std::ptrdiff_t valueCountIn(const Picture& picture) {
    return std::ranges::count_if(picture.labels, [](const TextLabel& label) {
        // The notes have a backdrop too, but are set flush left.
        return label.backdropOpacity > 0 && label.alignment != TextLabel::Alignment::Left;
    });
}

void expectNoOverlapIn(const Picture& picture) {
    for (std::size_t i = 0; i < picture.labels.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            TextBox box = boxOf(picture.labels[i]);
            box.halfWidth -= 1;  // Text is moved to whole pixels.
            box.halfHeight -= 1;
            ASSERT_FALSE(box.overlaps(boxOf(picture.labels[j])))
                << picture.labels[i].text << " and " << picture.labels[j].text;
        }
    }
}

TEST(TextBoxes, OverlapOnlyIfTheyDoWhenTurned) {
    const TextBox slanted{{0, 0}, 40, 5, 45};
    EXPECT_TRUE(slanted.overlaps({{25, 25}, 3, 3}));
    EXPECT_FALSE(slanted.overlaps({{25, 0}, 3, 3}));
    EXPECT_TRUE(slanted.overlaps({{7, -7}, 40, 5, 45}));
    EXPECT_FALSE(slanted.overlaps({{8, -8}, 40, 5, 45}));
}

TEST(StaticsPicture, WritesEachForceBesideItsOwnMember) {
    StaticsFigure figure(threePanels());
    const Picture picture = figure.builder.build();
    const auto nodes = figure.builder.nodesOnScreen();
    const std::array byHand{"40 kN T",   "40 kN T", "80 kN T", "−50 kN C", "−80 kN C",
                            "−100 kN C", "0",       "60 kN T", "50 kN T"};
    for (std::size_t bar = 0; bar < byHand.size(); ++bar) {
        const ScreenPoint from = valueOf(nodes[figure.setup->scene.truss().bars()[bar][0]]);
        const ScreenPoint to = valueOf(nodes[figure.setup->scene.truss().bars()[bar][1]]);
        const TextLabel nearest = std::ranges::min(picture.labels, {}, [&](const TextLabel& label) {
            return std::hypot(label.at.x - (from.x + to.x) / 2, label.at.y - (from.y + to.y) / 2);
        });
        EXPECT_EQ(nearest.text, byHand.at(bar));
        const double slope = std::atan2(to.y - from.y, to.x - from.x);
        EXPECT_TRUE(nearest.text == "0" || std::abs(std::sin(radians(nearest.angle) - slope)) < 0.02) << bar;
    }
    for (const char* value : {"90 kN", "30 kN", "60 kN"}) {
        EXPECT_EQ(std::ranges::count(allTextIn(picture), value), 1) << value;
    }
    expectNoOverlapIn(picture);
}

TEST(StaticsPicture, DrawsLoadsAndReactionsToOneScale) {
    const Picture picture = StaticsFigure(threePanels()).builder.build();
    const auto heightOf = [](const Layer& layer, double side) {
        const auto own = filtered(std::vector<Vertex>(layer.vertices.begin(), layer.vertices.end()),
                                  [&](const Vertex& at) { return side * at.x > 0; });
        return boxAround(own, [](const Vertex& at) { return Vec3(at); }).extent()[2];
    };
    const double ofLoad = heightOf(picture.layers.at(8), 1);
    EXPECT_NEAR(heightOf(picture.foreground.at(1), -1) / ofLoad, 30.0 / 90, 1e-4);
    EXPECT_NEAR(heightOf(picture.foreground.at(1), 1) / ofLoad, 60.0 / 90, 1e-4);
}

TEST(StaticsPicture, GivesBarsTheirThicknessAndBallsTheirMass) {
    const Picture picture =
        StaticsFigure(
            threePanels({"model.area=[4,4,4,4,4,4,1,1,1]",
                         R"(model.point_masses=[{"node": 1, "mass": 800}, {"node": 4, "mass": 100}])"}))
            .builder.build();
    const Layer& thin = picture.layers.at(3);
    const Layer& thick = picture.layers.at(11);
    EXPECT_EQ(thin.lines.size(), 6U);
    EXPECT_NEAR(thick.lineWidth, 2 * thin.lineWidth, 1);
    const auto [left, right] = std::ranges::minmax(picture.layers.at(10).vertices, {}, &Vertex::x);
    EXPECT_NEAR((-0.5 - left.x) / (right.x - 0.5), 2, 1e-3);
}

TEST(StaticsPicture, ShowsAHalfDrawnModelAndNoneOfTheOldResults) {
    StaticsFigure figure(threePanels());
    Scene loose = figure.setup->scene;
    loose.supports = Supports{valueOf(loose.supports).front()};
    loose.loads = Loads{{PointLoad{.node = 4, .force = {5e3, 0}}}};
    figure.builder.setScene(loose);
    figure.builder.setStructure(*analyse(loose).structure());
    const Picture picture = figure.builder.build();
    EXPECT_EQ(valueCountIn(picture), 1);
    EXPECT_TRUE(mentions(allTextIn(picture), {"5 kN"}));
    EXPECT_LT(std::ranges::max(picture.layers.at(6).vertices, {}, &Vertex::x).x, -0.4);  // only the pin
    EXPECT_EQ(picture.foreground.at(4).lines.size(), 5U * 2 * 20);  // a ring on each other node
    EXPECT_TRUE(picture.foreground.back().isEmpty());
}

TEST(StaticsPicture, LetsLabelsGiveWayUntilItIsZoomedIn) {
    for (const char* example : {"bridge", "dome", "pylon", "storey-frame"}) {
        SCOPED_TRACE(example);
        const Scene scene = open({example}, {"view.values=true", "view.reactions=true", "view.free_body=9"});
        StaticsFigure figure(scene);
        expectNoOverlapIn(figure.builder.build());
    }
    StaticsFigure figure(threePanels({"view.camera.zoom=0.15", "view.reactions=false"}));
    EXPECT_EQ(valueCountIn(figure.builder.build()), 1);
    figure.builder.setCamera({.zoom = 0.5, .flat = true});
    EXPECT_EQ(valueCountIn(figure.builder.build()), 1 + 8);
}

TEST(StaticsPicture, KeepsItsLabelsSteadyWhileTheStructureMoves) {
    StaticsFigure figure(open({"bridge"}, {"view.values=true", "view.reactions=true", "initial=rest"}));
    LiveRun run(figure.setup);
    run.trackReactions(true);
    std::ptrdiff_t before = 0;
    for (int frame = 1; frame < 150; ++frame) {
        run.advanceTo(frame * figure.setup->period / 50);
        figure.builder.setSnapshot(run.snapshot());
        const Picture picture = figure.builder.build();
        expectNoOverlapIn(picture);
        const auto count = std::ssize(picture.labels);
        EXPECT_TRUE(frame <= 2 || count <= before) << "a label came back in frame " << frame;
        EXPECT_GT(valueCountIn(picture), 10);
        before = count;
    }
}

TEST(StaticsPicture, SumsTheForcesOfAFreeBodyBesideTheStructure) {
    StaticsFigure figure(threePanels({"view.free_body=3", "view.camera.shift=[0,0,0.13]"}));
    const Picture picture = figure.builder.build();
    EXPECT_TRUE(mentions(allTextIn(picture),
                         {"Node 3 cut free", "ΣFx = −40 + 80 − 40 = 0", "ΣFy = 60 + 30 − 90 = 0"}));
    EXPECT_EQ(valueCountIn(picture), 3 + 8 + 4) << "loads and reactions, forces, and the cut bars' numbers";
    expectNoOverlapIn(picture);
    figure.builder.setSelection({0}, std::nullopt);
    EXPECT_TRUE(
        mentions(allTextIn(figure.builder.build()), {"Node 1 cut free", "Reaction", "ΣFy = −30 + 30 = 0"}));
}

TEST(StaticsPicture, NumbersTheBarsThatAFreeBodyNames) {
    const std::vector<std::string> text = allTextIn(
        StaticsFigure(threePanels({"view.free_body=3", "view.camera.shift=[0,0,0.13]"})).builder.build());
    const auto numbered = filtered(allIndices(10), [&](int number) {
        return number > 0 && std::ranges::count(text, std::to_string(number)) > 0;
    });
    EXPECT_EQ(numbered, (std::vector{2, 3, 8, 9}));
}

TEST(StaticsPicture, GivesEachFootOfATripodItsResultant) {
    // Each leg is 5 m long and 4 m high, so it carries 5/4 of a third of the load.
    const Picture picture = StaticsFigure(sceneFrom(R"("units": {"length": "m", "force": "N"},
        "model": {"nodes": [[3, 0, 0], [-1.5, 2.598076, 0], [-1.5, -2.598076, 0], [0, 0, 4]],
                  "bars": [[1, 4], [2, 4], [3, 4]]},
        "supports": [{"nodes": [1, 2, 3]}], "loads": [{"type": "point", "node": 4, "force": [0, 0, -120000]}],
        "view": {"values": true, "reactions": true})"))
                                .builder.build();
    EXPECT_EQ(std::ranges::count(allTextIn(picture), "50 kN"), 3);
    EXPECT_EQ(std::ranges::count(allTextIn(picture), "40 kN"), 0);
    expectNoOverlapIn(picture);
}

TEST(StaticsPicture, KeepsTheValueOfAReactionAtThePicturesEdge) {
    StaticsFigure figure(threePanels({"loads.0.force=[70000,0]"}));
    Camera camera{.flat = true};
    while (valueOf(figure.builder.nodesOnScreen().at(0)).x > 30) {
        camera.zoom *= 1.02;
        figure.builder.setCamera(camera);
        figure.builder.build();
    }
    EXPECT_EQ(std::ranges::count(allTextIn(figure.builder.build()), "70 kN"), 2)
        << "the load and the reaction";
}

TEST_F(Window, WithTheTablesOpenTheCardAndTheFreeBodyStandBesideTheView) {
    start(threePanels({"view.camera.zoom=1.5"}));
    session().playback().show(ShownResult::Kind::Static);
    find<QAction>("showTables").trigger();
    settle();
    click(window->viewport(), positionOf(2));
    const auto& freeBody = static_cast<FlatPictureView&>(find("freeBody"));
    ASSERT_TRUE(eventually([&] { return freeBody.isVisible(); }));
    EXPECT_TRUE(mentions(allTextIn(freeBody.picture()), {"Node 3 cut free", "ΣFy = 60 + 30 − 90 = 0"}));
    EXPECT_TRUE(find("inspector").isVisible());
    EXPECT_FALSE(cardInView().intersects(window->viewport().rect()));
    EXPECT_EQ(window->size(), QSize(1280, 720));

    session().selection().select({});
    EXPECT_TRUE(eventually([&] { return !freeBody.isVisible(); }));
}

TEST_F(Window, AClickCutsANodeFreeAndItsCardHidesNoNode) {
    start(threePanels({"view.values=false", "view.reactions=false"}));
    click("values");
    EXPECT_TRUE(scene().view.values);
    EXPECT_EQ(window->size(), QSize(1280, 720));
    session().playback().setPlaying(false);
    settle();
    for (int node = 0; node < 6; ++node) {
        click(window->viewport(), positionOf(node));
        ASSERT_EQ(session().selection().nodes(), NodeList{node});
        awaitRender();
        for (int other = 0; other < 6; ++other) {
            EXPECT_FALSE(cardInView().marginsAdded({20, 40, 20, 5}).contains(positionOf(other)));
        }
    }
    EXPECT_TRUE(shown.snapshot.balance.has_value());
    session().selection().selectBar(5);
    EXPECT_TRUE(
        mentions(find<QLabel>("inspectorText").text().toStdString(), {"Force −100 kN, stress −50 MPa"}));
}

TEST_F(Window, ANewColourGetsTheRangeOfThePresentLoads) {
    start(threePanels({"view={}"}));
    session().playback().setPlaying(false);  // Ten times the load would carry it out of the picture.
    const Display before = session().playback().display();
    session().edit("load",
                   [](Scene& edited) { edited.loads = Loads{{PointLoad{.node = 2, .force = {0, -9e5}}}}; });
    settle();
    choose("colour", "Axial force");
    settle();
    EXPECT_EQ(session().playback().display().colourLimit, 1e6);  // The largest force is 1000 kN.
    EXPECT_EQ(session().playback().display().scale, before.scale);
}

}  // namespace
}  // namespace sway::test
