#include <QAbstractButton>
#include <QFileDialog>
#include <QLabel>
#include <QTabBar>
#include <QTabWidget>
#include <QTableWidget>
#include <QTest>
#include <algorithm>

#include "tests/support/underbraced.h"
#include "tests/ui/window_fixture.h"
#include "ui/panels/error_meter.h"
#include "ui/plots/matrix_view.h"
#include "ui/plots/plot.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

class Inside : public Window {
protected:
    template <class Widget>
    Widget& custom(const QString& name) {
        return dynamic_cast<Widget&>(find(name));
    }

    void openTab(const QString& title) {
        if (!find("plotTabs").isVisible()) {
            click("plots");
        }
        QTest::qWait(50);
        QTabBar& bar = *find<QTabWidget>("plotTabs").tabBar();
        for (int tab = 0; tab < bar.count(); ++tab) {
            if (bar.tabText(tab) == title) {
                click(bar, bar.tabRect(tab).center());
            }
        }
        ASSERT_EQ(bar.tabText(bar.currentIndex()), title);
    }

    std::string textOf(const QString& label) { return find<QLabel>(label).text().toStdString(); }
};

TEST_F(Inside, TheMeterFallsAsTheBasisGrowsAndShowsNoNumberForADrawing) {
    start(mast(12, {"basis.size=2", "initial=static"}));
    const auto estimate = [&] { return shown.snapshot.readings.estimate.value_or(-1); };
    ASSERT_TRUE(eventually(
        [&] { return estimate() > 0.01 && custom<ErrorMeter>("errorMeter").text().endsWith('%'); }));
    slide("basisSizeSlider", 1);
    EXPECT_TRUE(eventually([&] { return model().size() == 60 && estimate() > 0 && estimate() < 0.003; }));
    const Scratch scratch;
    session().loader().open({.names = writeTowerDrawing(scratch)});
    settle();
    EXPECT_TRUE(eventually(
        [&] { return custom<ErrorMeter>("errorMeter").text() == "no estimate: it is underbraced"; }));
}

TEST_F(Inside, ComparesWithTheFullModelAndChoosesASize) {
    start(mast(12, {"basis.size=2"}));
    click("Compare");
    click(find("compareFull"), {8, 10});
    ASSERT_TRUE(
        eventually([&] { return textOf("comparisonReadout").find("A step takes") != std::string::npos; }));
    EXPECT_TRUE(mentions(textOf("comparisonReadout"), {"True error in displacement", "bar forces"}));
    EXPECT_EQ(shown.snapshot.ghost.size(), shown.snapshot.displacements.size());
    click("play");
    settle();
    const QImage before = picture();
    choose("colour", "Error");
    EXPECT_NE(picture(), before);
    type("tolerance", "2");
    click("chooseSize");
    settle();
    EXPECT_GT(scene().basis.size, 2);
    EXPECT_TRUE(mentions(banner("remark"), {"within the 2%"}));
}

TEST_F(Inside, ShowsAStudentsStaticAnswerAsAGhost) {
    const Scratch scratch;
    start(chain(2));
    click("Compare");
    click("showResult");
    answerFileDialog(scratch.write("U.csv", "0;0\n1,5;0\n1,5;0\n"));
    EXPECT_TRUE(find<QAbstractButton>("static").isChecked());
    EXPECT_TRUE(eventually(
        [&] { return mentions(textOf("comparisonReadout"), {"Difference in displacement: 50%"}); }));
    choose("basisType", "From a file");
    answerFileDialog(scratch.write("B.csv", "1\n2\n"));
    EXPECT_TRUE(mentions(banner("file"), {"B.csv", "dN rows"}));
    EXPECT_EQ(scene().basis.type, BasisType::Auto);
}

TEST_F(Inside, ABlowUpPausesKeepsItsHistoryAndRecovers) {
    start(oscillator({"view.speed=50"}));
    click("Integrator");
    choose("integrator", "Verlet");
    settle();
    EXPECT_EQ(textOf("stabilityLimit"), "stable up to 2");
    type("timeStep", "2.05");
    ASSERT_TRUE(eventually([&] { return !banner("problem").empty(); }));
    EXPECT_TRUE(mentions(banner("problem"), {"blew up", "A step of 1.9 or less"}));
    const double stoppedAt = shown.snapshot.time;
    QTest::qWait(200);
    EXPECT_EQ(shown.snapshot.time, stoppedAt);
    EXPECT_GT(shown.history.size(), 5);
    type("timeStep", "1.9");
    EXPECT_TRUE(
        eventually([&] { return banner("problem").empty() && shown.snapshot.time > stoppedAt + 20; }));
    EXPECT_LT(shown.snapshot.largestDisplacement, 2.01);
}

