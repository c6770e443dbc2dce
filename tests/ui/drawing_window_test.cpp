#include <QAction>
#include <QDirIterator>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QStandardPaths>
#include <QTabWidget>
#include <QTest>

#include "core/io/scene_file.h"
#include "core/io/text_file.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/support_types.h"
#include "tests/ui/window_fixture.h"
#include "ui/picture/captions.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

/// Draws with the keys and the mouse alone, from the window that a user first sees.
class Drawing : public Window {
protected:
    void startNew(Qt::KeyboardModifiers modifiers = Qt::ControlModifier) {
        start(open({"a-frame"}));
        press(Qt::Key_N, modifiers);
        settle();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window->windowHandle(), key, modifiers);
    }

    void enter(const std::string& text) {
        for (const char letter : text) {
            QTest::keyClick(window->windowHandle(), letter);
        }
        press(Qt::Key_Return);
    }

    [[nodiscard]] QPoint pixelOf(const Vec3& place) const {
        return window->viewport().picker().positionOf(place).toPoint();
    }

    /// A hand misses by a few pixels.
    void clickAt(const std::vector<Vec3>& places) {
        for (const Vec3& place : places) {
            click(window->viewport(), pixelOf(place) + QPoint(2, -1));
        }
    }

    void chain(const std::vector<Vec3>& places) {
        clickAt(places);
        press(Qt::Key_Escape);
    }

    /// It is 8 m wide and 3 m high, with 10 kN on its top.
    void drawTriangle() {
        startNew();
        chain({{0, 0}, {8, 0}, {4, 3}, {0, 0}});
        press(Qt::Key_S);
        clickAt({{0, 0}, {8, 0}, {8, 0}});
        press(Qt::Key_O);
        clickAt({{4, 3}});
        settle();
    }

    [[nodiscard]] int nodeAt(const Vec3& place) const {
        const auto found = std::ranges::find(scene().truss().nodes(), place);
        EXPECT_NE(found, scene().truss().nodes().end());
        return static_cast<int>(found - scene().truss().nodes().begin());
    }

    [[nodiscard]] double forceBetween(const Vec3& from, const Vec3& to) const {
        const std::vector<Bar>& bars = scene().truss().bars();
        return shown.snapshot.axialForces.at(std::ranges::find_if(bars,
                                                                  [&](const Bar& bar) {
                                                                      return std::ranges::is_permutation(
                                                                          bar, Bar{nodeAt(from), nodeAt(to)});
                                                                  }) -
                                             bars.begin());
    }

    [[nodiscard]] Vec3 reactionAt(const Vec3& place) const {
        const auto& reactions = valueOf(shown.snapshot.balance).reactions;
        return reactions
            .at(std::ranges::find(reactions, nodeAt(place), &std::pair<int, Vec3>::first) - reactions.begin())
            .second;
    }

    [[nodiscard]] std::string state() { return find<QLabel>("drawState").text().toStdString(); }

    [[nodiscard]] bool showsBanner() const {
        return std::ranges::any_of(window->findChildren<QWidget*>(), [](const QWidget* widget) {
            return widget->isVisible() && widget->objectName().endsWith("Banner");
        });
    }
};

TEST_F(Drawing, AWarrenTrussCarriesTheForcesOfTheMethodOfSections) {
    startNew();
    const std::array corners{pixelOf({0, 0}), pixelOf({10, 2})};
    chain({{0, 0}, {10, 0}});
    chain({{0, 0}, {1, 2}, {2, 0}, {3, 2}, {4, 0}, {5, 2}, {6, 0}, {7, 2}, {8, 0}, {9, 2}, {10, 0}});
    chain({{1, 2}, {9, 2}});
    settle();
    EXPECT_FALSE(showsBanner());
    press(Qt::Key_S);
    clickAt({{0, 0}, {10, 0}, {10, 0}});
    press(Qt::Key_O);
    enter("50");
    clickAt({{4, 0}});
    settle();

    ASSERT_EQ(scene().truss().barCount(), 19);
    EXPECT_NEAR(reactionAt({0, 0})[1], 30e3, 0.1);
    EXPECT_NEAR(reactionAt({10, 0})[1], 20e3, 0.1);
    EXPECT_NEAR(forceBetween({3, 2}, {5, 2}), -30e3 * 4 / 2, 0.1);
    EXPECT_NEAR(forceBetween({2, 0}, {4, 0}), 30e3 * 3 / 2, 0.1);
    EXPECT_NEAR(forceBetween({0, 0}, {1, 2}), -30e3 * std::sqrt(5) / 2, 0.1);
    EXPECT_NEAR(forceBetween({4, 0}, {5, 2}), 20e3 * std::sqrt(5) / 2, 0.1);
    EXPECT_TRUE(session().playback().display().values);
    EXPECT_TRUE(eventually([&] { return state() == "It stands, statically determinate"; })) << state();
    EXPECT_FALSE(showsBanner());
    EXPECT_EQ((std::array{pixelOf({0, 0}), pixelOf({10, 2})}), corners) << "the camera has not moved";
}

