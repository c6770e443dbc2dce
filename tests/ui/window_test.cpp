#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QTest>

#include "core/model/defaults.h"
#include "core/model/node_sets.h"
#include "tests/app/program.h"
#include "tests/support/underbraced.h"
#include "tests/ui/window_fixture.h"
#include "ui/window/export_form.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

TEST_F(Window, ShowsTheTowerMovingWithEveryMainPanelInReach) {
    start(open({"eiffel"}));
    const QImage first = picture();
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 1; }));
    EXPECT_NE(picture(), first);
    const QColor atTheTop =
        picture().pixelColor(positionOf(scene().truss().nodeCount() - 20) * window->devicePixelRatio());
    EXPECT_GT(atTheTop.lightness(), first.pixelColor(3, 3).lightness() + 30);
    EXPECT_EQ(window->size(), QSize(1280, 720));
    EXPECT_EQ(find<QScrollArea>("sidebar").verticalScrollBar()->maximum(), 0);
}

TEST_F(Window, PausesStepsAndResets) {
    start(open({"a-frame"}));
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > 0.1; }));
    click("play");
    settle();
    const double paused = shown.snapshot.time;
    QTest::qWait(200);
    EXPECT_EQ(shown.snapshot.time, paused);
    click("step");
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time > paused; }));
    EXPECT_NEAR(shown.snapshot.time - paused, session().analyses().setup()->dynamics.step, 1e-12);
    click("reset");
    ASSERT_TRUE(eventually([&] { return shown.snapshot.time == 0; }));
    click("play");
    EXPECT_TRUE(eventually([&] { return shown.snapshot.time > 0; }));
}

TEST_F(Window, PicksNodesByClickAndByBox) {
    start(open({"a-frame"}));
    click("play");
    settle();
    Viewport& view = window->viewport();
    EXPECT_LT(positionOf(7).y(), positionOf(0).y()) << "the apex is up";
    click(view, positionOf(7) + QPoint(3, -2));
    EXPECT_EQ(session().selection().nodes(), NodeList{7});
    click(view, positionOf(4), Qt::ControlModifier);
    EXPECT_EQ(session().selection().nodes(), (NodeList{4, 7}));
    EXPECT_GT(picture().pixelColor(positionOf(4) * window->devicePixelRatio()).lightness(), 240)
        << "it is highlighted in white";
    drag(view, positionOf(0) - QPoint(20, 20), positionOf(1) + QPoint(20, 20), Qt::ShiftModifier);
    EXPECT_EQ(session().selection().nodes(), (NodeList{0, 1}));
    click(view, {5, view.height() - 5});
    EXPECT_TRUE(session().selection().nodes().empty());
}

