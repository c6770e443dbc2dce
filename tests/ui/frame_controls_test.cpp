#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTest>

#include "core/analysis/stiffness_per_radian.h"
#include "core/io/event_log_file.h"
#include "core/io/scene_file.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/playback/probe.h"
#include "tests/ui/window_fixture.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

/// Its beams are 4 m long and 0.1 m by 0.2 m, so that EI is 10⁷ N·m² about z and a quarter of that about y.
class FrameControls : public Window {
protected:
    void startBeam(const std::string& nodes, const std::string& loads,
                   const std::vector<std::string>& overrides = {}) {
        start(sceneFrom(R"("model": {"nodes": )" + nodes + R"(, "bars": [[1, 2]], "element": "beam",
            "youngs_modulus": 1.5e11, "section": {"shape": "rectangle", "width": 0.1, "depth": 0.2}},
            "supports": [{"nodes": [1]}], "initial": "static", "loads": )" +
                            loads,
                        overrides));
        session().playback().show(ShownResult::Kind::Static);
        settle();
    }

    void startCantilever(const std::vector<std::string>& overrides = {}) {
        startBeam("[[0, 0], [4, 0]]", R"([{"type": "point", "node": 2, "force": [500, -1000]}])", overrides);
    }

    void startInSpace() {
        startBeam("[[0, 0, 0], [4, 0, 0]]",
                  R"([{"type": "point", "node": 2, "force": [0, 0, -1000], "moment": [300, 0, 0]}])");
    }

    /// Waits for the static response to the scene as it now is, and for the card to show it.
    void solve() {
        settle();
        ASSERT_FALSE(session().playback().problem()) << banner("problem");
    }

    [[nodiscard]] double tip(int axis) {
        solve();
        return shown.snapshot.displacementOf(1)[axis];
    }

    [[nodiscard]] std::string text(const QString& name) { return find<QLabel>(name).text().toStdString(); }

    void editMember() {
        session().selection().selectBar(0);
        click("editSelection");
        QTest::qWait(100);  // for the panel to scroll into view
    }

    void expectSavedAsItIs() {
        const Scratch scratch;
        saveScene(scene(), scratch.path("frame.json"));
        const Scene again = open({scratch.path("frame.json")});
        EXPECT_EQ(again.material, scene().material);
        EXPECT_EQ(again.supports, scene().supports);
        EXPECT_EQ(again.loads, scene().loads);
    }
};

TEST_F(FrameControls, TheCardsGiveEndForcesRotationsAndReactions) {
    startCantilever({"view.units.stress=MPa"});
    session().selection().selectBar(0);
    // The stress is N/A + M/W = 0.025 + 6 MPa.
    EXPECT_TRUE(mentions(text("inspectorText"), {"Beam 1 from node 1 to 2", "Rectangle 0.1 × 0.2 m",
                                                 "moment 4 kN·m, at node 1", "stress 6.0", "MPa"}));
    for (const auto& [cell, value] : {std::pair("N start", "0.5"),
                                      {"Vy start", "1"},
                                      {"Vy end", "1"},
                                      {"Mz start", "−4"},
                                      {"Mz end", "0"},
                                      {"Mz", "M (kN·m)"}}) {
        EXPECT_EQ(text(cell), value) << cell;
    }
    EXPECT_FALSE(find("T start").isVisible());

    session().selection().select({1});
    EXPECT_TRUE(mentions(text("inspectorText"), {"Turned by −0.0458°"}));  // PL²/2EI is 0.8 mrad.
    session().selection().select({0});
    EXPECT_TRUE(mentions(text("inspectorText"), {"Reaction (−0.5, 1) kN", "Reaction moment 4 kN·m"}));
}

TEST_F(FrameControls, TheCardOfASlopingStrutShowsNoRounding) {
    startBeam("[[0, 0], [3, 4]]", R"([{"type": "point", "node": 2, "force": [-3000, -4000]}])");
    session().selection().selectBar(0);
    EXPECT_TRUE(mentions(text("inspectorText"), {"It does not bend"}));
    EXPECT_EQ(text("N start"), "−5");
    EXPECT_EQ(text("Mz start"), "0");
    session().selection().select({1});
    EXPECT_TRUE(mentions(text("inspectorText"), {"Turned by 0°"}));
}

