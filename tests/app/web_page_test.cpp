#include <QTest>

#include "core/base/text.h"
#include "core/io/table_file.h"
#include "core/io/text_file.h"
#include "core/model/defaults.h"
#include "tests/app/browser.h"
#include "tests/app/program.h"
#include "ui/picture/palette.h"

namespace sway::test {
namespace {

class WebPage : public testing::Test {
protected:
    void play(const Scene& scene, const std::vector<std::string>& arguments = {}) {
        browser.open(exported(scratch, scene, "page.html", arguments));
    }

    /// A column for each time.
    Matrix motionOnPage(int node, const Vector& times) {
        const Json values = browser.run(
            formatted("return {}.map((t) => {{ swaylab.seek(t); return swaylab.displacementOf({}); }})",
                      Json(std::vector(times.begin(), times.end())).dump(), node));
        return Matrix::NullaryExpr(std::ssize(values[0]), times.size(),
                                   [&](Index axis, Index time) { return values[time][axis].get<double>(); });
    }

    /// The page must follow the program's own run of this scene, from `start` to `end`.
    void expectMotionOf(const Scene& scene, int node, double end, std::vector<std::string> arguments = {},
                        double start = 0) {
        constexpr int count = 40;
        arguments.insert(arguments.end(),
                         {"--probe", std::to_string(node), "--from", formatted("{}", start), "--to",
                          formatted("{}", end), "--fps", formatted("{}", count / (end - start))});
        const Table table = readTables(exported(scratch, scene, "run.csv", arguments)).at(0);
        const Matrix wanted = asMatrix(table).middleCols(1, scene.truss().dimension()).transpose();
        ASSERT_EQ(wanted.cols(), count);
        ASSERT_GT(wanted.norm(), 0);
        const Matrix got = motionOnPage(node, asMatrix(table).col(0));
        EXPECT_LT(largestOf((got - wanted).reshaped()), 0.01 * largestOf(wanted.reshaped()));
    }

    /// As a drag of the slider does it.
    void slide(const std::string& id, double value) {
        browser.run(
            formatted("const slider = document.getElementById('{}'); slider.value = {};"
                      "slider.dispatchEvent(new Event('input'))",
                      id, value));
    }

    QPoint placeOf(int node) {
        const Json place = browser.run(formatted("return swaylab.placeOf({})", node));
        return QPointF(place[0].get<double>(), place[1].get<double>()).toPoint();
    }

    double errorShown() {
        return QString::fromStdString(browser.textOf("error")).section(' ', 3, 3).chopped(2).toDouble();
    }

    /// The pixels of a part of the page that have the colour of loads, which is pink.
    std::vector<QPoint> loadPixelsIn(const QRect& part) {
        const QImage picture = browser.screenshot();
        const auto [red, green, blue] = paletteOf(Theme::Dark).force;
        const QColor wanted =
            QColor::fromRgbF(static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue));
        const QRect within = part & picture.rect();
        std::vector<QPoint> found;
        for (int i = 0; i < within.width() * within.height(); ++i) {
            const QPoint at = within.topLeft() + QPoint(i % within.width(), i / within.width());
            if (picture.pixelColor(at).rgb() == wanted.rgb()) {
                found.push_back(at);
            }
        }
        return found;
    }

