#include "core/assembly/excitation.h"

#include <algorithm>
#include <limits>

#include "core/assembly/load_patterns.h"
#include "core/assembly/signal.h"

namespace sway {

Excitation::Excitation(const Assembly& assembly, const Loads& loads, const Excitation& reusable) {
    const double metres = assembly.units.length.inSi;
    for (const Load& load : loads) {
        Term term{.load = load, .firstPattern = size_};
        if (const auto* wind = std::get_if<WindLoad>(&load.kind); wind != nullptr && patternCount(load) > 1) {
            const Turbulence::Settings settings{
                .seed = wind->seed, .height = assembly.truss().height() * metres, .exponent = wind->exponent};
            const auto same = std::ranges::find_if(reusable.terms_, [&](const Term& old) {
                return old.turbulence && old.turbulence->settings() == settings;
            });
            term.turbulence =
                same != reusable.terms_.end() ? same->turbulence : std::make_shared<Turbulence>(settings);
            term.speed = wind->speed * metres;
        }
        size_ += patternCount(load);
        terms_.push_back(std::move(term));
    }
}

void Excitation::setMotions(const std::vector<Signal>& signals, Index ofSupports, double alpha, double beta) {
    motions_.resize(signals.size());
    std::ranges::transform(signals, motions_.begin(), [](const Signal& signal) { return Motion{signal}; });
    supportMotions_ = ofSupports;
    alpha_ = alpha;
    beta_ = beta;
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
    return value;
}

void Excitation::amplitudes(double time, Vector& result) const {
    constexpr int channels = Turbulence::channelCount;
    result.resize(size());
    for (Index i = 0; i < supportMotions_; ++i) {
        const auto& [signal, origin] = motions_[i];
        const SignalRates rates = ratesAt(signal, time - origin);
        result[size_ + i] = valueAt(signal, time - origin) + beta_ * rates.first;
        result[size_ + supportMotions_ + i] = rates.second + alpha_ * rates.first;
    }
    for (const Term& term : terms_) {
        if (!term.load.enabled) {
            continue;
        }
        result[term.firstPattern] = factor(term, time);
        if (term.turbulence) {
            auto fluctuations = result.segment<channels>(term.firstPattern + 1);
            term.turbulence->sample(term.distance(time),
                                    std::span<double, channels>(fluctuations.data(), channels));
            fluctuations *= result[term.firstPattern];
        }
    }
}

Vector Excitation::meanAmplitudes() const {
    Vector result = Vector::Zero(size());
    result.segment(size_, supportMotions_).setOnes();
    for (const Term& term : terms_) {
        if (term.load.enabled) {
            result[term.firstPattern] = 1;
        }
    }
    return result;
}

Vector Excitation::weightAmplitudes(double time) const {
    Vector result = Vector::Zero(size());
    for (const Term& term : terms_) {
        if (term.load.enabled && std::holds_alternative<GravityLoad>(term.load.kind)) {
            result[term.firstPattern] = factor(term, time);
        }
    }
    return result;
}

Vector Excitation::swingingAmplitudes() const {
    Vector result = meanAmplitudes();
    for (const Term& term : terms_) {
        if (term.load.enabled && std::holds_alternative<GravityLoad>(term.load.kind)) {
            result[term.firstPattern] = 0;
        }
    }
    return result.isZero(0) ? meanAmplitudes() : result;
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
    Vector all;
    amplitudes(time, all);
    const double gust = term->turbulence ? 2 * std::get<WindLoad>(term->load.kind).turbulence *
                                               all[term->firstPattern + Turbulence::levelCount]
                                         : 0;
    return all[term->firstPattern] + gust;
}

double Excitation::shortestPeriod() const {
    double shortest = std::numeric_limits<double>::infinity();
    for (const Motion& motion : motions_) {
        shortest = std::min(shortest, sway::shortestPeriod(motion.signal));
    }
    for (const Term& term : terms_) {
        if (term.load.enabled) {
            shortest = std::min(shortest, sway::shortestPeriod(term.load.signal));
        }
        if (term.turbulence && term.speed > 0) {
            shortest =
                std::min(shortest, Turbulence::lengthScale(term.turbulence->settings().height) / term.speed);
        }
    }
    return shortest;
}

void Excitation::continueFrom(const Excitation& previous, double time) {
    gusts_ = previous.gusts_;
    pull = previous.pull;
    for (Motion& motion : motions_) {
        const auto before = std::ranges::find(previous.motions_, motion.signal, &Motion::signal);
        motion.origin = before == previous.motions_.end() ? time : before->origin;
    }
    const bool sameList = terms_.size() == previous.terms_.size();
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        Term& term = terms_[i];
        // An edit changes one load in place, or adds or removes one and leaves the others as they were.
        const auto before = sameList ? previous.terms_.begin() + static_cast<std::ptrdiff_t>(i)
                                     : std::ranges::find(previous.terms_, term.load, &Term::load);
        term.signalOrigin = time;
        if (before == previous.terms_.end()) {
            continue;
        }
        term.distanceAtZero = before->distance(time) - term.speed * time;
        const Signal& now = term.load.signal;
        const Signal& then = before->load.signal;
        if (now == then && before->load.enabled) {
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
