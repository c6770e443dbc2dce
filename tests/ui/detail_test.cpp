#include "ui/picture/detail.h"

#include <gtest/gtest.h>

#include <QAction>
#include <QLabel>

#include "core/model/defaults.h"
#include "core/model/node_sets.h"
#include "tests/ui/window_fixture.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

/// After many frames that take `perBar` seconds a bar, and twice that when smooth.
Detail settledDetail(bool software, int bars, double perBar) {
    DetailGovernor governor(software, bars);
    for (int frame = 0; frame < 200; ++frame) {
        governor.noteFrame(perBar * bars * governor.detail().share * (governor.detail().smooth ? 2 : 1));
    }
    return governor.detail();
}

TEST(Detail, FallsOnlyAsFarAsASoftwareRendererNeeds) {
    EXPECT_EQ(settledDetail(false, 1'000'000, 1e-6), Detail{});
    EXPECT_EQ(settledDetail(true, 100, 1e-6), Detail{});
    EXPECT_EQ(settledDetail(true, 100, 1e-3), (Detail{false, 1}));
    EXPECT_EQ(settledDetail(true, 1'000'000, 1e-8), (Detail{false, 1}));
    EXPECT_NEAR(settledDetail(true, 1'000'000, 1e-6).share, 0.06, 0.017);
    EXPECT_EQ(settledDetail(true, 1'000'000, 1e-3).share, 0.02);
}

TEST_F(Window, DetailReturnsOnPauseOrOnRequest) {
    start(open({"eiffel"}));
    const auto isFull = [&] { return window->viewport().detail() == Detail{}; };
    EXPECT_EQ(isFull(), !requireWindowGraphics().software);
    EXPECT_TRUE(eventually([&] {
        return find<QLabel>("pace").text().contains(
            QRegularExpression("^\\d+ frames/s, [\\d.]+ × real time$"));
    }));
    click("play");
    EXPECT_TRUE(eventually(isFull));
    click("play");
    find<QAction>("fullQuality").setChecked(true);
    const int seen = frames;
    EXPECT_TRUE(eventually([&] { return frames > seen + 3 && isFull(); }));
}

TEST_F(Window, FramesReachTheScreenThoughAnEditFollowsEachRender) {
    start(open({"a-frame"}));
    const auto blowHarder = [](Scene& scene) {
        scene.loads = loadsOf(scene);
        std::get<WindLoad>(scene.loads->front().kind).speed += 0.01;
    };
    QObject context;
    int renders = 0;
    int drawn = 0;
    QObject::connect(
        &session().playback(), &Playback::aboutToDraw, &context,
        [&] {
            ++renders;
            session().edit("wind", blowHarder, true);
        },
        Qt::QueuedConnection);
    QObject::connect(&session().playback(), &Playback::frameDrawn, &context, [&] { ++drawn; });
    ASSERT_TRUE(eventually([&] { return renders >= 40; }));
    EXPECT_GE(drawn, renders / 3);
}

TEST_F(Window, AFreedLegMovesOnAProvisionalBasisAndThenOnItsOwn) {
    start(open({"eiffel-large"}));
    std::vector<int> sizes;
    QObject::connect(&session().playback(), &Playback::frameReady, window.get(),
                     [&](const PlaybackFrame& output) {
                         if (output.setup->scene.supports &&
                             (sizes.empty() || sizes.back() != output.setup->dynamics.model->requestedSize)) {
                             sizes.push_back(static_cast<int>(output.setup->dynamics.model->requestedSize));
                         }
                     });
    NodeList held = baseNodes(scene().truss());
    held.resize(held.size() * 3 / 4);
    session().document().edit(
        "free", [&](Scene& scene) { scene.supports = {{.nodes = held, .fixed = allDirections(3)}}; });
    settle();
    EXPECT_EQ(sizes, (std::vector{8, 30}));
    window.reset();
}

// A resize repaints at once, also between a change of model and its first frame.
TEST_F(Window, ARepaintOrAPickRightAfterOpeningFindsTheNewModel) {
    start(open({"a-frame"}, {"view.colour=force"}));
    session().document().replace(open({"eiffel"}), {});
    window->viewport().resize(window->viewport().size() - QSize(1, 1));
    const std::vector<std::optional<QPointF>> nodes = window->viewport().picker().nodePositions();
    ASSERT_EQ(std::ssize(nodes), scene().truss().nodeCount());
    EXPECT_TRUE(std::ranges::all_of(nodes, [](const auto& at) { return !at || std::isfinite(at->x()); }));
    settle();
}

}  // namespace
}  // namespace sway::test