    Scratch scratch;
    Browser browser;
};

TEST_F(WebPage, TheTowerIsSmallNeedsNoNetworkAndMovesAsInTheProgram) {
    constexpr int top = 7785;
    play(open({"eiffel"}));
    const std::string page = readTextFile(scratch.path("page.html"));
    EXPECT_LT(page.size(), 4'000'000U);
    EXPECT_EQ(browser.run("return performance.getEntriesByType('resource').filter((e) => "
                          "!e.name.startsWith('data:')).length"),
              0);
    expectMotionOf(open({"eiffel"}), top, 60);

    // The members are drawn where the page says that they are, in a colour of the map.
    const QImage picture = browser.screenshot();
    int bright = 0;
    for (int x = -20; x <= 20; ++x) {
        bright += picture.pixelColor(placeOf(top) + QPoint(x, 40)).red() > 100 ? 1 : 0;
    }
    EXPECT_GT(bright, 4);
    EXPECT_LT(std::filesystem::file_size(exported(scratch, open({"eiffel-large"}), "large.html")),
              4'000'000U);
}

TEST_F(WebPage, TheWindAndTheBasisChangeAsInTheProgram) {
    constexpr int top = 52;
    const std::string wind = R"(loads=[{"type": "wind"}, {"type": "gravity"}])";
    play(mast(12, {wind}));
    slide("strength", 40);
    browser.pressArrow("direction", 15);
    EXPECT_EQ(browser.textOf("directionValue"), "225°");
    browser.click("reset");
    const std::vector<std::string> changed{wind, "loads.0.speed=40", "loads.0.direction=225"};
    expectMotionOf(mast(12, changed), top, 4);
    const double errorOfThirty = errorShown();

    browser.pressArrow("size", -27);
    EXPECT_EQ(browser.textOf("sizeValue"), "3 of 144");
    Scene small = mast(12, changed);
    small.basis.size = 3;
    expectMotionOf(small, top, 4);
    EXPECT_GT(errorShown(), 3 * errorOfThirty);

    browser.run("swaylab.seek(0); swaylab.seek(1); document.getElementById('gust').click(); swaylab.seek(1)");
    const std::string take = scratch.write(
        "take.json",
        formatted(R"({{"swaylab": 1, "events": [{{"time": 1, "type": "gust", "duration": {}}}]}})",
                  setUp(small)->period));
    expectMotionOf(small, top, 3, {"--replay", take}, 1);
}

TEST_F(WebPage, ItsErrorIsCloseToTheTrueOne) {
    const Scene scene =
        mast(12, {"basis.type=modes", "basis.size=3", "initial=static", "loads.0.turbulence=0"});
    play(scene);
    const double energy =
        100 * runProgram({"simulate", scratch.path("scene.json"), "--compare-full", "--json"})
                  .json()
                  .at("error")
                  .at("energy")
                  .get<double>();
    EXPECT_NEAR(errorShown(), energy, 0.1 * energy);
}

TEST_F(WebPage, FollowsClosedFormsAtAnyDamping) {
    const Vector times = Vector::LinSpaced(21, 0, 10);
    const Eigen::ArrayXd t = times;
    play(oscillator());
    EXPECT_TRUE(isClose(motionOnPage(2, times).row(0).transpose(), (1 - t.cos()).matrix(), 1e-3));
    play(oscillator({R"(damping={"mass": 2})"}));
    EXPECT_TRUE(
        isClose(motionOnPage(2, times).row(0).transpose(), (1 - (1 + t) * (-t).exp()).matrix(), 1e-3));
    play(oscillator({R"(damping={"mass": 2.5})"}));
    EXPECT_TRUE(isClose(motionOnPage(2, times).row(0).transpose(),
                        (1 - (4 * (-t / 2).exp() - (-2 * t).exp()) / 3).matrix(), 1e-3));
}

TEST_F(WebPage, FollowsEverySignalOnAFrameAndOnNodesWithoutMass) {
    const std::string portal =
        R"("model": {"nodes": [[0,0],[0,3],[6,3],[6,0]], "bars": [[1,2],[2,3],[3,4]], "element": "beam",
        "section": {"shape": "tube", "diameter": 0.2, "thickness": 0.01}, "point_masses": [{"node": 2, "mass": 3000}]},
        "supports": [{"nodes": [1, 4]}], "loads": [{"type": "point", "node": 3, "force": [5000, -8000]}])";
    for (const std::string signal :
         {R"({"type": "ramp", "duration": 0.13})", R"({"type": "sine", "frequency": 3})",
          R"({"type": "gust", "start": 0.1, "duration": 0.2})",
          R"({"type": "sweep", "from": 1, "to": 8, "duration": 1})",
          R"({"type": "record", "times": [0.05, 0.2, 0.2001, 0.5], "values": [1, 1, -1, 0]})"}) {
        SCOPED_TRACE(signal);
        const Scene scene = sceneFrom(
            portal,
            {"loads.0.signal=" + signal,
             "model.density=" + std::string(signal.find("ramp") == std::string::npos ? "7850" : "0")});
        play(scene);
        expectMotionOf(scene, 3, 1.5);
    }
}

