#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QSlider>
#include <QSplitter>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

#include "core/io/text_file.h"
#include "core/model/defaults.h"
#include "tests/app/program.h"
#include "tests/support/linkages.h"
#include "tests/support/underbraced.h"
#include "tests/ui/window_fixture.h"
#include "ui/plots/matrix_view.h"
#include "ui/plots/plot.h"

namespace sway::test {
namespace {

class Projector : public Window {
protected:
    void press(Qt::Key key) { QTest::keyClick(window->windowHandle(), key); }
    void startLesson(const std::string& name) {
        start(open({SWAYLAB_SOURCE_DIR "/data/lessons/" + name + ".json"}));
    }
    void takeSteps(int count) {
        for (int step = 0; step < count; ++step) {
            press(Qt::Key_PageDown);
            settle();
        }
    }
    template <class Widget = Plot>
    Widget& figure(const QString& name) {
        return dynamic_cast<Widget&>(find(name));
    }
    [[nodiscard]] int bannersInSight() const {
        return static_cast<int>(std::ranges::count_if(
            window->findChildren<QFrame*>(QRegularExpression("Banner$")), &QWidget::isVisible));
    }
    /// How far the structure is drawn from its place, in its own sizes.
    [[nodiscard]] double drawnSway() const {
        return session().playback().display().scale * shown.snapshot.largestDisplacement /
               scene().truss().bounds().size();
    }

    Scratch scratch;
};

TEST_F(Projector, APresentationGivesTheWidthToTheViewAndItsPlotAndASliderWorks) {
    startLesson("04-resonance");
    takeSteps(2);
    press(Qt::Key_F5);
    settle();
    EXPECT_FALSE(find("sidebar").isVisible());
    const QWidget& plots = find("plotTabs");
    EXPECT_EQ(plots.height(), window->viewport().height()) << "beside a tall structure";
    EXPECT_GT(plots.width() + window->viewport().width(), 0.98 * window->width());
    EXPECT_GT(plots.height(), 0.7 * window->height());

    type("lesson_frequencyField", "3");
    type("lesson_dampingField", "7");
    settle();
    EXPECT_EQ(loadsOf(scene()).front().signal.frequency, 3);
    EXPECT_EQ(scene().damping.ratio, 0.07);
    click("panelsButton");
    EXPECT_TRUE(find("Material and damping").isVisible());

    press(Qt::Key_F5);
    settle();
    EXPECT_TRUE(find("lessonText").isVisible() && !find("caption").isVisible());
    EXPECT_EQ(plots.width(), window->viewport().width());
}

TEST_F(Projector, EverySliderOfEveryLessonAppliesAtSomeStep) {
    for (const std::filesystem::path& file :
         std::filesystem::directory_iterator(SWAYLAB_SOURCE_DIR "/data/lessons")) {
        const Scene lesson = file.extension() == ".json" ? open({file.string()}) : Scene{};
        if (!lesson.lesson || lesson.truss().barCount() > 1000) {
            continue;
        }
        for (const std::string& name : lesson.lesson->sliders.value_or(std::vector<std::string>{})) {
            start(lesson);
            find<QAction>("presenting").setChecked(true);
            auto& slider = find<QSlider>(QString::fromStdString("lesson_" + name + "Slider"));
            takeSteps(slider.isVisible() ? 0 : 1);
            ASSERT_TRUE(slider.isVisible()) << file << " " << name;
            const Scene before = scene();
            const int move = (slider.maximum() - slider.minimum()) / 4;
            slider.setValue(slider.value() + (slider.value() + move > slider.maximum() ? -move : move));
            EXPECT_FALSE(sameButForView(before, scene())) << file << " " << name;
            settle();
        }
    }
    find<QAction>("presenting").setChecked(false);
}

TEST_F(Projector, AStepMovesTheCameraThroughThePlacesBetween) {
    Scene lesson = mast(4, {R"(view.camera={"azimuth": 350})"});
    lesson.lesson =
        share(Lesson{.title = "Turn", .steps = {{.label = "Round", .changes = {"view.camera.azimuth=30"}}}});
    start(lesson);
    press(Qt::Key_PageDown);
    EXPECT_TRUE(eventually([&] { return window->viewport().camera().azimuth == 30; }));
    EXPECT_EQ(cameraBetween({.azimuth = 350}, {.azimuth = 30, .zoom = 4}, 0.5),
              (Camera{.azimuth = 10, .zoom = 2}));
}

TEST_F(Projector, TheAutomaticScaleFollowsTheKindOfLoadAndKeepsTheStructureInSight) {
    start(mast(6));
    const double ofWind = session().playback().display().scale;
    type("windSpeedField", "30");
    settle();
    EXPECT_EQ(session().playback().display().scale, ofWind) << "more wind looks like more";

    session().edit("force", [](Scene& scene) { scene.loads = Loads{{.kind = PointLoad{27, {1e6, 0, 0}}}}; });
    settle();
    const double ofForce = session().playback().display().scale;
    EXPECT_LT(ofForce, ofWind / 100);

    session().edit("force", [](Scene& scene) { scene.loads = Loads{{.kind = PointLoad{27, {2e7, 0, 0}}}}; });
    double furthest = 0;
    const QObject listener;
    QObject::connect(&session().playback(), &Playback::frameReady, &listener,
                     [&] { furthest = std::max(furthest, drawnSway()); });
    const double since = shown.snapshot.time;
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > since + 2 * shown.setup->period; }));
    EXPECT_LT(session().playback().display().scale, ofForce / 3);
    EXPECT_LE(furthest, 0.6);
    EXPECT_GT(furthest, 0.2) << "it still looks like more than before";
}

