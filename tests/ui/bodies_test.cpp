#include <gtest/gtest.h>

#include <QAbstractButton>
#include <QLabel>
#include <QListWidget>
#include <QTest>

#include "core/model/defaults.h"
#include "core/playback/live_run.h"
#include "tests/support/linkages.h"
#include "tests/ui/window_fixture.h"
#include "ui/picture/linkage_layout.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

class Linking : public Window {
protected:
    [[nodiscard]] QPoint bodyAt(int body) const {
        return window->viewport().picker().bodyPosition(body).toPoint();
    }
    [[nodiscard]] std::string textOf(const QString& name) { return find<QLabel>(name).text().toStdString(); }
    void mouse(QTest::MouseAction action, const QPoint& at) {
        QTest::mouseEvent(action, window->windowHandle(),
                          action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                          window->viewport().mapTo(window.get(), at));
    }
    void pause() {
        session().playback().setPlaying(false);
        settle();
        QTest::qWait(200);
    }
};

TEST_F(Linking, OneClickAddsADamperAndUndoTakesItAway) {
    start(mast(40, {"initial=static"}));
    click("Bodies and joints");
    click("addDamper");
    ASSERT_TRUE(eventually([&] { return scene().bodies.size() == 1; }));
    settle();
    EXPECT_FALSE(session().playback().problem());
    EXPECT_TRUE(mentions(banner("remark"), {"pendulum", "gravity is on"}));
    EXPECT_EQ(find<QListWidget>("linkageList").count(), 3);
    EXPECT_EQ(shown.snapshot.linkage.bodies.size(), 1U);
    session().document().history().undo();
    settle();
    EXPECT_TRUE(shown.snapshot.linkage.bodies.empty());
    EXPECT_EQ(loadsOf(scene()).size(), 1U);
}

TEST_F(Linking, BodiesAndJointsArePickedEditedAndDeleted) {
    start(open({"a-frame"}, {R"(loads=[{"type": "gravity"}])", "view.scale=1"}));
    pause();
    click("Bodies and joints");
    click(window->viewport(), positionOf(7));
    click("addBody");
    settle();
    type("bodyMass", "50");
    type("bodyPositionX", "-1");
    settle();
    session().playback().reset();
    pause();
    click(window->viewport(), positionOf(4));
    click(window->viewport(), bodyAt(0), Qt::ControlModifier);
    click("join");
    settle();
    ASSERT_EQ(scene().joints.size(), 2U);
    EXPECT_EQ(describeJoint(scene().joints[1], scene().truss(), scene().bodies), "link from node 5 to body");
    type("jointStiffness", "1234");
    EXPECT_EQ(scene().joints[1].stiffness, 1234);
    EXPECT_EQ(scene().bodies[0].mass, 50);

    click("Constraints");
    choose("constraintMethod", "Indirect");
    settle();
    EXPECT_TRUE(mentions(textOf("constraintsSummary"), {"Indirect", "1 multiplier", "No redundant row"}));
    EXPECT_TRUE(mentions(textOf("jointMatrices"), {"joint 2", "Effective mass"}));

    click(window->viewport(), bodyAt(0));
    QTest::keyClick(window->windowHandle(), Qt::Key_Delete);
    settle();
    EXPECT_TRUE(scene().bodies.empty() && scene().joints.empty());
}

TEST_F(Linking, ANodeIsPluckedWithoutChangingTheDocument) {
    start(open({"a-frame"}, {"loads=[]", "view.scale=100", "basis.size=1"}));
    const Scene before = scene();
    const QPoint top = positionOf(7);
    const Camera camera = window->viewport().camera();
    mouse(QTest::MousePress, top);
    mouse(QTest::MouseMove, top + QPoint(30, 0));
    mouse(QTest::MouseMove, top + QPoint(80, 0));
    EXPECT_TRUE(eventually([&] { return positionOf(7).x() > top.x() + 60; }));
    EXPECT_EQ(model().basis->added, 2);
    EXPECT_EQ(scene(), before);
    mouse(QTest::MouseRelease, top + QPoint(80, 0));
    EXPECT_TRUE(eventually([&] { return positionOf(7).x() < top.x() - 10; }));
    EXPECT_TRUE(window->viewport().camera() == camera);
    EXPECT_TRUE(session().document().unsaved().empty());
    EXPECT_EQ(scene(), before);
}