TEST_F(Inside, APickedBarIsReadAndPlottedFromThePast) {
    start(open({"a-frame"}));
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 0.5; }));
    click("play");
    settle();
    click(window->viewport(), positionOf(7));
    EXPECT_TRUE(mentions(textOf("inspectorText"), {"Node 8 at (0, 12) m", "Unknowns 15, 16"}));
    click(window->viewport(), (positionOf(4) + positionOf(5)) / 2);
    EXPECT_TRUE(mentions(textOf("inspectorText"), {"Bar 7 from node 5 to 6, 5.4 m long", "Force"}));
    click("pin");
    const Chart& chart = custom<Plot>("ProbesPlot").chart();
    EXPECT_EQ(chart.y.label, "Axial force (kN)");
    ASSERT_EQ(chart.series.size(), 1);
    EXPECT_EQ(chart.series[0].points.front().x(), 0);
}

TEST_F(Inside, TheRunsPlotsHoldTheOscillatorsMotion) {
    start(oscillator({"view.speed=100", "damping.ratio=0"}));
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 150; }));
    click("play");
    settle();
    const auto pointsOf = [&](const QString& tab, std::size_t series = 0) {
        openTab(tab);
        const Chart& chart = custom<Plot>(tab + "Plot").chart();
        EXPECT_FALSE(chart.x.label.isEmpty() || chart.y.label.isEmpty());
        return chart.series.at(series).points;
    };
    const auto peakOf = [](const std::vector<QPointF>& points) {
        return std::ranges::max(points, {}, &QPointF::y).x();
    };
    const QPointF probe = pointsOf("Probes").back();
    EXPECT_NEAR(probe.y(), 1 - std::cos(probe.x()), 1e-8);
    const QPointF phase = pointsOf("Phase").back();
    EXPECT_NEAR(std::hypot(phase.x() - 1, phase.y()), 1, 1e-8);
    EXPECT_NEAR(peakOf(pointsOf("Spectrum")), 1 / (2 * pi), 0.004);
    EXPECT_NEAR(peakOf(pointsOf("Response")), 1 / (2 * pi), 0.002);
    EXPECT_NEAR(pointsOf("Energy").back().y(), 0.5 * std::pow(std::sin(probe.x()), 2), 1e-8);
    EXPECT_NEAR(std::abs(pointsOf("Coordinates").back().y()), probe.y(), 1e-8);
}

TEST_F(Inside, AModeIsAnimatedAndStartedFrom) {
    start(chain(2, 1, {"loads=[]"}));
    openTab("Modes");
    auto& table = find<QTableWidget>("shapes");
    ASSERT_EQ(table.rowCount(), 2);
    EXPECT_EQ(table.item(1, 0)->text(), "0.2575");  // φ / 2π
    click(*table.viewport(), table.visualItemRect(table.item(1, 0)).center());
    ASSERT_TRUE(eventually([&] { return shown.snapshot.title.starts_with("Mode 2"); }));
    click("startFromShape");
    ASSERT_TRUE(eventually(
        [&] { return shown.snapshot.title.empty() && shown.snapshot.largestDisplacement > 0.01; }));
    EXPECT_NEAR(shown.snapshot.displacements[2] / shown.snapshot.displacements[4], -std::numbers::phi, 1e-5);
}

TEST_F(Inside, ConvergencePodAndMatricesAreShown) {
    start(mast(8, {"basis.type=pod"}));
    openTab("POD");
    EXPECT_EQ(custom<Plot>("PODPlot").chart().series.at(0).points.front(), QPointF(1, 1));
    openTab("Convergence");
    click("measureConvergence");
    settle();
    EXPECT_EQ(custom<Plot>("convergencePlot").chart().series.size(), 6);
    openTab("Matrices");
    auto& view = custom<MatrixView>("matrixK");
    EXPECT_EQ(view.picture().window.width(), 108);
    QTest::wheelEvent(window->windowHandle(), view.mapTo(window.get(), view.rect().center()), {0, 480});
    EXPECT_TRUE(eventually([&] { return view.picture().window.width() < 20; }));
    EXPECT_EQ(custom<MatrixView>("matrixL").picture().window.width(), 30);
}

}  // namespace
}  // namespace sway::test