TEST_F(Projector, RemovingTheWindKeepsTheScalesAndALargeForceGetsItsOwn) {
    start(mast(6));
    const Display ofWind = session().playback().display();
    session().edit("remove", [](Scene& scene) { scene.loads = Loads{}; });
    settle();
    EXPECT_EQ(session().playback().display().scale, ofWind.scale) << "it rings on";
    EXPECT_EQ(session().playback().display().colourLimit, ofWind.colourLimit);

    for (const double force : {1.0, 2e5}) {
        session().edit("force",
                       [&](Scene& scene) { scene.loads = Loads{{.kind = PointLoad{27, {force, 0, 0}}}}; });
        settle();
    }
    const double still = largestOf(equilibriumOf(scene()).displacements);
    ASSERT_TRUE(eventually([&] { return session().playback().display().colourLimit > 0.5 * still; }));
    EXPECT_LT(session().playback().display().colourLimit, 4 * still);
}

TEST_F(Projector, FitTakesTheMotionThatIsLeftAndItsBannerGoes) {
    start(oscillator({"damping.ratio=0.3", "view.colour=force", "view.speed=100", "view.scale=1"}));
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 60 && !banner("fit").empty(); }));
    EXPECT_EQ(session().playback().display().colourLimit, 1.5) << "it overshoots to 1.37";
    click("fit");
    settle();
    EXPECT_EQ(session().playback().display().colourLimit, 1);
    EXPECT_EQ(banner("fit"), "");
}

TEST_F(Projector, ALineDrawingOpensUnderOneBannerAndItsOwnWindRaisesNoAlarm) {
    start(oscillator());
    session().loader().open({.names = writeTowerDrawing(scratch)});
    settle();
    ASSERT_TRUE(eventually(
        [&] { return shown.snapshot.largestDisplacement > 0.06 * scene().truss().bounds().size(); }));
    EXPECT_EQ(banner("large"), "");
    EXPECT_EQ(bannersInSight(), 1);
    EXPECT_TRUE(find("qualitativeBanner").isVisible());
    find("qualitativeBanner").findChild<QAbstractButton*>("close")->click();
    EXPECT_TRUE(find("warningsBanner").isVisible()) << "it has waited";
}

TEST_F(Projector, TheResponseHasItsPhaseTheKeptRunAndTheDrivingFrequency) {
    startLesson("04-resonance");
    takeSteps(4);
    ASSERT_TRUE(eventually([&] { return figure("ResponsePlot").chart().series.size() == 2; }));
    const Chart amplitude = figure("ResponsePlot").chart();
    const auto peakOf = [&](int series) {
        return std::ranges::max(amplitude.series[series].points, {}, &QPointF::y);
    };
    EXPECT_NEAR(peakOf(1).y() / peakOf(0).y(), 0.1 / 0.02, 0.1);
    EXPECT_EQ(amplitude.cursors.at(0).x, 1.4576);
    EXPECT_EQ(amplitude.y.label, "Node 8: steady displacement in x (mm)");
    const auto& lags = figure("ResponseSecondPlot").chart().series.at(1).points;
    EXPECT_NEAR(std::ranges::find(lags, peakOf(1).x(), &QPointF::x)->y(), 90, 0.5);

    EXPECT_FALSE(amplitude.x.logarithmic);
    click(find("ResponseLogFrequency"), {8, 8});
    EXPECT_TRUE(figure("ResponsePlot").chart().x.logarithmic &&
                figure("ResponseSecondPlot").chart().x.logarithmic);
    EXPECT_FALSE(figure("ResponsePlot").chart().y.logarithmic);
}