TEST_F(Window, FreesALegWithTheMouseWhileItPlays) {
    start(open({"eiffel"}));
    const double frequency = model().modes.frequencies()[0];
    const NodeList foot = splitIntoFeet(scene().truss(), baseNodes(scene().truss()))[2];
    QRect around(positionOf(foot[0]), QSize(1, 1));
    for (const int node : foot) {
        around |= QRect(positionOf(node), QSize(1, 1));
    }
    doubleClick(window->viewport(), positionOf(foot[0]));
    EXPECT_EQ(session().selection().nodes(), foot);
    session().selection().select({});
    click("boxSelect");
    drag(window->viewport(), around.topLeft() - QPoint(3, 3), around.bottomRight() + QPoint(3, 3));
    EXPECT_TRUE(std::ranges::includes(session().selection().nodes(), foot));

    const double before = shown.snapshot.time;
    click("free");
    EXPECT_TRUE(session().isBusy()) << "the click returns before the rebuild ends";
    settle();
    EXPECT_GT(shown.snapshot.time, before);
    EXPECT_LT(model().modes.frequencies()[0], 0.95 * frequency);
    EXPECT_TRUE(eventually([&] { return shown.snapshot.displacements[3 * foot[0] + 2] != 0; }));

    QTest::keyClick(window->windowHandle(), Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_NEAR(model().modes.frequencies()[0], frequency, 1e-9);
    QTest::keyClick(window->windowHandle(), Qt::Key_Y, Qt::ControlModifier);
    EXPECT_TRUE(fixedDirections(scene().truss(), supportsOf(scene()))[foot[0]].none());
}

TEST_F(Window, OffersUndoOrAQualitativeRunForAMechanism) {
    start(open({"a-frame"}));
    for (const QString way : {"Undo", "Animate anyway (qualitative)"}) {
        type("nodeNumbers", "2-4");
        click("free");
        settle();
        EXPECT_TRUE(mentions(banner("problem"), {"mechanism"}));
        const QImage image = picture();
        // The ring goes round the ball of the mass at the top.
        EXPECT_TRUE(std::ranges::any_of(allIndices(30), [&](int above) {
            const QColor ring =
                image.pixelColor((positionOf(7) - QPoint(0, above)) * window->devicePixelRatio());
            return ring.red() > 150 && ring.red() > 2 * ring.blue();
        }));
        click(way);
        settle();
        EXPECT_EQ(banner("problem"), "");
        EXPECT_EQ(session().analyses().setup()->isQualitative(), way != "Undo");
    }
    EXPECT_TRUE(mentions(banner("qualitative"), {"qualitative"}));
    EXPECT_TRUE(eventually([&] { return !banner("drift").empty(); }));
    EXPECT_FALSE(session().playback().isPlaying());
}

TEST_F(Window, ExplainsADrawingAndSwitchesOffWhatItLacks) {
    const Scratch scratch;
    start(open({"a-frame"}));
    session().loader().open({.names = writeTowerDrawing(scratch)});
    settle();
    EXPECT_TRUE(mentions(banner("qualitative"), {"underbraced", "smooth"}));
    for (const char* name : {"colour", "basisType"}) {
        const QStandardItem* item = qobject_cast<QStandardItemModel*>(find<QComboBox>(name).model())->item(2);
        EXPECT_FALSE(item->isEnabled());
        EXPECT_TRUE(item->toolTip().contains("underbraced"));
    }
    slide("windSpeedSlider", 1);
    EXPECT_TRUE(eventually([&] { return !banner("large").empty(); }));
    EXPECT_TRUE(mentions(banner("large"), {"5%", "linear", "buckling"}));
}

TEST_F(Window, KeepsTheOpenSceneWhenAFileIsBad) {
    const Scratch scratch;
    start(open({"a-frame"}));
    const Scene before = scene();
    session().loader().open(
        {.names = {scratch.write("bad.json",
                                 R"({"swaylab": 1, "model": {"nodes": [[0, 0]], "bars": [[1, 77]]}})")}});
    settle();
    EXPECT_TRUE(mentions(banner("file"), {"bad.json", "model.bars.0", "77"}));
    EXPECT_EQ(scene(), before);
    const int seen = frames;
    EXPECT_TRUE(eventually([&] { return frames > seen + 3; }));
}

TEST_F(Window, SavesASceneThatOpensAsItWas) {
    const Scratch scratch;
    start(mast(4));
    drag(window->viewport(), {100, 300}, {180, 320});
    type("windSpeedField", "12,5");
    EXPECT_TRUE(window->isWindowModified());
    find<QAction>("save").trigger();
    auto& dialog = *window->findChild<QFileDialog*>();
    dialog.selectFile(QString::fromStdString(scratch.path("mast.json")));
    static_cast<QDialog&>(dialog).accept();
    EXPECT_FALSE(window->isWindowModified());
    const Scene saved = open({scratch.path("mast.json")});
    EXPECT_EQ(std::get<WindLoad>(loadsOf(saved)[0].kind).speed, 12.5);
    EXPECT_EQ(saved.view.camera, window->viewport().camera());
    EXPECT_NE(saved.view.camera, defaultCamera(saved.truss()));
}

TEST_F(Window, ExportsAVideoWhileItPlays) {
    const Scratch scratch;
    start(open({"a-frame"}));
    find<QAction>("exportAction").trigger();
    find<QLineEdit>("exportFile").setText(QString::fromStdString(scratch.path("clip")));
    find<QDoubleSpinBox>("exportLength").setValue(0.5);
    click("export");
    const int seen = frames;
    ASSERT_TRUE(eventually([&] { return !banner("export").empty(); }));
    EXPECT_GT(frames, seen);
    EXPECT_EQ(decodeVideo(scratch.path("clip.mp4")).size(), 15);
}

TEST(ExportProposal, IsTheLoadsThemselvesUnlessSomethingWasDoneAfterThem) {
    const auto startOfClip = [](double lastEdit) {
        Event event;
        event.time = lastEdit;
        return ExportForm({.scene = open({"a-frame"}, {"view.speed=1"}),
                           .events = std::make_shared<EventLog>(3, std::make_shared<Event>(event)),
                           .time = 100,
                           .latestTime = 100,
                           .loadsEnd = 25},
                          [] {})
            .options()
            .from;
    };
    EXPECT_EQ(startOfClip(5), 0);
    EXPECT_EQ(startOfClip(90), 100 - 25);
}

TEST_F(Window, CancelsAnExportAndLeavesNoFile) {
    const Scratch scratch;
    start(open({"a-frame"}));
    find<QAction>("exportAction").trigger();
    find<QLineEdit>("exportFile").setText(QString::fromStdString(scratch.path("clip.mp4")));
    find<QDoubleSpinBox>("exportLength").setValue(3000);
    click("export");
    ASSERT_TRUE(eventually([&] { return !scratch.names().empty() && find("exporting").isVisible(); }));
    click("exportingCancel");
    ASSERT_TRUE(eventually([&] { return !banner("export").empty(); }));
    EXPECT_TRUE(mentions(banner("export"), {"cancelled"}));
    EXPECT_TRUE(scratch.names().empty());
}

TEST_F(Window, PlaysOnDuringALongRebuildAndCancelsIt) {
    start(open({"eiffel"}));
    type("basisSizeField", "1500");
    const int seen = frames;
    ASSERT_TRUE(eventually([&] { return find("working").isVisible() && frames > seen + 5; }));
    click("workingCancel");
    settle();
    EXPECT_EQ(scene().basis.size, BasisSettings{}.size);
    EXPECT_EQ(model().size(), BasisSettings::usualSize);
}

TEST_F(Window, ClosesWhileBusy) {
    session().document().replace(open({"eiffel-large"}, {"basis.size=1500"}), {});
    ASSERT_TRUE(eventually([&] { return find("working").isVisible(); }));
    ASSERT_TRUE(session().isBusy());
    const std::weak_ptr<const Model> held = scene().model;
    EXPECT_TRUE(window->close());
    window.reset();
    QTest::qWait(100);
    EXPECT_TRUE(held.expired()) << "no thread is left holding the model";
}

}  // namespace
}  // namespace sway::test
