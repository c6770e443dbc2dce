#include "core/analysis/traffic.h"

#include <QAbstractButton>
#include <QMenu>
#include <QSignalSpy>
#include <QTabWidget>

#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "tests/support/bridges.h"
#include "tests/support/frames.h"
#include "tests/ui/window_fixture.h"
#include "ui/picture/picture_builder.h"
#include "ui/plots/plot.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

class TrafficInTheWindow : public Window {
protected:
    [[nodiscard]] MovingLoad lastLoad() const { return *loadsOf(scene()).back().moving(); }

    void add(Traffic kind) {
        find<QMenu>("addTraffic").actions()[static_cast<int>(kind)]->trigger();
        settle();
        ASSERT_TRUE(eventually([&] { return find("trafficSpeed").isVisible(); }));
    }

    /// Waits until the view shows the load of an influence line near this distance, and returns where it is.
    double awaitLoadAt(double distance, double within) {
        const auto place = [&] {
            return shown.snapshot.loads ? valueOf(shown.snapshot.loads->front().moving()->at) : -1e9;
        };
        EXPECT_TRUE(eventually([&] {
            return std::abs(place() - distance) <= within && session().playback().showsLastCommand();
        })) << place();
        awaitRender();
        return place();
    }
};

Scene girderOf20Metres(const std::string& loads) {
    return frameOf("[[0, 0], [20, 0]]", "[[1, 2]]",
                   R"([{"nodes": [1], "fix": "xy"}, {"nodes": [2], "fix": "y"}])", loads);
}

TEST_F(TrafficInTheWindow, ATruckTakesTheDeckOrAPickedPathAndIsEdited) {
    start(prattTruss(6, "[]"));
    add(Traffic::Truck);
    EXPECT_EQ(lastLoad().path, (NodeList{0, 1, 2, 3, 4, 5, 6}));
    EXPECT_TRUE(eventually(
        [&] { return shown.snapshot.axles.size() == 2 && shown.snapshot.displacementOf(3)[1] < 0; }));
    type("trafficSpeed", "7");
    type("trafficWeight", "5000");
    type("trafficAxles", "0, 1,5 6");
    type("trafficAxles", "0 four");
    EXPECT_EQ(lastLoad().speed, 7);
    EXPECT_EQ(lastLoad().force, (Vec3{0, -5000}));
    EXPECT_EQ(lastLoad().axles, (std::vector<double>{0, 1.5, 6}));

    session().playback().setPlaying(false);
    settle();
    click(find("viewport"), positionOf(7));
    click(find("viewport"), positionOf(11), Qt::ControlModifier);
    click("trafficOnSelection");
    click("trafficReverse");
    EXPECT_EQ(lastLoad().path, (NodeList{11, 10, 9, 8, 7}));

    const QSignalSpy remarks(&session(), &Session::remarked);
    session().edit("remove", [](Scene& edited) { edited = withoutBars(edited, {6}); });
    EXPECT_EQ(lastLoad().path, (NodeList{11, 10, 9, 8}));
    EXPECT_TRUE(mentions(remarks.value(0).value(0).toString().toStdString(), {"cut", "node 12 to node 9"}));
}

TEST_F(TrafficInTheWindow, OneClickPutsAWalkerInStepWithTheBridge) {
    start(girderOf20Metres("[]"));
    add(Traffic::Walker);
    click("trafficTune");
    const double frequency = pi / 800 * std::sqrt(SteelBeam::e * SteelBeam::iz / SteelBeam::massPerLength);
    EXPECT_NEAR(valueOf(lastLoad().footfall), frequency, 1e-3);
    EXPECT_NEAR(lastLoad().speed, 0.75 * frequency, 1e-3);
}

TEST_F(TrafficInTheWindow, TheLoadOfAnInfluenceLineIsDraggedInThePlotAndInTheView) {
    start(prattTruss(6, R"([{"type": "point", "node": 4, "force": [0, -5e4]}])"));
    const Scene before = scene();
    const int diagonal = hangerOfPratt(6) + 5;
    const auto forceUnder = [](double x) {
        return 1000 * 5.0 / 3 * (std::clamp(x / 4 - 1, 0.0, 1.0) - x / 24);
    };
    session().selection().selectBar(diagonal);
    click("showInfluence");
    awaitLoadAt(8, 1e-6);
    EXPECT_NEAR(shown.snapshot.axialForces[diagonal], forceUnder(8), 0.01) << "the scene's own load is off";
    Plot& plot = dynamic_cast<Plot&>(find("influencePlot"));
    for (const QPointF& point : plot.chart().series.at(0).points) {
        EXPECT_NEAR(1000 * point.y(), forceUnder(point.x()), 1e-6);
    }

    drag(plot, plot.rect().center(), {3 * plot.width() / 4, plot.height() / 2});
    const double dragged = awaitLoadAt(18, 1.5);
    EXPECT_NEAR(shown.snapshot.axialForces[diagonal], forceUnder(dragged), 0.01);

    session().selection().select({});
    drag(find("viewport"), positionOf(4), positionOf(1));
    const double slid = awaitLoadAt(4, 0.3);
    EXPECT_NEAR(shown.snapshot.axialForces[diagonal], forceUnder(slid), 0.01);
    EXPECT_EQ(plot.chart().marks, std::vector{slid});
    EXPECT_EQ(scene(), before);

    session().selection().select({0});
    EXPECT_TRUE(eventually([&] { return plot.chart().y.label.startsWith("Reaction along y at node 1"); }));
    EXPECT_NEAR(plot.chart().series.at(0).points.front().y(), 1, 1e-9);
    find<QTabWidget>("plotTabs").setCurrentIndex(0);
    EXPECT_TRUE(session().playback().shows(ShownResult::Kind::Run));
}

TEST(TrafficPicture, TheMomentUnderAnAxleIsLabelledWithItsTrueValue) {
    Scene scene = girderOf20Metres(
        R"([{"type": "moving", "path": [1, 2], "force": [0, -1e4], "speed": 1, "at": 7.3}])");
    scene.view.diagram = Diagram::Moment;
    const auto setup = setUp(scene);
    const ShownResult standing{.kind = ShownResult::Kind::Static};
    PictureBuilder builder;
    builder.setModel(scene);
    builder.setSize({1000, 600});
    builder.setCamera(defaultCamera(scene));
    builder.setStructure(*setup->structure);
    builder.setSetup(setup);
    builder.setDisplay(displayFor(scene.view, fitTo(*setup), setup.get()));
    builder.setSnapshot(snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1));
    const std::vector<std::string> texts = transformed(builder.build().labels, &TextLabel::text);
    EXPECT_TRUE(mentions(texts, {"46.4 kN·m"})) << "10 kN × 7.3 m × 12.7 m / 20 m";
    EXPECT_TRUE(std::ranges::any_of(
        texts, [](const std::string& text) { return text.starts_with("10") && text.ends_with(" kN"); }));
}

}  // namespace
}  // namespace sway::test
