#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QTabWidget>
#include <QTableWidget>

#include "tests/support/lessons.h"
#include "tests/ui/window_fixture.h"
#include "ui/picture/slack_cables.h"
#include "ui/plots/plot.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

class StabilityInTheWindow : public Window {
protected:
    void startFrom(const std::string& name, std::size_t step = 0) {
        Scene opened = lesson(name, step);
        opened.lesson = {};
        start(opened);
    }

    void openTab(const std::string& name) {
        find<QAction>("showPlots").setChecked(true);
        find<QTabWidget>("plotTabs")
            .setCurrentIndex(static_cast<int>(std::ranges::find(plotNames(), name) - plotNames().begin()) -
                             1);
    }

    [[nodiscard]] std::string captions() const {
        const Captions all = captionsFor(*shown.setup, session().playback().display(), shown.snapshot);
        return joined(all.facts) + joined(all.cautions);
    }

    void awaitLoadSlider() {
        ASSERT_TRUE(eventually([&] { return find("bucklingShareField").isEnabled(); }));
    }
};

TEST_F(StabilityInTheWindow, ALinearRunPastBucklingSaysSoAndOffersTheCure) {
    startFrom("18-eulers-column");
    EXPECT_TRUE(eventually([&] { return mentions(captions(), {"Safety against buckling 2"}); }));
    EXPECT_EQ(banner("buckled"), "");
    openTab("path");
    awaitLoadSlider();
    type("bucklingShareField", "125");
    ASSERT_TRUE(eventually(
        [&] { return !banner("buckled").empty() && mentions(captions(), {"safety factor 0.8"}); }));
    click("Show how");
    EXPECT_TRUE(eventually([&] { return shown.snapshot.title.starts_with("Buckling mode 1, at 0.8"); }));
    click("Use nonlinear geometry");
    settle();
    EXPECT_EQ(find<QComboBox>("geometry").currentText(), "Nonlinear");
    EXPECT_EQ(banner("buckled"), "");
}

TEST_F(StabilityInTheWindow, TheSliderTakesAFrequencyTowardZeroAndComesBackFromBeyond) {
    startFrom("18-eulers-column");
    choose("geometry", "Stiffened");
    settle();
    openTab("path");
    awaitLoadSlider();
    const double atHalf = model().modes.frequencies()[0];
    type("bucklingShareField", "101");
    ASSERT_TRUE(eventually([&] { return mentions(banner("problem"), {"buckl"}); }));
    type("bucklingShareField", "98");
    settle();
    EXPECT_EQ(banner("problem"), "");
    const Chart& chart = dynamic_cast<Plot&>(find("stabilityPlot")).chart();
    ASSERT_EQ(chart.series.at(0).points.size(), 2U);
    EXPECT_NEAR(chart.series[0].points[1].y() / atHalf, std::sqrt(0.02 / 0.5), 0.005);

    // A pinned column's first mode is its buckling shape, so its frequency goes as √(1 − P/Pcr).
    ASSERT_TRUE(eventually([&] { return chart.series.at(3).points.size() > 10; }));
    for (const QPointF& point : chart.series[3].points) {
        EXPECT_NEAR(point.y() / atHalf, std::sqrt((1 - point.x() / 100) / 0.5), 0.005) << point.x();
    }
}

TEST_F(StabilityInTheWindow, BucklingModesAreListedAndShown) {
    startFrom("18-eulers-column");
    openTab("modes");
    choose("shapeKind", "Buckling");
    auto& table = find<QTableWidget>("shapes");
    ASSERT_TRUE(eventually([&] { return table.rowCount() == shownBucklingModes; }));
    EXPECT_NEAR(table.item(2, 0)->text().toDouble(), 18, 0.05);
    table.selectRow(1);
    EXPECT_TRUE(eventually([&] { return shown.snapshot.title.starts_with("Buckling mode 2"); }));
}

