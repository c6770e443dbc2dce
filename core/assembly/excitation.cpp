#include "core/assembly/excitation.h"

#include <algorithm>

#include "core/assembly/load_patterns.h"
#include "core/model/lists.h"

namespace sway {

Excitation::Excitation(const Assembly& assembly, const Loads& loads, const Excitation& reusable,
                       const PrescribedMotions& motions, bool keepsGusts)
    : supportMotions_(motions.ofSupports), damping_(motions.damping) {
    const double metres = assembly.units.length.inSi;
    const std::vector<int> groups = groupsOf(loads, assembly.truss());
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Load& load = loads[i];
        if (groups[i] < std::ssize(terms_)) {
            ++terms_[groups[i]].loadCount;
            continue;
        }
        Term term{.load = load,
                  .sharesPattern = canSharePattern(load, assembly.truss()),
                  .firstPattern = size_,
                  .index = static_cast<int>(i)};
        if (const auto* wind = std::get_if<WindLoad>(&load.kind); load.isWind()) {
            term.speed = wind != nullptr ? wind->speed * metres : WindLoad{}.speed;
        }
        if (const WindLoad* wind = load.turbulentWind(); wind != nullptr && load.enabled) {
            const Turbulence::Settings settings{.seed = wind->seed,
                                                .height = assembly.truss().height() * metres,
                                                .exponent = wind->exponent,
                                                .exposure = assembly.exposure};
            const auto same = std::ranges::find_if(reusable.terms_, [&](const Term& old) {
                return old.turbulence && (old.turbulence->settings() == settings ||
                                          (keepsGusts && old.turbulence->settings().seed == settings.seed));
            });
            term.turbulence =
                same != reusable.terms_.end() ? same->turbulence : std::make_shared<Turbulence>(settings);
            timeScales_.addCycle(Turbulence::lengthScale(settings.height) / term.speed);
        }
        if (load.moving() != nullptr && load.enabled) {
            term.crossing = std::make_shared<Crossing>(assembly, *load.moving());
            term.crossing->addTo(timeScales_);
            hasTraffic_ = true;
        }
        if (load.enabled) {
            timeScales_.add(load.signal);
        }
        size_ += patternCount(assembly, load);
        terms_.push_back(std::move(term));
    }
    std::vector<Index> patterns(groups.size());
    std::ranges::transform(groups, patterns.begin(), [&](int group) {
        return terms_[group].load.enabled ? terms_[group].firstPattern : -1;
    });
    patternsOfLoads_ = std::make_shared<std::vector<Index>>(std::move(patterns));
    for (const Signal& signal : motions.signals) {
        motions_.push_back({.signal = signal, .peak = peakOf(signal)});
        timeScales_.add(signal);
    }
}

Vector Excitation::motions(double time) const {
    Vector values(motionCount());
    std::ranges::transform(motions_, values.begin(), [&](const Motion& motion) {
        return valueAt(motion.signal, time - motion.origin);
    });
    return values;
}

Vector Excitation::motionRates(double time) const {
    Vector rates(motionCount());
    std::ranges::transform(motions_, rates.begin(), [&](const Motion& motion) {
        return ratesAt(motion.signal, time - motion.origin).first;
    });
    return rates;
}

Matrix Excitation::supportKinks(double time, double step) const {
    Matrix kinks(supportMotions_, 2);
    for (Index i = 0; i < supportMotions_; ++i) {
        const auto [value, rate] = kinksIn(motions_[i].signal, time - motions_[i].origin, step);
        kinks.row(i) << value, rate;
    }
    return kinks;
}

double Excitation::factor(const Term& term, double time) const {
    double value = valueAt(term.load.signal, time - term.signalOrigin);
    if (term.load.isWind()) {
        for (const Signal& gust : gusts_) {
            value += valueAt(gust, time);
        }
    }
    return term.crossing ? value * term.crossing->bounceAt(time - term.crossingOrigin) : value;
}

