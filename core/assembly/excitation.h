#pragma once

#include <memory>
#include <vector>

#include "core/assembly/assembly.h"
#include "core/assembly/turbulence.h"

namespace sway {

/// a(t): the factor on each column of loadPatterns. It is a function of time alone, never of the step, and
/// its cost does not depend on the model. Copies share their turbulence tables.
class Excitation {
public:
    Excitation() = default;
    /// Takes from `reusable` any turbulence table that still fits.
    Excitation(const Assembly& assembly, const Loads& loads, const Excitation& reusable);

    [[nodiscard]] Index size() const { return size_; }
    void amplitudes(double time, Vector& result) const;
    /// Every signal at 1, and no turbulence.
    [[nodiscard]] Vector meanAmplitudes() const;
    /// The column of the first wind's mean force; negative without a wind.
    [[nodiscard]] Index windPattern() const;
    /// The force of the first wind at the top, over its mean force; 0 without a wind.
    [[nodiscard]] double windFactor(double time) const;
    /// The shortest time scale that a step must resolve; infinite if nothing varies.
    [[nodiscard]] double shortestPeriod() const;

    /// Takes over from `previous` at `time`: the air and any unchanged signal go on without a jump, a sine
    /// keeps its phase, and any other changed signal starts afresh.
    void continueFrom(const Excitation& previous, double time);
    /// Adds a 1 − cos gust to the signal of every wind.
    void addGust(double start, double duration);

private:
    struct Term {
        Load load;
        Index firstPattern = 0;
        double signalOrigin = 0;  ///< the time at which the signal's own clock reads 0
        std::shared_ptr<const Turbulence> turbulence;
        double speed = 0;           ///< m/s
        double distanceAtZero = 0;  ///< m

        [[nodiscard]] double distance(double time) const { return distanceAtZero + speed * time; }
    };

    [[nodiscard]] const Term* firstWind() const;
    [[nodiscard]] double factor(const Term& term, double time) const;

    std::vector<Term> terms_;  ///< one for each load, on or off
    std::vector<Signal> gusts_;
    Index size_ = 0;
};

}  // namespace sway
