#include <QAbstractButton>
#include <QAction>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QSlider>
#include <QTabWidget>
#include <QTest>

#include "core/io/table_file.h"
#include "core/io/text_file.h"
#include "core/model/defaults.h"
#include "tests/ui/window_fixture.h"
#include "ui/lessons/catalogue.h"
#include "ui/plots/plot.h"
#include "ui/window/graphics.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

class Teaching : public Window {
protected:
    void press(Qt::Key key) { QTest::keyClick(window->windowHandle(), key); }
    void runPast(double time) {
        ASSERT_TRUE(eventually([&] { return shown.snapshot.time > time; }));
    }
    void openLesson(const QString& name) {
        start(oscillator());
        click("lessonsButton");
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&find<QDialog>("gallery"), patience));
        click(name);
        ASSERT_TRUE(eventually([&] { return static_cast<bool>(scene().lesson); }));
        window->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), patience));
        settle();
    }

    Scratch scratch;
};

TEST_F(Teaching, TwoClicksOpenALessonAndAClickerGoesThroughItFullScreen) {
    for (const CatalogueEntry& entry : readCatalogue()) {
        EXPECT_TRUE(std::filesystem::exists(entry.thumbnail)) << entry.thumbnail;
    }
    openLesson("01-a-frame");
    EXPECT_EQ(session().document().path(), "") << "saving must not replace the lesson";
    EXPECT_EQ(find<QTabWidget>("plotTabs").tabText(find<QTabWidget>("plotTabs").currentIndex()), "Matrices");
    const int usualType = find("lessonText").fontMetrics().height();
    press(Qt::Key_F5);
    EXPECT_TRUE(window->isFullScreen());
    EXPECT_FALSE(window->menuBar()->isVisible() || find("Wind").isVisible());
    EXPECT_TRUE(find("lesson_basisSlider").isVisible());
    EXPECT_GT(find("captionText").fontMetrics().height(), 1.25 * usualType);

    press(Qt::Key_PageDown);
    settle();
    EXPECT_EQ(scene().truss().barCount(), 11);
    EXPECT_EQ(find<QLabel>("captionText").text().toStdString(), scene().lesson->steps[0].text);
    press(Qt::Key_PageUp);
    settle();
    EXPECT_EQ(scene().truss().barCount(), 12);
    for (std::size_t step = 0; step < scene().lesson->steps.size(); ++step) {
        click("captionNext");
        settle();
    }
    press(Qt::Key_PageDown);
    EXPECT_TRUE(eventually([&] { return scene().source.example == "eiffel"; }));
    press(Qt::Key_Escape);
    EXPECT_TRUE(!window->isFullScreen() && window->menuBar()->isVisible());
}

TEST_F(Teaching, TheTimelineGoesBackAndTheRunResumesThere) {
    start(oscillator({"view.speed=10"}));
    runPast(8);
    click("play");
    settle();
    const double end = shown.latestTime;
    slide("timeline", 0.25);
    ASSERT_TRUE(eventually([&] { return std::abs(shown.snapshot.time / end - 0.25) < 0.03; }));
    EXPECT_NEAR(shown.snapshot.displacements[2], 1 - std::cos(shown.snapshot.time), 1e-5);
    click("step");
    EXPECT_TRUE(eventually([&] { return shown.latestTime < 0.4 * end; }));
    EXPECT_EQ(find<QSlider>("timeline").value(), find<QSlider>("timeline").maximum());
}

TEST_F(Teaching, ARunThatBlewUpGoesOnFromBeforeThat) {
    start(oscillator({"view.speed=50", "time.integrator=euler", "time.step=0.2"}));
    ASSERT_TRUE(eventually([&] { return session().playback().problem().has_value(); }));
    settle();
    slide("timeline", 0.1);
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time < 0.2 * shown.latestTime; }));
    session().document().edit("method", [](Scene& scene) { scene.time.integrator = Integrator::Exact; });
    settle();
    EXPECT_FALSE(session().playback().problem());
    EXPECT_GT(shown.snapshot.time, 1);
    EXPECT_EQ(shown.snapshot.time, shown.latestTime);
}