TEST_F(FrameControls, ASectionComesFromTheCatalogueInTheScenesUnitsAndCanBeEdited) {
    startBeam("[[0, 0], [4000, 0]]", R"([{"type": "point", "node": 2, "force": [0, -1000]}])",
              {"units.length=mm", "model.youngs_modulus=1.5e5", "model.section.width=100",
               "model.section.depth=200"});
    editMember();
    choose("selectionSection", "Timber 100");
    const auto deflection = [](double depth) {
        return -1000 * std::pow(4000, 3) / (11e3 * 25 * std::pow(depth, 3));
    };
    EXPECT_NEAR(tip(1) / deflection(200), 1, 1e-5);
    EXPECT_NEAR(model().system->assembly->totalMass, 420 * 0.08 / 1000, 1e-9);  // in tonnes
    EXPECT_TRUE(mentions(text("inspectorText"), {"Timber 100 × 200"}));
    type("selectionSection depth", "400");
    EXPECT_NEAR(tip(1) / deflection(400), 1, 1e-5);
    choose("selectionSection", "General");
    type("selectionSection iz", "1e8");
    EXPECT_NEAR(tip(1), -1000 * std::pow(4000, 3) / (3 * 11e3 * 1e8), 1e-3);
    expectSavedAsItIs();
}

TEST_F(FrameControls, AnImpossibleSectionOrOrientationIsExplainedAndChangesNothing) {
    startInSpace();
    editMember();
    choose("selectionSection", "Tube");
    solve();
    const Scene before = scene();
    type("selectionSection thickness", "5");
    settle();
    EXPECT_TRUE(mentions(banner("remark"), {"Not changed", "wall thickness", "diameter"}));
    type("selectionOrientationX", "1");
    settle();
    EXPECT_TRUE(mentions(banner("remark"), {"member 1", "along the member"}));
    EXPECT_EQ(scene(), before);
}

TEST_F(FrameControls, ABeamInSpaceCarriesTorqueAndIsTurnedOntoItsWeakAxis) {
    startInSpace();
    editMember();
    EXPECT_EQ(text("T start"), "0.3");
    const double strong = -1000 * 64 / 3e7;
    EXPECT_NEAR(tip(2) / strong, 1, 1e-5);
    click("turnSections");
    EXPECT_NEAR(tip(2) / strong, 4, 1e-5);
    expectSavedAsItIs();
    type("selectionOrientationY", "");
    EXPECT_NEAR(tip(2) / strong, 1, 1e-5);
    EXPECT_EQ(scene().material.members, MemberGroups{});
}

TEST_F(FrameControls, SupportsAndHingesGiveTheTextbookMomentsUnderALineLoad) {
    startBeam("[[0, 0], [4, 0]]", "[]");
    editMember();
    type("selectionLineLoadY", "-3000");
    const auto endMoments = [&] {
        session().selection().selectBar(0);
        solve();
        return text("Mz start") + " " + text("Mz end");
    };
    const auto support = [&](const QString& kind) {
        session().selection().select({1});
        choose("supportType", kind);
    };
    EXPECT_EQ(endMoments(), "−24 0");  // qL²/2
    support("Guide along y");
    EXPECT_EQ(endMoments(), "−16 8");  // qL²/3 and qL²/6
    support("Roller along x");
    EXPECT_EQ(endMoments(), "−6 0");  // qL²/8
    support("Clamp");
    EXPECT_EQ(endMoments(), "−4 −4");  // qL²/12
    EXPECT_EQ(find<QListWidget>("supportList").item(1)->text(), "node 2, clamped");
    choose("selectionHinges", "At node 1");
    EXPECT_EQ(endMoments(), "0 −6");
    choose("selectionHinges", "At both");
    EXPECT_EQ(endMoments(), "0 0");
    EXPECT_TRUE(mentions(text("inspectorText"), {"moment 6 kN·m, 2 m along"}));
    expectSavedAsItIs();
}