TEST_F(StabilityInTheWindow, APathIsTracedAndItsPointsAreShown) {
    startFrom("19-dome-snaps");
    openTab("path");
    click("tracePath");
    const Chart& chart = dynamic_cast<Plot&>(find("stabilityPlot")).chart();
    ASSERT_TRUE(eventually([&] {
        return !chart.series.empty() && !chart.series[0].points.empty() &&
               chart.series[0].points.back().y() > 2.6;
    }));
    const std::vector<QPointF> points = chart.series[0].points;
    const auto lowest = std::ranges::min_element(points, {}, &QPointF::y) - points.begin();
    type("pathPointField", QString::number(lowest));
    ASSERT_TRUE(eventually([&] { return shown.snapshot.title.starts_with("Unstable"); }));
    EXPECT_TRUE(chart.x.label.endsWith("(mm)"));
    EXPECT_NEAR(-shown.snapshot.displacementOf(0)[2], 1e-3 * points[lowest - 1].x(), 1e-6);
    EXPECT_EQ(session().playback().display().scale, 1);
    click("play");
    EXPECT_TRUE(eventually([&] { return shown.snapshot.title.empty(); }));
}

TEST_F(StabilityInTheWindow, AClickBreaksABarWhichTheTimelineMends) {
    startFrom("21-one-bar-away");
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 0.05; }));
    const Scene before = scene();
    click("breakButton");
    click(window->viewport(), (positionOf(2) + positionOf(3)) / 2);
    ASSERT_TRUE(eventually(
        [&] { return shown.snapshot.law.breaks && shown.snapshot.law.breaks->entries.size() > 1; }));
    EXPECT_EQ(shown.snapshot.law.breaks->entries[0].member, 2);
    EXPECT_TRUE(mentions(captions(), {"members broken"}));
    EXPECT_TRUE(scene() == before);
    session().playback().lookBack(0.02);
    EXPECT_TRUE(eventually([&] { return shown.isInThePast() && !shown.snapshot.law.breaks; }));
}

TEST_F(StabilityInTheWindow, TheWarningOfALargeSwayOffersNonlinearGeometryWithAGhost) {
    Scene tower = lesson("22-locking", 0);
    tower.lesson = {};
    tower.geometry.reset();
    start(tower);
    ASSERT_TRUE(eventually([&] { return mentions(banner("large"), {"5%"}); }));
    click("Use nonlinear geometry");
    settle();
    EXPECT_TRUE(eventually([&] { return banner("large").empty() && shown.snapshot.law.isLarge; }));
    EXPECT_GT(shown.snapshot.time, 0.5);  // It went on from where it was.
    find<QAbstractButton>("compareLinear").click();
    EXPECT_TRUE(eventually(
        [&] { return !shown.snapshot.ghost.empty() && mentions(captions(), {"Ghost: linear theory"}); }));
}

TEST_F(StabilityInTheWindow, ALinearRunPastASnapSaysSo) {
    Scene dome = lesson("19-dome-snaps", 2);
    dome.lesson = {};
    dome.geometry.reset();
    start(dome);
    EXPECT_TRUE(eventually([&] {
        return mentions(banner("buckled"), {"snap through"}) &&
               mentions(captions(), {"Past snapping: safety factor 0.9"});
    }));
    click("Use nonlinear geometry");
    settle();
    EXPECT_EQ(banner("buckled"), "");
}

TEST_F(StabilityInTheWindow, AStepThatDoesNotConvergePausesTheRunWhichKeepsItsHistory) {
    Scene scene = masslessNodeLetGo();
    scene.view.speed = 1;
    start(scene);
    ASSERT_TRUE(
        eventually([&] { return mentions(banner("problem"), {"did not converge at t = 0.5", "member 2"}); }));
    EXPECT_NEAR(shown.snapshot.time, 0.5, 0.011);
    EXPECT_GT(shown.history.size(), 5);
    EXPECT_TRUE(
        std::ranges::all_of(shown.snapshot.displacements, [](float value) { return std::abs(value) < 1; }));
    session().playback().lookBack(0.25);
    EXPECT_TRUE(eventually([&] { return shown.isInThePast() && shown.snapshot.axialForces[1] > 190; }));
    session().edit("mass", [](Scene& edited) { edited.material.density = PerBar{7850}; });
    settle();
    session().playback().setPlaying(true);
    EXPECT_TRUE(eventually([&] { return banner("problem").empty() && shown.snapshot.time > 0.6; }));
}