TEST_F(Teaching, BarsMassesAndForcesChangeWhileItPlaysBesideAGhost) {
    start(open({"a-frame"}));
    runPast(0.2);
    press(Qt::Key_K);
    click("Edit the structure");
    click("play");
    settle();
    const double time = shown.snapshot.time;
    click(window->viewport(), (positionOf(4) + positionOf(5)) / 2);
    press(Qt::Key_Delete);
    settle();
    EXPECT_EQ(scene().truss().barCount(), 11);
    EXPECT_FALSE(scene().truss().barNumbers().find(7, 11));
    EXPECT_EQ(shown.snapshot.time, time);
    EXPECT_EQ(shown.snapshot.axialForces.size(), 11U);
    EXPECT_TRUE(shown.snapshot.ghostIsKept);

    click(window->viewport(), positionOf(1));
    click(window->viewport(), positionOf(5), Qt::ControlModifier);
    click("addBar");
    settle();
    EXPECT_EQ(scene().truss().bars().back(), (Bar{1, 5}));
    type("selectionArea", "0.002");
    EXPECT_EQ(materialOf(scene()).area.back(), 0.002);
    click(window->viewport(), positionOf(7));
    type("selectionMass", "250");
    type("selectionForceY", "-900");
    EXPECT_EQ(materialOf(scene()).pointMasses, (std::vector<PointMass>{{7, 250}}));
    EXPECT_EQ(loadsOf(scene()).back(), (Load{.kind = PointLoad{7, {0, -900}}}));
    click("plots");
    settle();
    EXPECT_TRUE(
        eventually([&] { return dynamic_cast<Plot&>(find("ProbesPlot")).chart().series.size() == 2; }));
    click("restoreBars");
    EXPECT_EQ(scene().truss().barCount(), 12);
}

TEST_F(Teaching, AnExportFollowsWhatWasDoneLive) {
    start(oscillator({"view.speed=2", "time.step=0.01"}));
    runPast(0.5);
    click("play");
    settle();
    const double changedAt = shown.snapshot.time;
    session().document().edit("force", [](Scene& scene) { scene.loads = Loads{}; });
    settle();
    click("exportButton");
    ASSERT_TRUE(eventually([&] { return !find<QLabel>("exportPreview").pixmap().isNull(); }))
        << find<QLabel>("exportPreview").text().toStdString();
    find<QLineEdit>("exportFile").setText(QString::fromStdString(scratch.path("t.csv")));
    click("export");
    ASSERT_TRUE(eventually([&] { return !banner("export").empty(); }));
    const Table table = readTables(scratch.path("t.csv")).at(0);
    ASSERT_EQ(table.rows, 2001U) << "10 s at twice the speed";
    EXPECT_NEAR(table.at(2000, 1), std::cos(20 - changedAt) - std::cos(20), 1e-9);
}

TEST_F(Teaching, PlotsFollowTheDisplayUnitsAndCanBeSaved) {
    start(oscillator({"view.speed=2", "view.units.length=mm"}));
    click("plots");
    runPast(4);
    click("play");
    settle();
    click("ProbesPlotSave");
    answerFileDialog(scratch.path("p.csv"));
    const std::string text = readTextFile(scratch.path("p.csv"));
    EXPECT_TRUE(text.starts_with("series,\"Time (s)\",\"Displacement in x (mm)\"\n\"Node 2\",0,0\n"))
        << text.substr(0, 90);
    auto& plot = dynamic_cast<Plot&>(find("ProbesPlot"));
    const QPointF last = plot.chart().series.at(0).points.back();
    EXPECT_NEAR(last.y(), 1000 * (1 - std::cos(last.x())), 1e-6);
    plot.save(QString::fromStdString(scratch.path("p.png")), plot.size());
    EXPECT_EQ(QImage(QString::fromStdString(scratch.path("p.png"))).size(), 2 * plot.size());
}

TEST_F(Teaching, ClosingAsksFirstAndTheNextWindowRemembers) {
    start(oscillator());
    const std::string file = scratch.write("t.json", R"({"swaylab": 1, "model": {"example": "a-frame"}})");
    session().loader().open({.names = {file}});
    ASSERT_TRUE(eventually([&] { return scene().source.example.has_value(); }));
    settle();
    press(Qt::Key_T);
    EXPECT_GT(picture().pixelColor(3, 3).lightness(), 230);
    click("Integrator");
    click("outline");
    EXPECT_FALSE(window->close());
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&find("closePrompt"), patience));
    click("discard");
    EXPECT_TRUE(eventually([&] { return !window->isVisible(); }));

    window = std::make_unique<MainWindow>(requireWindowGraphics(), SWAYLAB_PROGRAM);
    EXPECT_TRUE(find<QAction>("lightTheme").isChecked() && find<QAbstractButton>("Integrator").isChecked());
    emit find<QMenu>("recent").aboutToShow();
    EXPECT_EQ(find<QMenu>("recent").actions().at(0)->text(), "t.json");
    find<QAction>("lightTheme").toggle();
}

TEST_F(Teaching, TheTabKeyGoesThroughTheWindowInReadingOrder) {
    start(open({"a-frame"}));
    QStringList visited;
    find("colour").setFocus();
    for (int presses = 0; presses < 60; ++presses) {
        visited << window->focusWidget()->objectName();
        press(Qt::Key_Tab);
    }
    qsizetype last = -1;
    for (const char* name : {"colour", "fit", "viewTop", "play", "speed", "exportButton", "Supports", "Basis",
                             "basisType", "Wind"}) {
        EXPECT_GT(visited.indexOf(name), last) << name << " among " << visited.join(' ').toStdString();
        last = visited.indexOf(name);
    }
}

}  // namespace
}  // namespace sway::test
