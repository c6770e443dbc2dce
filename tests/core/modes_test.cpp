#include "core/analysis/frequencies.h"
#include "tests/support/linkages.h"
#include "tests/support/reference.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// Of a fixed–free chain of n unit masses and springs, for j from 1.
double chainFrequency(int n, Index j) {
    return std::sin((2.0 * static_cast<double>(j) - 1) * pi / (2 * (2 * n + 1))) / pi;
}

TEST(Modes, AChainHasItsClosedForm) {
    const Vector frequencies = frequenciesOf(chain(400), 25);
    ASSERT_EQ(frequencies.size(), 25);
    for (Index j = 1; j <= 25; ++j) {
        EXPECT_NEAR(frequencies[j - 1] / chainFrequency(400, j), 1, 1e-9);
    }
}

TEST(Modes, AFrequencyRepeatedMoreOftenThanTheBlockIsWideIsFoundEveryTime) {
    const Vector frequencies = frequenciesOf(chain(60, 21), 45);
    ASSERT_EQ(frequencies.size(), 45);
    for (Index i = 0; i < 45; ++i) {
        EXPECT_NEAR(frequencies[i] / chainFrequency(60, i / 21 + 1), 1, 1e-9) << i;
    }
}

TEST(Modes, AgreeWithADenseSolver) {
    for (const std::string mass : {"lumped", "consistent"}) {
        const Scene scene = mast(20, {"model.mass_matrix=" + mass});
        const auto system = analyse(scene).structure()->system;
        const Vector all = denseFrequencies(system->stiffness, system->mass);
        EXPECT_TRUE(isClose(frequenciesOf(scene, 30), all.head(30), 1e-9));
        EXPECT_TRUE(isClose(frequenciesOf(scene, 1000), all, 1e-9));
    }
}

TEST(Modes, ConsistentMassOfOneBar) {
    // The free end has the mass ρAL/3 on the spring EA/L.
    const Scene bar =
        oscillator({"model.point_masses=[]", "model.density=1", "model.mass_matrix=consistent"});
    EXPECT_NEAR(frequenciesOf(bar, 1)[0], std::sqrt(3) / (2 * pi), 1e-13);
}

TEST(Modes, MechanismsComeFirstAtZero) {
    const Scene scene = mast(5, {R"(supports=[{"nodes": [1, 2, 3, 4], "fix": "z"}])"});
    const auto system = analyse(scene).structure()->system;
    const Index zeros = denseNullity(system->stiffness);
    const Vector frequencies = frequenciesOf(scene, zeros + 8);
    EXPECT_GE(zeros, 3);
    EXPECT_EQ(frequencies.head(zeros).norm(), 0);
    EXPECT_TRUE(isClose(frequencies.tail(8),
                        denseFrequencies(system->stiffness, system->mass).segment(zeros, 8), 1e-9));
}

TEST(Modes, MasslessNodesFollowTheirNeighbours) {
    const Scene scene = chain(4, 1, {R"(model.point_masses=[{"node": 5, "mass": 1}])"});
    Analysis analysis = analyse(scene);
    const Spectrum spectrum = naturalFrequencies(analysis, 3);
    EXPECT_TRUE(isClose(spectrum.frequencies, Vector{{0.5 / (2 * pi)}}, 1e-12));
    EXPECT_TRUE(mentions(spectrum.warnings, {"only 1 mode"}));
    const Matrix shape = lowestModes(*analysis.structure(), {.count = 1}).vectors;
    EXPECT_TRUE(isClose(shape, Vector{{0.25, 0.5, 0.75, 1}}, 1e-12));
}

TEST(Modes, ShapesSolveTheProblemAndARepeatedPairLiesAlongTheAxes) {
    const Structure structure = *analyse(mast(30)).structure();
    const System& system = *structure.system;
    const LowestEigenpairs modes = lowestModes(structure, {.count = 12});
    EXPECT_TRUE(isClose(system.stiffness * modes.vectors,
                        system.mass * modes.vectors * modes.values.asDiagonal(), 1e-7));
    EXPECT_TRUE(
        isClose(modes.vectors.transpose() * system.mass * modes.vectors, Matrix::Identity(12, 12), 1e-10));
    const Matrix share = modes.vectors.transpose() * system.mass * system.translations();
    EXPECT_LT(std::abs(share(0, 1)), 1e-6 * share(0, 0));
    EXPECT_LT(std::abs(share(1, 0)), 1e-6 * share(1, 1));
    EXPECT_TRUE(lowestModes(structure, {.count = 1}).cutsRepeatedValue);
    EXPECT_FALSE(lowestModes(structure, {.count = 2}).cutsRepeatedValue);
}

TEST(Modes, ASearchThatMustRestartFindsThemAll) {
    for (const auto& [masses, copies, count] :
         {std::tuple(400, 1, 3), {400, 1, 25}, {60, 21, 45}, {12, 70, 2}}) {
        const Structure structure = *analyse(chain(masses, copies)).structure();
        const LowestEigenpairs modes = lowestModes(structure, {.count = count, .mostBytes = 0});
        ASSERT_EQ(modes.values.size(), count);
        for (Index i = 0; i < count; ++i) {
            EXPECT_NEAR(std::sqrt(modes.values[i]) / (2 * pi) / chainFrequency(masses, i / copies + 1), 1,
                        1e-9)
                << copies << ", " << i;
        }
        EXPECT_TRUE(isClose(structure.system->stiffness * modes.vectors,
                            modes.vectors * modes.values.asDiagonal(), 1e-5));
    }
    const Structure loose =
        *analyse(mast(20, {R"(supports=[{"nodes": [1, 2, 3, 4], "fix": "z"}])"})).structure();
    const Index zeros = loose.mechanismCount();
    EXPECT_TRUE(isClose(
        lowestModes(loose, {.count = zeros + 10, .mostBytes = 0}).values.tail(10).cwiseSqrt() / (2 * pi),
        denseFrequencies(loose.system->stiffness, loose.system->mass).segment(zeros, 10), 1e-8));
}

}  // namespace
}  // namespace sway::test
