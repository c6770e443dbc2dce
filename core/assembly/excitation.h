#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/assembly/crossing.h"
#include "core/assembly/turbulence.h"
#include "core/model/linkage_state.h"
#include "core/model/rayleigh.h"

namespace sway {

/// A part of a time step in which the amplitudes of the loads are linear.
struct LoadSegment {
    double length = 0;  ///< s
    Vector start;
    Vector end;
};

/// The loads and prescribed motions that stay as they are, about which the structure vibrates.
struct DeadLoad {
    Vector amplitudes;
    Vector motions;
    double since = 0;  ///< the time at which the last ramp among them ends
};

/// The signals of the supports and joints that are moved from outside.
struct PrescribedMotions {
    std::vector<Signal> signals;
    Index ofSupports = 0;  ///< So many of the first are a System's, and the rest are the joints'.
    Rayleigh damping;      ///< The supports move against it.
    bool operator==(const PrescribedMotions&) const = default;
};

/// The first wind at one instant.
struct AirState {
    double travel = 0;  ///< The air has come so many metres. The classroom wind counts as 25 m/s.
    double gust = 0;    ///< A single gust adds this part of the mean force.
    /// The fluctuations over the mean speed, as the channels of Turbulence. They are empty in a steady wind.
    std::vector<double> fluctuations;
};

/// The amplitudes a(t): the factor on each column of loadPatterns, then of System::motionPatterns. It is a
/// function of time alone, never of the step, and its cost does not depend on the model. Copies share their
/// turbulence tables.
class Excitation {
public:
    Excitation() = default;
    /// Takes from `reusable` any turbulence table that still fits. With `keepsGusts`, so does one that was
    /// made for another shape.
    Excitation(const Assembly& assembly, const Loads& loads, const Excitation& reusable,
               const PrescribedMotions& motions = {}, bool keepsGusts = false);

    [[nodiscard]] Index size() const { return size_ + 2 * supportMotions_; }
    [[nodiscard]] Index supportMotionCount() const { return supportMotions_; }
    [[nodiscard]] Index motionCount() const { return std::ssize(motions_); }
    [[nodiscard]] Vector motions(double time) const;
    [[nodiscard]] Vector motionRates(double time) const;
    /// Has a row of kinksIn() for each moving support.
    [[nodiscard]] Matrix supportKinks(double time, double step) const;
    [[nodiscard]] Vector amplitudes(double time) const;
    /// The same into a vector that is kept, since the exact step is quicker than an allocation.
    void amplitudes(double time, Vector& result) const;
    /// The force `patterns` · a(t). Of a moving load's many columns, it reads only those under an axle.
    [[nodiscard]] Vector force(const Matrix& patterns, double time) const;
    /// The same into vectors that are kept.
    void force(const Matrix& patterns, double time, Vector& scratch, Vector& result) const;
    /// The axles that are on their paths, with their forces as they then are.
    [[nodiscard]] std::vector<Axle> axlesAt(double time) const;
    /// The step from `time`, divided at the signals' breakpoints. Empty if it has none, and then the
    /// amplitudes at its ends describe it. With `patterns`, this and the next give forces in place of
    /// amplitudes.
    [[nodiscard]] std::vector<LoadSegment> segments(double time, double step,
                                                    const Matrix* patterns = nullptr) const;
    /// The mean of the amplitudes over those segments, less the mean of those at the step's ends; or empty.
    [[nodiscard]] Vector missedMean(double time, double step, const Matrix* patterns = nullptr) const;
    /// Whether a breakpoint of a prescribed motion lies far off the line between the ends of the step.
    [[nodiscard]] bool missesMotion(double time, double step) const;
    /// The column of the mean force of each of the scene's loads; negative if it is off.
    [[nodiscard]] const std::vector<Index>& patternsOfLoads() const { return *patternsOfLoads_; }
    /// Loads with a constant signal are dead, except for a turbulent wind and a moving load. So are ramps, if
    /// anything else varies.
    [[nodiscard]] DeadLoad deadLoad() const;
    /// The column and the frequency in Hz of each load that is a sine.
    [[nodiscard]] std::vector<std::pair<Index, double>> sines() const;
    /// These have every signal at its peak, and no turbulence.
    [[nodiscard]] Vector peakAmplitudes() const;
    [[nodiscard]] Vector peakMotions() const;
    /// These have every signal at that level, with its sign.
    [[nodiscard]] Vector amplitudesAt(SignalLevel level) const;
    [[nodiscard]] Vector motionsAt(SignalLevel level) const;
    /// These have every signal at 1, and no turbulence.
    [[nodiscard]] Vector meanAmplitudes() const;
    /// These have gravity as it is at `time`, and every other load at 0.
    [[nodiscard]] Vector weightAmplitudes(double time) const;