TEST_F(Drawing, ATwoStoreyFrameTakesASideForceAndShakesInAnEarthquake) {
    startNew();
    click("drawBeam");
    chain({{2, 0}, {2, 6}, {8, 6}, {8, 0}});
    chain({{2, 3}, {8, 3}});
    press(Qt::Key_S);
    clickAt({{2, 0}, {8, 0}});
    press(Qt::Key_W);
    clickAt({{2, 3}, {8, 3}, {2, 6}, {8, 6}});
    press(Qt::Key_O);
    for (const Vec3& corner : {Vec3{2, 6}, Vec3{8, 6}}) {
        settle();
        drag(window->viewport(), pixelOf(corner), pixelOf(corner) + QPoint(60, 3));
    }
    settle();
    ASSERT_EQ(scene().truss().barCount(), 6);
    // The load is antisymmetric, so each column takes the shear V = 10 kN. Slope deflection with no axial
    // strain gives 5 θ₁ − θ₂ = 6c at the floor and 4 θ₂ − θ₁ = 3c at the roof, with c = V h² / 6EI. So θ₁ =
    // 27c / 19, and the base moment is V h / 2 + EI θ₁ / h.
    EXPECT_NEAR(reactionAt({2, 0})[0], -10e3, 0.01);
    const double baseMoment = 10e3 * 3 * (0.5 + 27.0 / 19 / 6);
    EXPECT_NEAR(valueOf(shown.snapshot.balance).moments.at(0)[2], baseMoment, 0.005 * baseMoment);
    EXPECT_NEAR(forceBetween({2, 0}, {2, 3}), (20e3 * 6 - 2 * baseMoment) / 6, 0.005 * 12e3);

    click("drawEarthquake");
    settle();
    ASSERT_TRUE(session().playback().shows(ShownResult::Kind::Run));
    const double resting = shown.snapshot.displacementOf(nodeAt({2, 6}))[0];
    EXPECT_TRUE(eventually([&] { return shown.snapshot.displacementOf(nodeAt({2, 6}))[0] < 0.5 * resting; }));
    EXPECT_TRUE(loadsOf(scene()).back().signal.record->file.empty()) << "the scene needs no other file";
    EXPECT_FALSE(showsBanner());
}

TEST_F(Drawing, TheEndOfAnEarthquakeIsSaid) {
    drawTriangle();
    click("drawEarthquake");
    session().edit("speed", [](Scene& edited) { edited.view.speed = 20; });
    settle();
    EXPECT_TRUE(eventually([&] { return state() == "The earthquake is over; Reset plays it again"; }))
        << state();
    EXPECT_TRUE(mentions(captionsFor(*shown.setup, session().playback().display(), shown.snapshot).facts,
                         {"The earthquake ended at 20 s"}));
}

TEST_F(Drawing, LoadsAreListedAndTypedInKilonewtons) {
    drawTriangle();
    click("All loads");
    EXPECT_TRUE(mentions(find<QListWidget>("loadList").item(0)->text().toStdString(), {"10 kN"}));
    type("load Force y", "-25");
    settle();
    EXPECT_NEAR(reactionAt({0, 0})[1], 12.5e3, 0.1);
}

TEST_F(Drawing, ATypedSizeReplacesTheLastAndGivesTheKeysBack) {
    drawTriangle();
    enter("30");
    enter("40");
    press(Qt::Key_7);
    press(Qt::Key_Escape);
    clickAt({{4, 3}});
    EXPECT_EQ(loadsOf(scene()), (Loads{{PointLoad{2, {0, -40e3}}}}));
    press(Qt::Key_W);
    enter("200");
    press(Qt::Key_E);
    EXPECT_TRUE(session().drawing().uses(DrawingTool::Erase));
    EXPECT_EQ(session().drawing().options().mass, 200);
}

