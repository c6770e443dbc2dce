#include "tests/support/random_scenes.h"

#include <cstdlib>
#include <iostream>

#include "core/analysis/response.h"
#include "core/assembly/load_patterns.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// How far a run with no settings is from the full model at a quarter of its step. All is of the motion about
/// the equilibrium under gravity, which would otherwise hide the errors.
struct Verdict {
    std::string description;
    double displacement = 0;  ///< root-mean-square, over all nodes and the run
    double force = 0;         ///< likewise, over all bars
    double peak = 0;          ///< of the largest displacement of any node, at any step
    double estimate = 0;
    double size = 0;
    bool wasWarnedOf = false;

    [[nodiscard]] double worst() const { return std::max({displacement, force, peak}); }
};

Verdict judgeDefaults(std::uint64_t seed) {
    constexpr int refinement = 4;
    const auto [scene, description] = randomScene(seed);
    Analysis analysis = analyse(scene);
    const Setup setup = analysis.setup();
    const Response response = simulate(setup, {}, analysis.errorEstimator());
    const System& system = *setup.structure->system;
    Loads weight = valueOf(scene.loads);
    std::erase_if(weight, [](const Load& load) { return !std::holds_alternative<GravityLoad>(load.kind); });
    const Vector sag = system.dofs.toNodes(
        valueOf(setup.structure->factor).solve(system.dofs.toUnknowns(meanForce(*system.assembly, weight))));
    const auto motionOf = [&](const Simulation& run) -> Vector {
        return run.model().displacements(run.state()) - sag;
    };

    Simulation usual(setup.dynamics);
    Simulation fine(analysis.reference(setup.dynamics.step / refinement));
    Errors errors;
    std::array<double, 2> peaks{};
    for (std::int64_t step = 0; step < setup.stepCount(); ++step) {
        usual.step();
        Vector exact;
        for (int part = 0; part < refinement; ++part) {
            fine.step();
            exact = motionOf(fine);
            peaks[1] = std::max(peaks[1], scene.truss().layout().largest(exact).size);
        }
        const Vector reduced = motionOf(usual);
        peaks[0] = std::max(peaks[0], scene.truss().layout().largest(reduced).size);
        errors.add(ReferenceSolution(system, exact).measure(reduced));
    }
    return {.description = description,
            .displacement = errors.displacement.relative(),
            .force = errors.force.relative(),
            .peak = std::abs(peaks[0] / peaks[1] - 1),
            .estimate = valueOf(response.errorEstimate),
            .size = static_cast<double>(setup.dynamics.model->size()),
            .wasWarnedOf = response.estimate.warning().has_value()};
}

/// The figures of docs/method.md.
void printSpread(const std::vector<Verdict>& verdicts) {
    for (const auto& [name, member] :
         {std::pair("displacement", &Verdict::displacement), std::pair("bar forces", &Verdict::force),
          std::pair("peak", &Verdict::peak), std::pair("estimate", &Verdict::estimate),
          std::pair("vectors", &Verdict::size)}) {
        std::vector<double> values(verdicts.size());
        std::ranges::transform(verdicts, values.begin(), member);
        std::ranges::sort(values);
        std::cout << formatted("{}: median {:.3g}, 95th percentile {:.3g}, largest {:.3g}\n", name,
                               values[values.size() / 2], values[values.size() * 95 / 100], values.back());
    }
}

TEST(Accuracy, TheDefaultsHoldOnRandomScenes) {
    constexpr std::uint64_t count = 240;
    const char* given = std::getenv("SWAYLAB_FIRST_SEED");
    const std::uint64_t first = given != nullptr ? std::stoull(given) : 0;
    std::vector<Verdict> verdicts(count);
    constexpr double operations = 1e12;  // The scenes take minutes on one core.
    parallelFor(count, operations, [&](Chunk scenes) {
        for (Index i = scenes.first; i < scenes.end(); ++i) {
            verdicts[i] = judgeDefaults(first + i);
        }
    });
    std::uint64_t good = 0;
    for (const Verdict& verdict : verdicts) {
        good += verdict.worst() <= 0.05 ? 1 : 0;
        const std::string line =
            formatted("{}: displacement {:.3f}, forces {:.3f}, peak {:.3f}, estimate {:.3f}, {} vectors",
                      verdict.description, verdict.displacement, verdict.force, verdict.peak,
                      verdict.estimate, verdict.size);
        if (verdict.worst() > 0.05) {
            std::cout << line << '\n';
        }
        EXPECT_TRUE(verdict.worst() <= 0.2 || verdict.wasWarnedOf) << line;
    }
    printSpread(verdicts);
    std::cout << good << " of " << count << " are within 5%\n";
    EXPECT_GE(100 * good, 95 * count);
}

}  // namespace
}  // namespace sway::test