    /// The mean amplitudes for a frequency response. Gravity is left out, unless it is the only load.
    [[nodiscard]] Vector harmonicAmplitudes() const;
    /// The column of the first wind's mean force; negative without a wind.
    [[nodiscard]] Index windPattern() const;
    /// The force of the first wind at the top, over its mean force; 0 without a wind.
    [[nodiscard]] double windFactor(double time) const;
    [[nodiscard]] AirState airAt(double time) const;
    /// The present frequency in Hz of the first sine or sweep.
    [[nodiscard]] std::optional<double> drivingFrequency(double time) const;
    /// What the clock of the first ground acceleration's signal reads.
    [[nodiscard]] double groundTime(double time) const;

    [[nodiscard]] const TimeScales& timeScales() const { return timeScales_; }
    /// The signal that ends last; null if none does.
    [[nodiscard]] const Signal* lastToEnd() const;
    /// The time by which every moving load has crossed once; 0 if there is none.
    [[nodiscard]] double endOfCrossings() const;

    /// Takes over from `previous` at `time`: the air and any unchanged signal go on without a jump, a sine
    /// keeps its phase, and any other changed signal starts afresh, as does one that a further force joins.
    /// A moving load goes on from where it is.
    void continueFrom(const Excitation& previous, double time);
    /// Adds a 1 − cos gust to the signal of every wind.
    void addGust(double start, double duration);

    std::optional<Pull> pull;  ///< A drag goes on through an edit.

private:
    /// One group of loads.
    struct Term {
        Load load;  ///< The first load of the group.
        int loadCount = 1;
        bool sharesPattern = false;
        Index firstPattern = 0;
        double signalOrigin = 0;  ///< the time at which the signal's own clock reads 0
        std::shared_ptr<const Turbulence> turbulence;
        double speed = 0;           ///< m/s
        double distanceAtZero = 0;  ///< m
        std::shared_ptr<const Crossing> crossing;
        double crossingOrigin = 0;  ///< the time at which the crossing's own clock reads 0
        int index = 0;              ///< The place of its first load among the scene's.

        [[nodiscard]] double distance(double time) const { return distanceAtZero + speed * time; }
    };

    struct Motion {
        Signal signal;
        double origin = 0;
        double peak = 1;
    };

    [[nodiscard]] Vector steadyAmplitudes(double ofSupports,
                                          const std::function<double(const Term&)>& ofLoad) const;
    /// Calls add(column, value) with the parts of the amplitudes; a column may have several, or none.
    void forEachAmplitude(double time, const auto& add) const;
    [[nodiscard]] Vector valuesAt(double time, const Matrix* patterns) const {
        return patterns != nullptr ? force(*patterns, time) : amplitudes(time);
    }
    [[nodiscard]] const Term* firstWind() const;
    [[nodiscard]] double factor(const Term& term, double time) const;
    [[nodiscard]] const Term* predecessor(std::size_t index, const Excitation& previous) const;

    std::vector<Term> terms_;  ///< one for each group of loads, on or off
    std::shared_ptr<const std::vector<Index>> patternsOfLoads_;
    TimeScales timeScales_;
    std::vector<Signal> gusts_;
    bool hasTraffic_ = false;
    Index size_ = 0;  ///< The number of the loads' own patterns.
    std::vector<Motion> motions_;
    Index supportMotions_ = 0;
    Rayleigh damping_;
};

}  // namespace sway