TEST_F(WebPage, ItPausesShowsModesAndStartsFromOne) {
    play(chain(2, 1, {"loads=[]"}));
    browser.click("play");
    const std::string paused = browser.textOf("time");
    EXPECT_EQ(browser.textOf("time"), paused);
    EXPECT_EQ(browser.textOf("play"), "Play");
    browser.click("play");
    EXPECT_TRUE(QTest::qWaitFor([&] { return browser.textOf("time") != paused; }, 60'000));

    browser.chooseOption("shown", 2);
    EXPECT_TRUE(mentions(browser.textOf("time"), {"Mode 2, 0.258"}));  // φ / 2π
    EXPECT_EQ(browser.textOf("legendUnit"), "relative");
    browser.click("release");
    browser.run("swaylab.seek(1000)");
    const Json ratio = browser.run("return swaylab.displacementOf(2)[0] / swaylab.displacementOf(3)[0]");
    EXPECT_NEAR(ratio.get<double>(), -std::numbers::phi, 0.01);
}

TEST_F(WebPage, AFingerPlucksItAndTurnsItOnAPhone) {
    constexpr int top = 52;
    browser.resize({500, 900});
    play(mast(12, {"loads=[]", "view.scale=100"}));
    EXPECT_EQ(browser.run("return document.documentElement.scrollWidth <= innerWidth && "
                          "document.getElementById('panel').offsetTop > 300"),
              true);
    const QPoint rest = placeOf(top);
    browser.drag("touch", rest, rest + QPoint(60, 0));
    EXPECT_NEAR(placeOf(top).x(), rest.x() + 60, 8);
    browser.lift();
    EXPECT_TRUE(QTest::qWaitFor([&] { return placeOf(top).x() < rest.x() - 20; }, 60'000))
        << "it swings through";

    browser.click("reset");
    const QPoint foot = placeOf(1);
    browser.drag("mouse", {30, 250}, {230, 250});
    browser.lift();
    EXPECT_GT((placeOf(1) - foot).manhattanLength(), 10);
    EXPECT_EQ(browser.run("return Math.hypot(...swaylab.displacementOf(52))"), 0);
}

TEST_F(WebPage, ItDrawsEachKindOfSupportALineLoadAndATruck) {
    play(sceneFrom(R"("model": {"nodes": [[0,0],[6,0]], "bars": [[1,2]], "element": "beam",
        "section": {"shape": "tube", "diameter": 0.2, "thickness": 0.01}},
        "supports": [{"nodes": [1], "fix": "xy"}, {"nodes": [2], "fix": "y"}],
        "loads": [{"type": "line", "bars": [1], "force": [0, -2000]}])"));
    browser.run("swaylab.seek(0)");
    const QImage picture = browser.screenshot();
    EXPECT_GT(std::abs(picture.pixelColor(placeOf(1) + QPoint(0, 18)).hsvHue() -
                       picture.pixelColor(placeOf(2) + QPoint(0, 18)).hsvHue()),
              30)
        << "a pin is green, and a roller yellow";
    const QRect span(placeOf(1), placeOf(2));
    EXPECT_GT(loadPixelsIn(span.adjusted(0, -50, 0, 0)).size(), 200U);
    EXPECT_EQ(loadPixelsIn(span.adjusted(0, 0, 0, 50)).size(), 0U);
    EXPECT_EQ(browser.textOf("probe"), "") << "no node moves";

    const Scene truck = open({SWAYLAB_SOURCE_DIR "/data/lessons/16-truck.json"}, {"lesson=null"});
    play(truck);
    const MovingLoad load = std::get<MovingLoad>(loadsOf(truck).at(0).kind);
    browser.run(formatted("swaylab.seek({})", 0.5 * truck.truss().bounds().size() / load.speed));
    const auto front = [&](const std::vector<QPoint>& pixels) {
        return std::ranges::max(pixels, {}, &QPoint::x).x();
    };
    const QRect deck(placeOf(load.path.front() + 1), placeOf(load.path.back() + 1));
    const std::vector<QPoint> wheels = loadPixelsIn(deck.adjusted(0, -12, 0, 40));
    ASSERT_FALSE(wheels.empty());
    EXPECT_NEAR(front(wheels), deck.center().x(), 0.04 * deck.width());
}

TEST_F(WebPage, TheGroundMovesInAnEarthquakeAndCaptionsCanBeLeftOut) {
    const std::string shaking =
        R"(loads=[{"type": "ground", "acceleration": [1, 0], "signal": {"type": "sine", "frequency": 1}}])";
    play(open({"a-frame"}, {shaking, "view.scale=10"}), {"--no-title"});
    EXPECT_EQ(browser.textOf("title"), "");
    EXPECT_TRUE(mentions(browser.textOf("facts"), {"Driven at 1.00 Hz"}));
    const auto footAt = [&](double time) {
        browser.run(formatted("swaylab.seek({})", time));
        return placeOf(1).x();
    };
    // The ground moves by −a / ω² sin ωt, magnified ten times. The model is 12 m high.
    browser.run("swaylab.seek(0)");
    const double pixelsPerMetre = (placeOf(1).y() - placeOf(8).y()) / 12.0;
    EXPECT_NEAR(footAt(5.75) - footAt(5.25), 2 * 10 * pixelsPerMetre / (4 * pi * pi), 2);
}

TEST_F(WebPage, WhatItCannotIntegrateIsPlayedBackAndSaysSo) {
    for (const auto& [name, node, end, cause] : {std::tuple{"22-locking.json", 49, 4.0, "nonlinear geometry"},
                                                 {"11-four-ways.json", 2, 1.0, "joints or constraints"},
                                                 {"16-truck.json", 5, 9.0, "a moving load"}}) {
        SCOPED_TRACE(name);
        Scene scene = open({std::string(SWAYLAB_SOURCE_DIR "/data/lessons/") + name});
        scene.lesson = {};
        scene.constraints.method = node == 2 ? ConstraintMethod::Indirect : scene.constraints.method;
        play(scene);
        EXPECT_TRUE(mentions(browser.textOf("remark"), {"played back", cause}));
        EXPECT_EQ(browser.textOf("basis"), "");
        expectMotionOf(scene, node, end);
    }
}

TEST_F(WebPage, ALessonHasItsStepsAndADomeThatHasSnappedStaysDown) {
    const Scene lesson = open({SWAYLAB_SOURCE_DIR "/data/lessons/19-dome-snaps.json"});
    play(lesson);
    EXPECT_EQ(browser.textOf("text"), lesson.lesson->text);
    const auto crown = [&] { return browser.run("return swaylab.displacementOf(1)[2]").get<double>(); };
    EXPECT_NEAR(crown(), -0.037, 0.001);
    browser.chooseOption("steps", 3);
    EXPECT_EQ(browser.textOf("text"), lesson.lesson->steps[2].text);
    EXPECT_LT(crown(), -0.35);

    play(open({SWAYLAB_SOURCE_DIR "/data/lessons/08-missing-brace.json"}));
    browser.click("next");
    browser.click("next");
    EXPECT_TRUE(mentions(browser.textOf("remark"), {"Nothing moves here", "mechanism"}));
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return browser.run("return document.getElementById('figure').naturalWidth > 0") == true; },
        60'000));
}

TEST_F(WebPage, TextStaysText) {
    const std::string text = R"(</script><b>ω & "%2" <!--<script>)";
    Scene scene = oscillator();
    scene.lesson = share(Lesson{.title = "Lesson", .text = text, .steps = {{.label = text}}});
    play(scene, {"--title", text});
    EXPECT_EQ(browser.textOf("title"), text);
    EXPECT_EQ(browser.textOf("text"), text);
    EXPECT_EQ(browser.run("return document.title"), text);
    EXPECT_EQ(browser.run("return document.querySelectorAll('b').length"), 1)
        << "only the colour bar's title";
}

}  // namespace
}  // namespace sway::test