TEST_F(Projector, ARecordsSpectrumMarksThePeriodsAndIsSavedForPrint) {
    startLesson("09-earthquake");
    takeSteps(1);
    auto& plot = figure("SpectrumSecondPlot");
    ASSERT_TRUE(eventually([&] { return plot.isVisible(); }));
    EXPECT_NEAR(plot.chart().marks.at(0), shown.setup->period, 1e-3);
    EXPECT_NEAR(plot.chart().series.at(0).points.front().y(), 0.3, 0.01) << "the peak of the record";

    click("SpectrumSecondPlotSave");
    find<QComboBox>("plotSize").setCurrentText("254 x 127 mm");
    answerFileDialog(scratch.path("s.pdf"));
    EXPECT_TRUE(mentions(readPdf("pdfinfo", scratch.path("s.pdf")), {"720 x 360 pts"}));
    EXPECT_TRUE(
        mentions(readPdf("pdftotext", scratch.path("s.pdf")), {"pseudo-acceleration (g)", "5% damping"}));
    plot.save(QString::fromStdString(scratch.path("s.svg")), {600, 300});
    EXPECT_TRUE(
        mentions(readTextFile(scratch.path("s.svg")), {">2% damping</text>", R"(viewBox="0 0 600 300")"}));
    EXPECT_EQ(QImage(QString::fromStdString(scratch.path("s.svg"))).pixelColor(2, 100), QColor(Qt::white));
}

TEST_F(Projector, TwoModesHaveDiagonalMatricesAndRowsHaveTheirNodes) {
    startLesson("01-a-frame");
    EXPECT_EQ(figure<MatrixView>("matrixK").picture().nameOf(9), "5y");
    takeSteps(2);
    const Matrix stiffness = *figure<MatrixView>("matrixL").picture().matrix;
    const Vector omegas = 2 * pi * setUp(open({"a-frame"}, {"preset=classroom"}))->frequencies().head(2);
    EXPECT_TRUE(isClose(stiffness, omegas.cwiseAbs2().asDiagonal(), 1e-8));
    EXPECT_TRUE(isClose(*figure<MatrixView>("matrixN").picture().matrix, Matrix::Identity(2, 2), 1e-12));
    choose("matrixForm", "Basis vectors");
    EXPECT_TRUE(isClose(*figure<MatrixView>("matrixL").picture().matrix, model().stiffness(), 1e-12));
}

TEST_F(Projector, ThePictureIsCopiedAsItIsShown) {
    start(mast(4));
    click("play");
    settle();
    const QImage titled = picture();
    find<QAction>("showTitle").trigger();
    const QImage seen = picture().convertToFormat(QImage::Format_RGB32);
    EXPECT_NE(seen.copy(0, 0, 200, 100), titled.copy(0, 0, 200, 100).convertToFormat(QImage::Format_RGB32));
    find<QAction>("copyPicture").trigger();
    const QImage copied = QGuiApplication::clipboard()->image();
    ASSERT_EQ(copied.size(), seen.size());
    EXPECT_EQ(copied.copy(0, 0, 200, 100), seen.copy(0, 0, 200, 100));
}

TEST_F(Projector, HelpHasTheManualAndTheVersion) {
    start(oscillator());
    find<QAction>("showManual").trigger();
    auto& page = find<QTextBrowser>("manualPage");
    EXPECT_TRUE(page.toPlainText().contains("Tutorial"));
    page.setSource(QUrl("docs/exports.md#mat-files"));
    EXPECT_EQ(page.textCursor().block().text(), "MAT files");
    find<QAction>("showAbout").trigger();
    EXPECT_TRUE(find<QMessageBox>("about").text().contains("Swaylab " SWAYLAB_VERSION));
}

}  // namespace
}  // namespace sway::test
