#include "core/analysis/ground_motion.h"
#include "core/analysis/spectra.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

TEST(ResponseSpectrum, ARectangularPulseGivesItsClosedForm) {
    // Without damping, the peak is 2 sin(π d / T) times the static one, or 2 once the pulse lasts half a
    // period.
    const Vector periods{{0.05, 0.3, 1, 2, 8}};
    const Vector wanted = periods.unaryExpr(
        [](double period) { return 3 * (period > 1 ? 2 * std::sin(0.5 * pi / period) : 2); });
    EXPECT_LT(largestOf((responseSpectrum({.times = {0, 0.5}, .values = {3, 3}}, 0, periods) - wanted)
                            .cwiseQuotient(wanted)),
              0.005);
}

TEST(ResponseSpectrum, ALongSineResonatesWithOneOverTwiceTheDamping) {
    Record record;
    for (int sample = 0; sample <= 8000; ++sample) {
        record.times.push_back(0.005 * sample);
        record.values.push_back(std::sin(2 * pi * record.times.back()));
    }
    const Vector spectrum = responseSpectrum(record, 0.05, Vector{{0.01, 1}});
    EXPECT_NEAR(spectrum[0], 1, 0.02) << "a stiff oscillator rides with the ground";
    EXPECT_NEAR(spectrum[1], 10, 0.02);
}

TEST(GroundMotion, IsTheSecondIntegralOfASineOrOfARecordAndDoesNotDrift) {
    constexpr double omega = 2 * pi * 3;
    const GroundLoad ground{{0, 2}};
    const GroundMotion ofSine({ground, {.type = Signal::Type::Sine, .frequency = 3}});
    EXPECT_NEAR(ofSine.displacementAt(0.1)[1], -2 * std::sin(0.1 * omega) / (omega * omega), 1e-12);

    Record record;
    for (int sample = 0; sample <= 4000; ++sample) {
        record.times.push_back(0.005 * sample);
        record.values.push_back(std::sin(omega * record.times.back()));
    }
    const GroundMotion recorded({ground, {.type = Signal::Type::Record, .record = share(record)}});
    for (const double time : {10.05, 15.1, 19.3}) {
        EXPECT_NEAR(recorded.displacementAt(time)[1], ofSine.displacementAt(time)[1],
                    0.15 * ofSine.largestDisplacement());
    }
    EXPECT_LT(norm(recorded.displacementAt(1000)), 0.01 * recorded.largestDisplacement());
}

}  // namespace
}  // namespace sway::test