void Excitation::forEachAmplitude(double time, const auto& add) const {
    for (Index i = 0; i < supportMotions_; ++i) {
        const auto& [signal, origin, peak] = motions_[i];
        const SignalRates rates = ratesAt(signal, time - origin);
        add(size_ + i, valueAt(signal, time - origin) + damping_.beta * rates.first);
        add(size_ + supportMotions_ + i, rates.second + damping_.alpha * rates.first);
    }
    for (const Term& term : terms_) {
        if (!term.load.enabled) {
            continue;
        }
        const double value = factor(term, time);
        if (term.crossing) {  // Its first pattern is only for statics.
            term.crossing->forEachAxle(time - term.crossingOrigin, [&](double distance, int) {
                term.crossing->route().forEachLoad(distance, [&](Index place, double load) {
                    add(term.firstPattern + 1 + place, value * load);
                });
            });
            continue;
        }
        add(term.firstPattern, value);
        if (term.turbulence) {
            std::array<double, Turbulence::channelCount> fluctuations{};
            term.turbulence->sample(term.distance(time), fluctuations);
            for (Index column = term.firstPattern; const double fluctuation : fluctuations) {
                add(++column, value * fluctuation);
            }
        }
    }
}

Vector Excitation::amplitudes(double time) const {
    Vector result;
    amplitudes(time, result);
    return result;
}

void Excitation::amplitudes(double time, Vector& result) const {
    result.setZero(size());
    forEachAmplitude(time, [&](Index column, double value) { result[column] += value; });
}

Vector Excitation::force(const Matrix& patterns, double time) const {
    Vector scratch;
    Vector result;
    force(patterns, time, scratch, result);
    return result;
}

void Excitation::force(const Matrix& patterns, double time, Vector& scratch, Vector& result) const {
    if (hasTraffic_) {
        result.setZero(patterns.rows());
        forEachAmplitude(time, [&](Index column, double value) { result += value * patterns.col(column); });
    } else {
        amplitudes(time, scratch);
        result.noalias() = patterns * scratch;
    }
}

std::vector<Axle> Excitation::axlesAt(double time) const {
    std::vector<Axle> axles;
    for (const Term& term : terms_) {
        if (term.crossing) {
            term.crossing->forEachAxle(time - term.crossingOrigin, [&](double distance, int rank) {
                Axle& axle = axles.emplace_back(term.crossing->route().axleAt(distance));
                axle.force = factor(term, time) * axle.force;
                axle.rank = rank;
                axle.load = term.index;
            });
        }
    }
    return axles;
}

std::vector<LoadSegment> Excitation::segments(double time, double step, const Matrix* patterns) const {
    std::vector<double> breaks;
    // `add` finds the breakpoints from a time on, by a clock that reads 0 at `origin`.
    const auto collect = [&](double origin, const auto& add) {
        const std::size_t first = breaks.size();
        add(time - origin);
        std::for_each(breaks.begin() + static_cast<std::ptrdiff_t>(first), breaks.end(),
                      [&](double& at) { at += origin; });
    };
    for (const Term& term : terms_) {
        if (term.load.enabled) {
            collect(term.signalOrigin,
                    [&](double from) { addBreakpoints(term.load.signal, from, from + step, false, breaks); });
        }
        if (term.crossing) {
            collect(term.crossingOrigin,
                    [&](double from) { term.crossing->addBreakpoints(from, from + step, breaks); });
        }
    }
    for (Index i = 0; i < supportMotions_; ++i) {
        collect(motions_[i].origin,
                [&](double from) { addBreakpoints(motions_[i].signal, from, from + step, true, breaks); });
    }
    std::vector<LoadSegment> result;
    if (breaks.empty()) {
        return result;
    }
    breaks.insert(breaks.end(), {time, time + step});
    std::ranges::sort(breaks);
    // The line is taken through two points just inside, since a signal may jump at the ends.
    constexpr double inset = 0.01;
    for (std::size_t i = 1; i < breaks.size(); ++i) {
        if (const double length = breaks[i] - breaks[i - 1]; length > 1e-14 * breaks[i]) {
            const Vector early = valuesAt(breaks[i - 1] + inset * length, patterns);
            const Vector late = valuesAt(breaks[i] - inset * length, patterns);
            const Vector overhang = inset / (1 - 2 * inset) * (late - early);
            result.push_back({length, early - overhang, late + overhang});
        }
    }
    return result;
}

Vector Excitation::missedMean(double time, double step, const Matrix* patterns) const {
    const std::vector<LoadSegment> parts = segments(time, step, patterns);
    if (parts.empty()) {
        return {};
    }
    Vector missed = -0.5 * (valuesAt(time, patterns) + valuesAt(time + step, patterns));
    for (const LoadSegment& part : parts) {
        missed += 0.5 * part.length / step * (part.start + part.end);
    }
    return missed;
}