TEST_F(FrameControls, ASpringAgainstTurningTakesThePlaceOfAClamp) {
    startCantilever();
    const double clamped = tip(1);
    session().selection().select({0});
    EXPECT_EQ(find<QComboBox>("supportType").currentText(), "Clamp");
    click("moreSupports");
    type("supportRotationalSpringsZ", "2e6");
    EXPECT_NEAR(tip(1) - clamped, -1000 * 16 / 2e6, 1e-7);
    expectSavedAsItIs();
    click(find("fixRotationZ"), {7, 10});
    EXPECT_NEAR(tip(1), clamped, 1e-8);
}

TEST_F(FrameControls, RotaryInertiaAndAMomentGoOnTheSelectedNode) {
    startBeam("[[0, 0], [4, 0]]", "[]",
              {"model.density=0", R"(model.point_masses=[{"node": 2, "mass": 1}])"});
    session().selection().select({1});
    click("editSelection");
    QTest::qWait(100);
    EXPECT_FALSE(find("selectionMomentX").isVisible());
    type("selectionMomentZ", "2500");
    EXPECT_NEAR(tip(1), 2500 * 16 / 2e7, 1e-8);
    type("selectionInertiaZ", "25");
    type("selectionMass", "0");
    solve();
    EXPECT_NEAR(2 * pi * model().modes.frequencies()[0], std::sqrt(1e7 / 4 / 25), 1e-3);
    expectSavedAsItIs();
}

TEST_F(FrameControls, TheLoadsPanelOffersMomentsOnlyToBeamsAndPutsALineLoadOnTheSelection) {
    start(open({"a-frame"}, {R"(loads=[{"type": "point", "node": 8, "force": [1, 0]}])"}));
    click("All loads");
    EXPECT_TRUE(find("load Force x").isVisible());
    EXPECT_FALSE(find("load Moment z").isVisible());
    click("Material and damping");
    choose("element", "Beams");
    settle();
    EXPECT_FALSE(find("load Moment x").isVisible());
    type("load Moment z", "7");
    EXPECT_EQ(std::get<PointLoad>(loadsOf(scene())[0].kind).moment, (Vec3{0, 0, 7}));

    const auto loaded = [&] { return std::get<LineLoad>(loadsOf(scene())[1].kind).bars.in(scene().truss()); };
    session().selection().selectBar(2);
    find<QPushButton>("addLoad").menu()->actions()[LoadKind(LineLoad{}).index()]->trigger();
    EXPECT_EQ(loaded(), std::vector{2});
    click("loadOnAll");
    EXPECT_EQ(std::ssize(loaded()), scene().truss().barCount());
    session().selection().selectBar(4);
    click("loadOnSelected");
    EXPECT_EQ(loaded(), std::vector{4});
}

TEST_F(FrameControls, TheMaterialPanelSetsAllMembersAndShowsTheirDefaults) {
    startCantilever({R"(model.members=[{"bars": [1], "youngs_modulus": 3e11, "hinges": "end"}])"});
    click("Material and damping");
    EXPECT_EQ(find<QComboBox>("massMatrix").currentText(), "Consistent in beams");
    type("modulus", "7.5e10");
    EXPECT_NEAR(tip(1), -1000 * 64 / 1.5e7, 1e-8);
    type("divisions", "3");
    type("shearModulus", "1e10");
    choose("section", "IPE 300");
    solve();
    const BeamElement& element = model().system->assembly->elements.beams().front();
    EXPECT_EQ(element.divisions, 3);
    EXPECT_EQ(element.beam.shearModulus, 81e9);
    EXPECT_NEAR(element.beam.constants.iz, 8.0e-5, 1e-7);
    expectSavedAsItIs();
    choose("preset", "Classroom");
    EXPECT_EQ(beamsOf(scene()).at(0).releases[1], hinge & allMotions(2));
    choose("element", "Bars");
    EXPECT_EQ(find<QComboBox>("massMatrix").currentText(), "Lumped");
}

