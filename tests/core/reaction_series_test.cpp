#include "core/analysis/reaction_series.h"

#include <cmath>

#include "tests/support/scenes.h"

namespace sway::test {
namespace {

TEST(ReactionSeries, IncludesInertiaLongAfterItHasTabulatedTheRun) {
    // A bar of k = 1 and mass 3 with a consistent matrix: m₂₂ = 1, m₁₂ = ½, so u = 1 − cos t and r = ½ü − u.
    const auto setup = setUp(sceneFrom(R"("model": {"nodes": [[0, 0], [1, 0]], "bars": [[1, 2]],
        "youngs_modulus": 1, "area": 1, "density": 3, "mass_matrix": "consistent"}, "damping": {"ratio": 0},
        "supports": [{"nodes": [1]}, {"nodes": [2], "fix": "y"}],
        "loads": [{"type": "point", "node": 2, "force": [1, 0]}])"));
    Simulation run(setup->dynamics);
    ReactionSeries series({7, 1});
    for (int step = 0; step < 50; ++step, run.step()) {
        series.read(setup, run.state(), run.excitation(), run.time());
        const double wanted = 1.5 * std::cos(run.time()) - 1;
        EXPECT_NEAR(series.total()[0], wanted, 1e-12) << step;
        EXPECT_NEAR(series.force(1)[0], wanted, 1e-12) << step;
        EXPECT_EQ(series.force(0), Vec3{});  // There is no node 7.
    }
}

TEST(ReactionSeries, AgreesWithTheWholeModelsBalanceForEveryKindOfRun) {
    const std::vector<std::string> damper{
        R"(bodies=[{"name": "bob", "mass": 300, "position": [0, 0, 11]}])",
        R"(joints=[{"type": "link", "a": {"node": 25}, "b": {"body": "bob"}}])"};
    const std::string shaken = R"(supports=[{"nodes": [1, 2, 3, 4], "displacement": [0.01, 0, 0],
        "signal": {"type": "sine", "frequency": 2}}])";
    // One series reads them all, as it would the set-ups of a replay.
    const std::vector<std::int64_t> numbers{1, 2, 3, 4, 5, 6};
    ReactionSeries series(numbers);
    for (const Scene& scene : {mast(6), mast(6, {"model.element=beam"}),
                               mast(6, {R"(model.members=[{"bars": [1, 5], "prestress": 2e4}])"}),
                               mast(6, {shaken}), mast(3, {"basis.type=full"}), mast(6, damper)}) {
        const auto setup = setUp(scene);
        Simulation run(setup->dynamics);
        for (int step = 0; step < 150; ++step, run.step()) {
            series.read(setup, run.state(), run.excitation(), run.time());
        }
        series.read(setup, run.state(), run.excitation(), run.time());
        const Balance whole = ReactionMeter().read(setup, run.state(), run.excitation(), run.time());
        const double tolerance = 1e-8 * norm(whole.reactions.at(0).second);
        EXPECT_GT(tolerance, 0);
        EXPECT_NEAR(norm(series.total() - whole.held), 0, tolerance);
        const auto first = static_cast<std::size_t>(whole.reactions[0].first);
        ASSERT_LT(first, numbers.size());
        EXPECT_NEAR(norm(series.force(first) - whole.reactions[0].second), 0, tolerance);
        EXPECT_NEAR(norm(series.moment(first) - (whole.moments.empty() ? Vec3{} : whole.moments[0])), 0,
                    tolerance);
    }
}

}  // namespace
}  // namespace sway::test