TEST_F(StabilityInTheWindow, AMechanismThatStartsInEquilibriumCanBeLetFall) {
    start(sceneFrom(
        R"("model": {"nodes": [[0, 0], [2, 0]], "bars": [[1, 2]], "area": 1e-4}, "supports": [{"nodes": [1]}],
        "loads": [{"type": "gravity"}], "geometry": "nonlinear", "initial": "static", "damping": {"ratio": 0})"));
    ASSERT_TRUE(
        eventually([&] { return mentions(banner("fallen"), {"far from the shape that was drawn"}); }));
    click("Let it fall");
    EXPECT_TRUE(eventually([&] { return shown.snapshot.displacementOf(1)[0] < -3; }));  // It swings through.
    EXPECT_EQ(banner("fallen"), "");
}

/// No machine takes a billion steps in a second.
TEST_F(StabilityInTheWindow, ARunThatCannotKeepUpSaysSo) {
    start(mast(4, {"geometry=nonlinear", "time.step=1e-9", "time.duration=1e-3", "view.speed=1"}));
    EXPECT_TRUE(eventually([&] { return mentions(captions(), {"Slow motion: "}); }));
    EXPECT_FALSE(mentions(captions(), {"Real time"}));
}

/// The members that a picture of the static result has, as straight pieces.
int piecesInPictureOf(const Scene& scene) {
    const auto setup = setUp(scene);
    const ShownResult standing{.kind = ShownResult::Kind::Static};
    const Snapshot snapshot = snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1);
    PictureBuilder builder;
    builder.setModel(scene);
    builder.setStructure(*setup->structure);
    builder.setSetup(setup);
    builder.setSnapshot(snapshot);
    builder.setSize({800, 600});
    std::size_t ends = 0;
    for (const Layer& layer : builder.build().layers) {
        ends += layer.colourMap.empty() ? 0 : layer.lines.size();
    }
    return static_cast<int>(ends / 2);
}

TEST(StabilityPicture, ASlackCableSagsByItsOwnLengthAndABrokenBarIsGone) {
    const auto pair = [](const std::string& second) {
        return sceneFrom(
            R"("model": {"nodes": [[0, 0], [1, 0], [2, 0]], "bars": [[1, 2], [2, 3]], "area": 1e-4, "youngs_modulus": 1e10, "members": [{"bars": [2], )" +
            second +
            R"(}]}, "supports": [{"nodes": [1, 3]}, {"nodes": [2], "fix": "y"}], "loads": [{"type": "point", "node": 2, "force": [1e4, 0]}], "geometry": "nonlinear")");
    };
    const Scene slack = pair(R"("element": "cable")");
    EXPECT_EQ(piecesInPictureOf(pair(R"("element": "bar")")), 2);
    EXPECT_EQ(piecesInPictureOf(pair(R"("strength": 100)")), 1);
    EXPECT_GT(piecesInPictureOf(slack), 8);

    const auto setup = setUp(slack);
    const ShownResult standing{.kind = ShownResult::Kind::Static};
    const PictureSpace space(2, slack.truss().bounds());
    const Vec3 sag = space.modelSize() *
                     sagOf(space, snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1), 1, 1);
    EXPECT_NEAR(0.99 + 8 * sag[2] * sag[2] / (3 * 0.99), 1, 1e-4);
    EXPECT_LT(sag[2], 0);
}

}  // namespace
}  // namespace sway::test