TEST_F(FrameControls, EditsOfMembersAreReplayedFromATake) {
    const Scene truss = open({"a-frame"});
    start(truss);
    editMember();
    choose("selectionElement", "Beam");
    choose("selectionSection", "HEB 200");
    choose("selectionHinges", "At node");
    settle();
    const Scratch scratch;
    saveEventLog(*shown.events, truss, scratch.path("take.json"));
    EXPECT_EQ(readEventLog(scratch.path("take.json"), truss).back()->scene.material, scene().material);
    for (int step = 0; step < 3; ++step) {
        session().document().history().undo();
    }
    EXPECT_EQ(scene(), truss);
}

TEST_F(FrameControls, TheMatricesPageHasTheTextbooksStiffness) {
    startCantilever({"model.divisions=1"});
    const SparseMatrix matrix = stiffnessPerRadian(*model().system->assembly);
    session().selection().select({1});
    EXPECT_TRUE(mentions(text("inspectorText"), {"Unknowns 3, 4", "of rotation 6"}));
    EXPECT_NEAR(matrix.coeff(5, 5), 4 * 1e7 / 4, 1e-3);
    EXPECT_NEAR(matrix.coeff(3, 5), -6 * 1e7 / 16, 1e-3);
}

TEST_F(FrameControls, TheEndOfASingleSpanIsPlottedByItsRotation) {
    startBeam("[[0, 0], [4, 0]]", R"([{"type": "line", "bars": "all", "force": [0, -3000]}])",
              {R"(supports=[{"nodes": [1, 2], "fix": "xy"}])"});
    click("plots");
    EXPECT_EQ(find<QComboBox>("probeAxis").currentText(), "rz");
    const Probe probe{.number = 2, .axis = 5};
    EXPECT_NEAR(probe.read(model(), shown.history.front()->state), 3000 * 64 / 24e7, 1e-8);  // qL³/24EI
}

TEST_F(FrameControls, ABeamIsPickedOnItsCurveAndAPinIsNotPulled) {
    // Its middle sags by 5qL⁴/384EI, which is 1 mm, and is drawn a tenth of the span lower.
    startBeam("[[0, 0], [4, 0]]", R"([{"type": "line", "bars": "all", "force": [0, -3000]}])",
              {R"(supports=[{"nodes": [1, 2], "fix": "xy"}])", "view.scale=400"});
    const QPoint middle = (positionOf(0) + positionOf(1)) / 2;
    click(window->viewport(), middle);
    EXPECT_FALSE(session().selection().bar());
    click(window->viewport(),
          middle + QPoint(0, (positionOf(1) - positionOf(0)).x() / 10 + 10));  // on its underside
    EXPECT_EQ(session().selection().bar(), 0);

    drag(window->viewport(), positionOf(1), positionOf(1) - QPoint(0, 60));
    EXPECT_FALSE(session().analyses().pulledNode());
}

TEST_F(FrameControls, ACantileverFollowsTheMouse) {
    startCantilever();
    const double resting = tip(1);
    drag(window->viewport(), positionOf(1), positionOf(1) - QPoint(0, 150));
    EXPECT_EQ(session().analyses().pulledNode(), 1);
    settle();
    session().playback().pull(Pull{false, 1, {0, -2 * resting}});
    EXPECT_TRUE(eventually([&] { return shown.snapshot.displacementOf(1)[1] > resting / 2; }));
}

TEST_F(FrameControls, SupportsBasisAndWindStayInReach) {
    window->resize(1280, 720);
    const auto bottomOfWind = [&] { return find("Edit the structure").mapTo(window.get(), QPoint()).y(); };
    start(mast(3));
    const int withBars = bottomOfWind();
    start(mast(3, {"model.element=beam"}));
    EXPECT_TRUE(find("supportType").isVisible());
    EXPECT_LE(bottomOfWind(), withBars);
}

}  // namespace
}  // namespace sway::test