bool Excitation::missesMotion(double time, double step) const {
    return std::ranges::any_of(motions_, [&](const Motion& motion) {
        const double from = time - motion.origin;
        std::vector<double> breaks;
        addBreakpoints(motion.signal, from, from + step, false, breaks);
        return std::ranges::any_of(breaks, [&](double at) {
            const double chord = std::lerp(valueAt(motion.signal, from), valueAt(motion.signal, from + step),
                                           (at - from) / step);
            return std::abs(valueAt(motion.signal, at) - chord) > 0.02 * motion.peak;
        });
    });
}

DeadLoad Excitation::deadLoad() const {
    using enum Signal::Type;
    const auto varies = [](const Signal& signal) { return signal.type != Constant && signal.type != Ramp; };
    const bool anyVaries = hasTraffic_ || std::ranges::any_of(motions_, varies, &Motion::signal) ||
                           std::ranges::any_of(terms_, [&](const Term& term) {
                               return term.load.enabled && (term.turbulence || varies(term.load.signal));
                           });
    DeadLoad dead{Vector::Zero(size()), Vector::Zero(motionCount())};
    const auto countIfDead = [&](const Signal& signal, double origin, double& amplitude) {
        if (signal.type == Constant || (signal.type == Ramp && anyVaries)) {
            amplitude = 1;
            dead.since = std::max(dead.since, signal.type == Ramp ? origin + signal.duration : 0);
        }
    };
    for (const Term& term : terms_) {
        if (term.load.enabled && !term.turbulence && !term.crossing) {
            countIfDead(term.load.signal, term.signalOrigin, dead.amplitudes[term.firstPattern]);
        }
    }
    for (Index i = 0; i < motionCount(); ++i) {
        countIfDead(motions_[i].signal, motions_[i].origin, dead.motions[i]);
    }
    dead.amplitudes.segment(size_, supportMotions_) = dead.motions.head(supportMotions_);
    return dead;
}

std::vector<std::pair<Index, double>> Excitation::sines() const {
    std::vector<std::pair<Index, double>> found;
    for (const Term& term : terms_) {
        if (term.load.enabled && !term.crossing && term.load.signal.type == Signal::Type::Sine) {
            found.emplace_back(term.firstPattern, term.load.signal.frequency);
        }
    }
    return found;
}

Vector Excitation::steadyAmplitudes(double ofSupports,
                                    const std::function<double(const Term&)>& ofLoad) const {
    Vector result = Vector::Zero(size());
    result.segment(size_, supportMotions_).setConstant(ofSupports);
    for (const Term& term : terms_) {
        if (term.load.enabled) {
            result[term.firstPattern] = ofLoad(term);
        }
    }
    return result;
}

Vector Excitation::peakAmplitudes() const {
    return steadyAmplitudes(1, [](const Term& term) { return peakOf(term.load.signal); });
}

Vector Excitation::amplitudesAt(SignalLevel level) const {
    return steadyAmplitudes(1, [&](const Term& term) { return valueAt(term.load.signal, level); });
}

Vector Excitation::motionsAt(SignalLevel level) const {
    return Vector::NullaryExpr(motionCount(),
                               [&](Index motion) { return valueAt(motions_[motion].signal, level); });
}

Vector Excitation::meanAmplitudes() const {
    return steadyAmplitudes(1, [](const Term&) { return 1; });
}

Vector Excitation::weightAmplitudes(double time) const {
    return steadyAmplitudes(0,
                            [&](const Term& term) { return term.load.isWeight() ? factor(term, time) : 0; });
}

Vector Excitation::harmonicAmplitudes() const {
    const Vector result = steadyAmplitudes(1, [](const Term& term) { return term.load.isWeight() ? 0 : 1; });
    return result.isZero(0) ? meanAmplitudes() : result;
}

Vector Excitation::peakMotions() const {
    Vector peaks(motionCount());
    std::ranges::transform(motions_, peaks.begin(), &Motion::peak);
    return peaks;
}

const Excitation::Term* Excitation::firstWind() const {
    const auto term =
        std::ranges::find_if(terms_, [](const Term& t) { return t.load.enabled && t.load.isWind(); });
    return term == terms_.end() ? nullptr : &*term;
}

Index Excitation::windPattern() const {
    return firstWind() != nullptr ? firstWind()->firstPattern : -1;
}