TEST_F(Drawing, WithNoLoadAPluckIsSmallAndItsForcesFitTheColourBar) {
    startNew();
    chain({{0, 0}, {8, 0}, {4, 3}, {0, 0}});
    press(Qt::Key_S);
    clickAt({{0, 0}, {8, 0}});
    press(Qt::Key_V);
    settle();
    const QPoint top = window->viewport().mapTo(window.get(), pixelOf({4, 3}));
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, top);
    QTest::mouseMove(window->windowHandle(), top + QPoint(0, 100));
    const double limit = session().playback().display().colourLimit;
    ASSERT_TRUE(eventually([&] { return forceBetween({0, 0}, {4, 3}) < -0.2 * limit; }));
    EXPECT_GT(forceBetween({0, 0}, {4, 3}), -3 * limit);
    EXPECT_LT(shown.snapshot.largestDisplacement, 0.05);
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, top + QPoint(0, 100));

    session().edit("load", [](Scene& edited) { edited.loads = Loads{{PointLoad{2, {0, -1200}}}}; });
    settle();
    EXPECT_LT(session().playback().display().colourLimit, 3000) << "each rafter now has 1000 N";
}

TEST_F(Drawing, AMessageMovesNeitherTheDrawingNorItsTools) {
    drawTriangle();
    const QWidget& view = window->viewport();
    const QRect before(view.mapTo(window.get(), QPoint()), view.size());
    emit session().remarked("Something has happened.");
    ASSERT_TRUE(eventually([&] { return showsBanner(); }));
    settle();
    EXPECT_EQ(QRect(view.mapTo(window.get(), QPoint()), view.size()), before);
}

TEST_F(Drawing, RemovingTheOnlyBodyLeavesThePlotsWithNoProbe) {
    start(sceneFrom(R"("bodies": [{"name": "bob", "mass": 1, "position": [0, 0, 1]}])"));
    press(Qt::Key_P);
    find<QTabWidget>("plotTabs").setCurrentIndex(1);
    settle();
    ASSERT_TRUE(session().playback().frame().setup);
    EXPECT_NO_THROW(session().edit("remove", [](Scene& edited) { edited.bodies.clear(); }));
}

TEST_F(Drawing, TheForceToolCountsInKilonewtonsBeforeTheFirstStepToo) {
    start(open({"bridge"}));
    press(Qt::Key_O);
    enter("30");
    EXPECT_EQ(session().drawing().options().force, 30e3);
}

TEST_F(Drawing, AMemberSnapsToAPastedNodeOffTheGrid) {
    startNew();
    session().draw("paste", [](Scene& edited) { edited = withNode(edited, {2.4, 1.6}); });
    settle();
    chain({{0, 0}, {2.4, 1.6}});
    EXPECT_EQ(scene().truss().nodeCount(), 2);
    EXPECT_TRUE(scene().truss().isUsed(nodeAt({2.4, 1.6})));
}

TEST_F(Drawing, ForcesFollowANodeWhileItIsDraggedAndTheDragIsOneStep) {
    drawTriangle();
    press(Qt::Key_N);
    const Scene before = scene();
    const auto inWindow = [&](const Vec3& place) {
        return window->viewport().mapTo(window.get(), pixelOf(place));
    };
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, inWindow({4, 3}));
    for (const double height : {2, 5, 7}) {
        QTest::mouseMove(window->windowHandle(), inWindow({4, height}));
        ASSERT_TRUE(eventually([&] { return shown.setup->scene.truss().nodes().at(2) == Vec3(4, height); }));
        EXPECT_NEAR(forceBetween({0, 0}, {8, 0}), 10e3 * 8 / (4 * height), 0.1);
    }
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, inWindow({4, 7}));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(scene(), before);

    press(Qt::Key_V);
    settle();
    drag(window->viewport(), pixelOf({4, 3}), pixelOf({5, 4}));
    EXPECT_EQ(scene(), before) << "with Select, the same drag plucks";
    EXPECT_TRUE(session().playback().shows(ShownResult::Kind::Run));
}

TEST_F(Drawing, TypedLengthsAndPlacesStandForClicks) {
    startNew();
    enter("1,2");
    enter("@3, 0");
    enter("2,5<90");
    QTest::mouseMove(window->windowHandle(), window->viewport().mapTo(window.get(), pixelOf({8, 4})));
    enter("4, 4");
    enter("1.25");
    EXPECT_EQ(scene().truss().nodes(), (std::vector<Vec3>{{1, 2}, {4, 2}, {4, 4.5}, {4, 4}, {5.25, 4}}));

    const Scene before = scene();
    enter("3, x");
    EXPECT_TRUE(mentions(find<QLabel>("refusal").text().toStdString(), {"\"x\"", "not a number"}));
    EXPECT_EQ(scene(), before);
    press(Qt::Key_Escape);
    enter("100, 4");
    EXPECT_TRUE(window->viewport().rect().contains(pixelOf({100, 4}))) << "the view widens to show it";
}