TEST_F(Linking, ABodyWithNoTrussIsDraggedAndPlotted) {
    start(hanging(R"({"name": "bob", "mass": 1, "position": [0,-1]})",
                  R"({"type": "link", "a": {"ground": [0,0]}, "b": {"body": "bob"}})"));
    QTest::keyClick(window->windowHandle(), Qt::Key_P);
    settle();
    const QPoint rest = bodyAt(0);
    mouse(QTest::MousePress, rest);
    mouse(QTest::MouseMove, rest + QPoint(60, 0));
    EXPECT_TRUE(eventually([&] { return bodyAt(0).x() > rest.x() + 40; }));
    mouse(QTest::MouseRelease, rest + QPoint(60, 0));
    EXPECT_TRUE(eventually([&] { return bodyAt(0).x() < rest.x() - 20; }));
    EXPECT_FALSE(session().playback().problem());
    EXPECT_TRUE(find("linkageList").isVisible() && !find("basisType").isVisible());
    start(oscillator());
    EXPECT_TRUE(!find("linkageList").isVisible() && find("basisType").isVisible());
}

TEST_F(Window, TheCardOfASelectedNodeDoesNotHideIt) {
    start(open({"a-frame"}, {"view.camera.zoom=1", "view.camera.flat=true", "view.camera.shift=[0.3,0,0]"}));
    for (const int node : scene().truss().usedNodes()) {
        session().selection().select({node});
        settle();
        EXPECT_FALSE(cardInView().contains(positionOf(node))) << node;
    }
}

TEST_F(Linking, AFoundationSettlesAndTheReactionsShow) {
    start(open({"a-frame"}, {"loads=[]"}));
    click(window->viewport(), positionOf(0));
    click("moreSupports");
    type("supportDisplacementY", "-0.01");
    click("reactions");
    settle();
    EXPECT_NEAR(shown.snapshot.displacementOf(0)[1], -0.01, 1e-8);
    EXPECT_TRUE(eventually([&] { return shown.snapshot.balance.has_value(); }));
}

TEST(LinkageLayout, AMagnifiedPendulumStaysOnItsLink) {
    const Scene scene = sceneFrom(
        R"("model": {"nodes": [[0,0],[0,100]], "bars": [[1,2]]}, "bodies": [{"name": "bob", "mass": 1, "position": [0,99]}],
        "joints": [{"type": "link", "a": {"node": 2}, "b": {"body": "bob"}}])");
    Snapshot snapshot{.layout = {2, 2}, .displacements = {0, 0, 0.125, 0}, .swings = {0.1}};
    snapshot.linkage.bodies = {{.displacement = {0.125 - std::sin(0.1), 1 - std::cos(0.1)}}};
    const LinkageLayout layout = layOut(scene, snapshot, 200, 100);
    const auto& [pivot, bob] = layout.joints[0];
    EXPECT_LT(norm(pivot - Vec3{25, 100}), 1e-9);
    EXPECT_NEAR(norm(bob - pivot), 15, 1e-9);
    EXPECT_TRUE(bob[0] < pivot[0] - 3 && bob[1] < pivot[1] - 4);
    EXPECT_TRUE(mentions(layout.caption, {"size × 15", "swing × 7"}));
}

TEST(Captions, ShowABalanceOfNoForcesWithoutDecimals) {
    const Scene scene = open({"a-frame"}, {"loads=[]", "view.reactions=true"});
    LiveRun run(setUp(scene), nullptr);
    run.trackReactions(true);
    const Captions captions =
        captionsFor(*run.setup(), {.reactions = true, .captions = {.diagnostics = true}}, run.snapshot());
    EXPECT_TRUE(mentions(joined(captions.facts), {"Reactions (0, 0)", "+ loads (0, 0)"}));
}

TEST(Captions, DivideTheLegendAtRoundNumbers) {
    LiveRun run(setUp(open({"a-frame"})), nullptr);
    const auto ticksFor = [&](double limit) {
        const Display display{.colourLimit = limit};
        return captionsFor(*run.setup(), display, run.snapshot()).legend.value_or(ColourLegend{}).ticks;
    };
    using Texts = std::vector<std::string>;
    EXPECT_EQ(ticksFor(0.0015), (Texts{"0", "0.5", "1", "1.5"}));
    EXPECT_EQ(ticksFor(0.04), (Texts{"0", "10", "20", "30", "40"}));
    EXPECT_EQ(ticksFor(5), (Texts{"0", "1", "2", "3", "4", "5"}));
}

}  // namespace
}  // namespace sway::test