double Excitation::windFactor(double time) const {
    const Term* term = firstWind();
    if (term == nullptr) {
        return 0;
    }
    const Vector all = amplitudes(time);
    const double gust = term->turbulence ? 2 * term->load.turbulentWind()->turbulence *
                                               all[term->firstPattern + Turbulence::levelCount]
                                         : 0;
    return all[term->firstPattern] + gust;
}

AirState Excitation::airAt(double time) const {
    const Term* term = firstWind();
    if (term == nullptr) {
        return {};
    }
    const Signal& signal = term->load.signal;
    const double steady = signal.type == Signal::Type::Gust ? 0 : valueAt(signal, time - term->signalOrigin);
    AirState air{.travel = term->distance(time), .gust = factor(*term, time) - steady};
    if (term->turbulence) {
        std::array<double, Turbulence::channelCount> channels{};
        term->turbulence->sample(air.travel, channels);
        air.fluctuations = transformed(
            channels, [&](double channel) { return term->load.turbulentWind()->turbulence * channel; });
    }
    return air;
}

std::optional<double> Excitation::drivingFrequency(double time) const {
    std::optional<double> frequency;
    for (const Term& term : terms_) {
        if (!frequency && term.load.enabled) {
            frequency = frequencyAt(term.load.signal, time - term.signalOrigin);
        }
    }
    for (const Motion& motion : motions_) {
        frequency = frequency ? frequency : frequencyAt(motion.signal, time - motion.origin);
    }
    return frequency;
}

double Excitation::groundTime(double time) const {
    const auto ground = std::ranges::find_if(terms_, &Load::isEarthquake, &Term::load);
    return ground == terms_.end() ? time : time - ground->signalOrigin;
}

const Signal* Excitation::lastToEnd() const {
    const auto endsLast = [&](const Signal& signal) {
        return timeScales_.end > 0 && endOf(signal) == timeScales_.end;
    };
    for (const Term& term : terms_) {
        if (term.load.enabled && endsLast(term.load.signal)) {
            return &term.load.signal;
        }
    }
    const auto motion = std::ranges::find_if(motions_, endsLast, &Motion::signal);
    return motion == motions_.end() ? nullptr : &motion->signal;
}

double Excitation::endOfCrossings() const {
    double end = 0;
    for (const Term& term : terms_) {
        end = std::max(end, term.crossing ? term.crossing->end() : 0);
    }
    return end;
}

/// An edit changes one load in place, or adds or removes one and leaves the others as they were.
const Excitation::Term* Excitation::predecessor(std::size_t index, const Excitation& previous) const {
    const Term& term = terms_[index];
    const auto same = std::ranges::find_if(previous.terms_, [&](const Term& old) {
        return term.sharesPattern ? old.sharesPattern && old.load.signal == term.load.signal
                                  : old.load == term.load;
    });
    const bool found = same != previous.terms_.end();
    if (terms_.size() == previous.terms_.size() && !(found && term.sharesPattern)) {
        return &previous.terms_[index];
    }
    return found ? &*same : nullptr;
}

void Excitation::continueFrom(const Excitation& previous, double time) {
    gusts_ = previous.gusts_;
    pull = previous.pull;
    for (Motion& motion : motions_) {
        const auto before = std::ranges::find(previous.motions_, motion.signal, &Motion::signal);
        motion.origin = before == previous.motions_.end() ? time : before->origin;
    }
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        Term& term = terms_[i];
        const Term* before = predecessor(i, previous);
        term.signalOrigin = term.crossingOrigin = time;
        if (before == nullptr) {
            continue;
        }
        term.distanceAtZero = before->distance(time) - term.speed * time;
        if (term.crossing && before->crossing) {
            term.crossingOrigin -=
                term.crossing->timeToGoOnFrom(*before->crossing, time - before->crossingOrigin);
        }
        const Signal& now = term.load.signal;
        const Signal& then = before->load.signal;
        if (now == then && before->load.enabled && term.loadCount <= before->loadCount) {
            term.signalOrigin = before->signalOrigin;
        } else if (now.type == Signal::Type::Sine && then.type == Signal::Type::Sine) {
            term.signalOrigin = time - (time - before->signalOrigin) * then.frequency / now.frequency;
        }
    }
}

void Excitation::addGust(double start, double duration) {
    std::erase_if(gusts_, [&](const Signal& gust) { return gust.start + gust.duration < start - duration; });
    gusts_.push_back({.type = Signal::Type::Gust, .start = start, .duration = duration});
}

}  // namespace sway