TEST_F(Drawing, WhatIsLooseIsNoErrorAndSwingsOnRequest) {
    startNew();
    chain({{0, 0}, {0, 3}, {4, 3}, {4, 0}});
    press(Qt::Key_S);
    clickAt({{0, 0}, {4, 0}});
    ASSERT_TRUE(eventually([&] { return state() == "Still loose: 1 way to move"; })) << state();
    EXPECT_FALSE(showsBanner());
    click("drawSwing");
    ASSERT_TRUE(session().selection().markedFinding());
    EXPECT_EQ(session().selection().markedFinding()->nodes, (NodeList{1, 2}));
    EXPECT_TRUE(eventually([&] { return std::abs(positionOf(1).x() - pixelOf({0, 3}).x()) > 10; }));

    click("drawButton");
    EXPECT_TRUE(mentions(banner("problem"), {"1 mechanism"})) << "with the palette closed, it has to be said";
    press(Qt::Key_A);
    EXPECT_FALSE(showsBanner());
}

TEST_F(Drawing, EraseTakesOneThingAtATimeAndEveryStepCanBeUndone) {
    drawTriangle();
    const Scene whole = scene();
    press(Qt::Key_E);
    clickAt({{4, 3}});
    EXPECT_TRUE(loadsOf(scene()).empty());
    EXPECT_EQ(scene().truss().barCount(), 3);
    click(window->viewport(), pixelOf({8, 0}) + QPoint(0, 25));
    EXPECT_EQ(supportsOf(scene()).size(), 1U);
    clickAt({{4, 3}, {3, 0}});
    EXPECT_EQ(scene().truss().nodeCount(), 0);
    for (int step = 0; step < 4; ++step) {
        press(Qt::Key_Z, Qt::ControlModifier);
    }
    settle();
    EXPECT_EQ(scene(), whole);
    EXPECT_NEAR(forceBetween({0, 0}, {4, 3}), -5e3 * 5 / 3, 0.1);
}

TEST_F(Drawing, InSpaceTheWorkPlaneMovesAndAMemberCanRiseStraightOffIt) {
    startNew(Qt::ControlModifier | Qt::ShiftModifier);
    chain({{0, 0, 0}, {0, 0, 4}});
    EXPECT_EQ(session().drawing().options().plane, (WorkPlane{2, 4}));
    for (const Vec3& foot : {Vec3{3, 0, 0}, Vec3{0, 3, 0}}) {
        for (int step = 0; step < 4; ++step) {
            press(Qt::Key_Down);
        }
        chain({foot, {0, 0, 4}});
    }
    press(Qt::Key_S);
    clickAt({{0, 0, 0}, {3, 0, 0}, {0, 3, 0}});
    press(Qt::Key_O);
    drag(window->viewport(), pixelOf({0, 0, 4}), pixelOf({3, 0, 4}));
    settle();
    EXPECT_NEAR(forceBetween({3, 0, 0}, {0, 0, 4}), -10e3 * 5 / 3, 0.1);
    EXPECT_NEAR(forceBetween({0, 0, 0}, {0, 0, 4}), 10e3 * 4 / 3, 0.1);
    EXPECT_NEAR(forceBetween({0, 3, 0}, {0, 0, 4}), 0, 0.1);
}

TEST_F(Drawing, AnImportedSpanCarriesItsWeightAndIsEditedWithoutTouchingItsFile) {
    const Scratch scratch;
    const std::string text = "x,y\n0,0\n4,0\n8,0\n2,1\n6,1\n\nfrom,to\n1,2\n2,3\n1,4\n4,2\n2,5\n5,3\n4,5\n";
    const std::string file = scratch.write("span.csv", text);
    start(open({file}));
    ASSERT_TRUE(scene().loads && loadsOf(scene()).at(0).isWeight());
    press(Qt::Key_A);
    settle();
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 0; }));
    const double time = shown.snapshot.time;
    enter("2, 1");
    enter("4, 2");
    enter("6, 1");
    settle();
    EXPECT_EQ(shown.setup->scene.truss().barCount(), 9);
    EXPECT_GE(shown.snapshot.time, time) << "the run goes on";

    session().document().save(scratch.path("span.json"), scene());
    EXPECT_EQ(readTextFile(file), text);
    std::filesystem::remove(file);
    EXPECT_EQ(open({scratch.path("span.json")}).truss().nodes(), scene().truss().nodes());
}

TEST_F(Drawing, AHalfDrawnStructureIsKeptAgainstACrash) {
    startNew();
    chain({{0, 0}, {3, 2}, {5, 0}});
    EXPECT_TRUE(eventually([&] {
        QDirIterator copy(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation),
                          {"unsaved.json"}, QDir::Files, QDirIterator::Subdirectories);
        return copy.hasNext() && open({copy.next().toStdString()}).truss() == scene().truss();
    }));
}

}  // namespace
}  // namespace sway::test
