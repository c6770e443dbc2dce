#include "core/analysis/ground_motion.h"
#include "core/base/text.h"
#include "core/playback/live_run.h"
#include "core/playback/shown_results.h"
#include "tests/support/scenes.h"
#include "ui/picture/picture_builder.h"

namespace sway::test {
namespace {

/// The pictures of a scene's run, at its own view settings.
class Scenery : public testing::Test {
protected:
    void begin(const Scene& scene) {
        run = std::make_unique<LiveRun>(setUp(scene));
        builder.setSize({1000, 640});
        builder.setModel(scene);
        builder.setCamera(scene.view.camera.value_or(defaultCamera(scene)));
        builder.setStructure(*run->setup()->structure);
        builder.setSetup(run->setup());
        builder.setDisplay(displayFor(scene.view, fitTo(*run->setup()), run->setup().get()));
    }

    Picture at(double time) {
        run->advanceTo(time);
        builder.setSnapshot(run->snapshot());
        return builder.build();
    }

    static std::string textsOf(const Picture& picture) {
        return joined(transformed(picture.labels, &TextLabel::text), " | ");
    }

    /// The mean of the vectors from the streaks' tails to their heads.
    static Vec3 meanStreak(const Picture& picture) {
        const Layer& wind = picture.layers.at(7);
        Vec3 sum;
        for (std::size_t end = 0; end < wind.lines.size(); end += 2) {
            sum = sum + Vec3(wind.vertices[wind.lines[end + 1]]) - wind.vertices[wind.lines[end]];
        }
        return (2.0 / static_cast<double>(wind.lines.size())) * sum;
    }

