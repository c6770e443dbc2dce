#include "core/analysis/spectra.h"
#include "core/playback/shown_results.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

TEST(LiveRun, BooksAChangeOfBasisToEditsAndKeepsItsBalance) {
    LiveRun run(setUp(mast(8, {"time.integrator=newmark"})));
    run.advanceTo(40 * run.setup()->dynamics.step);
    run.adopt(setUp(mast(8, {"time.integrator=newmark", "basis.size=1"})));
    run.advanceTo(1);
    const EnergyBalance& energy = run.history().energy();
    EXPECT_LT(energy.edits, 0);
    EXPECT_NEAR(energy.imbalance() / energy.edits, 0, 1e-6);
    EXPECT_EQ(run.history().samples().front()->model->size(), 30);
    EXPECT_EQ(run.history().samples().back()->model->size(), 1);
}

TEST(LiveRun, KeepsABoundedHistoryThatAnyNodeCanBeReadFrom) {
    LiveRun run(setUp(oscillator()));
    run.advanceTo(1000);
    const History::Samples& samples = run.history().samples();
    ASSERT_EQ(samples.size(), History::mostSamples);
    for (const auto& sample : {samples.front(), samples.back()}) {
        EXPECT_NEAR(sample->model->displacementOf(1, sample->state)[0], 1 - std::cos(sample->time), 1e-9);
        EXPECT_NEAR(sample->model->axialForceOf(0, sample->state), 1 - std::cos(sample->time), 1e-9);
    }
}

TEST(LiveRun, AfterAChangeOfBasisTheErrorIsTheNewBasisOwn) {
    LiveRun run(setUp(mast(3, {"compare=full", "basis.size=1"})));
    run.advanceTo(0.3);
    EXPECT_GT(valueOf(run.snapshot().readings.errors).energy.relative(), 0.01);
    run.adopt(setUp(mast(3, {"compare=full", "basis.size=36"})));
    run.addGust(0.1);
    run.advanceTo(0.6);
    const Snapshot snapshot = run.snapshot();
    EXPECT_LT(valueOf(snapshot.readings.errors).energy.relative(), 1e-8);
    EXPECT_EQ(snapshot.ghost.size(), 48);
}

TEST(LiveRun, ReleasedFromAModeItSwingsInThatModeAlone) {
    LiveRun run(setUp(chain(2, 1, {"loads=[]"})));
    run.release({.kind = ShownResult::Kind::Mode, .index = 1, .amplitude = 2});
    const double start = run.snapshot().displacements[2];
    run.advanceTo(3);
    // The second mode is (1, −1/φ) at ω = φ.
    const double phi = std::numbers::phi;
    EXPECT_EQ(std::abs(start), 2);
    EXPECT_NEAR(run.snapshot().displacements[4], -start / phi * std::cos(3 * phi), 1e-6);
}

TEST(Shapes, HaveTheirFrequenciesAndEffectiveMasses) {
    const double phi = std::numbers::phi;
    const std::vector<ShapeFacts> modes = describeShapes(*setUp(chain(2)), ShownResult::Kind::Mode);
    ASSERT_EQ(modes.size(), 2);
    EXPECT_NEAR(modes[0].frequency, 1 / (2 * pi * phi), 1e-12);
    EXPECT_NEAR(modes[0].effectiveMass[0], std::pow(1 + phi, 2) / (2 * (1 + phi * phi)), 1e-12);
    EXPECT_NEAR(modes[0].effectiveMass[0] + modes[1].effectiveMass[0], 1, 1e-12);
    EXPECT_EQ(modes[0].effectiveMass[1], 0);
}

TEST(Shapes, ARepeatedPairLiesAlongTheAxes) {
    const std::vector<ShapeFacts> modes =
        describeShapes(*setUp(mast(10, {"basis.size=120"})), ShownResult::Kind::Mode);
    EXPECT_GT(modes[0].effectiveMass[0], 0.5);
    EXPECT_NEAR(modes[0].effectiveMass[1], 0, 1e-9);
    EXPECT_NEAR(modes[1].effectiveMass[1], modes[0].effectiveMass[0], 1e-9);
}

TEST(Spectra, ASinePeaksAtItsFrequencyAndAmplitudeEvenIfUnevenlySampled) {
    Vector times = Vector::LinSpaced(1500, 0, 30);
    times += 0.004 * randomMatrix(1500, 1, 3);
    const AmplitudeSpectrum spectrum = amplitudeSpectrum(times, 7 + 3 * (2 * pi * 1.3 * times.array()).sin());
    Index peak = 0;
    EXPECT_NEAR(spectrum.amplitudes.maxCoeff(&peak), 3, 0.1);
    EXPECT_NEAR(spectrum.frequencies[peak], 1.3, 0.01);
}

TEST(Spectra, TheFrequencyResponseOfAnOscillator) {
    const auto model = setUp(oscillator({"damping.ratio=0.05"}))->dynamics.model;
    const Vector amplitudes = frequencyResponse(*model, (model->vectors() * model->modes.shapes).row(0),
                                                Vector{{0.5, 1, 2}} / (2 * pi))
                                  .cwiseAbs();
    EXPECT_TRUE(isClose(amplitudes, Vector{{1 / std::hypot(0.75, 0.05), 10, 1 / std::hypot(3, 0.2)}}, 1e-10));
}

TEST(LiveRun, AnEstimateThatOverflowsIsNotShown) {
    LiveRun run(setUp(mast(4)));
    run.advanceTo(0.05);
    Analysis absurd = analyse(mast(4, {"damping.ratio=1e298", "basis.size=30", "time.integrator=newmark"}));
    run.adopt(std::make_shared<sway::Setup>(absurd.setup()));
    run.setEstimator(absurd.errorEstimator());
    run.advanceTo(0.1);
    EXPECT_FALSE(run.estimate());
    EXPECT_THROW(setUp(mast(4, {"loads.0.speed=1e100"})), SolveError);
}

}  // namespace
}  // namespace sway::test