    std::unique_ptr<LiveRun> run;
    PictureBuilder builder;
};

TEST_F(Scenery, StreaksFollowTheWindAndAGustIsMarked) {
    begin(mast(6, {"loads.0.turbulence=0", "loads.0.direction=90"}));
    const Vec3 steady = meanStreak(at(0.1));
    EXPECT_GT(steady[1], 0.03);
    EXPECT_NEAR(steady[0], 0, 1e-6);
    EXPECT_FALSE(mentions(textsOf(at(0.1)), {"Gust"}));

    run->addGust(2);
    const Picture gusting = at(1.1);
    EXPECT_NEAR(meanStreak(gusting)[1] / steady[1], std::sqrt(2), 0.1) << "twice the force";
    EXPECT_TRUE(mentions(textsOf(gusting), {"Wind 30 m/s", "Gust: +100% force"}));
}

TEST_F(Scenery, StreaksGustWithTheTurbulenceThatLoadsTheStructure) {
    begin(mast(6, {"loads.0.turbulence=0.2"}));
    Matrix pairs(60, 2);
    for (Index sample = 0; sample < pairs.rows(); ++sample) {
        const double length = meanStreak(at(0.5 * static_cast<double>(sample)))[0];
        const Vector amplitudes = run->simulation().excitation().amplitudes(run->time());
        pairs.row(sample) << length, amplitudes.segment(1, Turbulence::levelCount).mean();
    }
    pairs.rowwise() -= pairs.colwise().mean();
    EXPECT_GT(pairs.col(0).normalized().dot(pairs.col(1).normalized()), 0.9);
}

TEST_F(Scenery, TheGroundCarriesThePictureAndASweepTellsItsFrequency) {
    const std::string shaking =
        R"(loads=[{"type": "ground", "acceleration": [1, 0], "signal": {"type": "sine", "frequency": 2}}])";
    const Scene frame = open({"a-frame"}, {shaking, "view.scale=10"});
    begin(frame);
    const Picture still = at(0);
    const double before = valueOf(builder.nodesOnScreen()[0]).x;
    const Picture moved = at(0.125);
    const double metres = (valueOf(builder.nodesOnScreen()[0]).x - before) * 2 * still.projection.halfHeight /
                          640 * frame.truss().bounds().size();
    EXPECT_NEAR(metres, -10 / std::pow(4 * pi, 2), 1e-4);
    EXPECT_TRUE(mentions(textsOf(moved), {"Ground acceleration (g)", "Driven at 2.00 Hz"}));

    begin(open({SWAYLAB_SOURCE_DIR "/data/lessons/04-resonance.json"}));
    EXPECT_TRUE(mentions(textsOf(at(15)), {"Driven at 1.50 Hz"}));
}

TEST_F(Scenery, TheShadowOfTheTopFallsOnTheGroundAndAPlaneModelHasNone) {
    begin(mast(6, {"loads=[]"}));
    const Picture picture = at(0);
    const Layer& shadow = picture.backdrop.back();
    const Vec3 corner = builder.space().halfExtent();
    const ScreenPoint wanted = valueOf(picture.projection.onScreen({corner[0] + 0.5, corner[1] + 0.3, -0.5}));
    EXPECT_TRUE(std::ranges::any_of(shadow.vertices, [&](const Vertex& vertex) {
        const ScreenPoint at = valueOf(picture.projection.onScreen(vertex));
        return std::hypot(at.x - wanted.x, at.y - wanted.y) < 0.01;
    }));
    builder.setHasShadow(false);
    EXPECT_TRUE(builder.build().backdrop.back().isEmpty());
    builder.setHasShadow(true);
    begin(open({"a-frame"}));
    EXPECT_TRUE(at(0).backdrop.back().isEmpty());
}

TEST_F(Scenery, AGhostThatCoincidesWithALatticeLeavesItAsItIs) {
    begin(open({"eiffel"}));
    run->keep();
    const Layer ghost = at(1).layers.at(5);
    ASSERT_FALSE(ghost.isEmpty());
    EXPECT_TRUE(std::ranges::all_of(ghost.vertexColours, [](const Rgba& colour) { return colour[3] == 0; }));
}

TEST_F(Scenery, ATrailEndsAtItsNodeAndFollowsItsPast) {
    begin(oscillator({"view.trail=true", "view.scale=0.5"}));
    run->advanceTo(5);
    builder.setTrails(trailsOf(*run->setup(), run->history().samples(), {1}));
    const Layer trail = at(5).foreground.at(3);
    ASSERT_FALSE(trail.isEmpty());
    EXPECT_NEAR(trail.vertices.back().x, 0.5 + 0.5 * (1 - std::cos(5)), 1e-5);
    EXPECT_NEAR(std::ranges::max(trail.vertices, {}, &Vertex::x).x, 1.5, 0.01);
}

TEST_F(Scenery, AModeHasNoUnits) {
    begin(mast(6));
    const ShownResult mode{.kind = ShownResult::Kind::Mode, .amplitude = 1e-4};
    builder.setSnapshot(snapshotOf(*run->setup(), mode, valueOf(shapeOf(*run->setup(), mode)), 1));
    const Picture picture = builder.build();
    EXPECT_TRUE(mentions(textsOf(picture), {"relative", "0.25 | 0.5 | 0.75 | 1"}));
    EXPECT_FALSE(mentions(textsOf(picture), {"mm"}) || mentions(textsOf(picture), {"wind"}));
    EXPECT_NEAR(std::ranges::max(picture.layers.at(3).levels), 1, 1e-5);
}

TEST(Turntable, NeverLooksAlongTheSwayAndEndsWhereItWasAskedTo) {
    const Camera start{.azimuth = 14, .elevation = 4};
    const Vec3 sway{1, 0, 0};
    double last = 0;
    for (int frame = 0; frame <= 100; ++frame) {
        const Camera camera = turned(start, 360, frame / 100.0, sway);
        EXPECT_GT(norm(cross(towardEye(camera), sway)), 0.55) << frame;
        EXPECT_GT(camera.azimuth, std::exchange(last, camera.azimuth));
    }
    EXPECT_NEAR(turned(start, 360, 0, sway).azimuth, 14, 1e-9);
    EXPECT_NEAR(turned(start, 90, 1, sway).azimuth, 104, 1e-9);
    EXPECT_NEAR(turned(start, 360, 1, sway).elevation, 4, 1e-9);
}

}  // namespace
}  // namespace sway::test
