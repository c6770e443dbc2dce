#include "core/assembly/crossing.h"

namespace sway {

Crossing::Crossing(const Assembly& assembly, const MovingLoad& load)
    : load_(load), route_(assembly, load.path, load.force), behind_(load.distancesBehind()) {
    constexpr int mostAxles = 2000;
    period_ = load.repeat == 0 ? duration() : load.repeat.value_or(0);
    if (!std::isfinite(end()) || duration() == 0) {
        throw InputError("the speed of a moving load is too large or too small to compute with.");
    }
    if (static_cast<double>(behind_.size()) * std::max(1.0, period_ > 0 ? duration() / period_ : 1) >
        mostAxles) {
        throw InputError(
            formatted("a moving load would have more than {} under way at once. Give it fewer, or "
                      "repeat it less often.",
                      counted(mostAxles, "axle")));
    }
    standing_ = load.at.value_or(route_.length() / 2 + behind_[(behind_.size() - 1) / 2]);
}

std::pair<std::int64_t, std::int64_t> Crossing::passesBetween(double from, double to) const {
    if (period_ == 0) {
        return {0, 0};
    }
    // A pass that ends just as the next begins has gone, or a ring would carry both at that instant.
    const auto begunBy = [&](double time) {
        return std::llround(std::floor(std::clamp((time - load_.start) / period_ + 1e-13, -1.0, 1e15)));
    };
    return {begunBy(from - duration()) + 1, begunBy(to)};
}

void Crossing::addBreakpoints(double from, double to, std::vector<double>& times) const {
    // The load can jump, as it does at a free end, so a breakpoint counts at the ends of the step too.
    const double rounding = 1e-6 * (to - from);
    const std::vector<double>& ends = route_.ends();
    const auto [first, last] = passesBetween(from - rounding, to + rounding);
    for (std::int64_t pass = first; pass <= last; ++pass) {
        const double early = frontOf(pass, from - rounding);
        const double late = frontOf(pass, to + rounding);
        for (auto axle = std::ranges::lower_bound(behind_, early - route_.length());
             axle != behind_.end() && *axle <= late; ++axle) {
            for (auto end = std::ranges::lower_bound(ends, early - *axle);
                 end != ends.end() && *end <= late - *axle; ++end) {
                times.push_back(
                    std::clamp(from + (*end + *axle - frontOf(pass, from)) / load_.speed, from, to));
            }
        }
    }
}

/// The force in a member rises and falls while an axle passes the two members of the path next to it.
void Crossing::addTo(TimeScales& scales) const {
    const double share = std::clamp(2.0 / static_cast<double>(load_.path.size() - 1), 0.1, 0.5);
    scales.addCycle(share * route_.length() / load_.speed);
    if (load_.footfall) {
        scales.addCycle(1 / *load_.footfall);
    }
    scales.end = std::max(scales.end, end());
    scales.endOfRepeats = std::max(scales.endOfRepeats, period_ > 0 ? end() + 2 * period_ : 0);
}

double Crossing::timeToGoOnFrom(const Crossing& before, double time) const {
    if (load_ == before.load_) {
        return time;
    }
    const auto [first, last] = before.passesBetween(time, time);
    const double front = before.frontOf(first, time);
    const bool goesOn = load_.start == before.load_.start && first <= last && front >= 0 &&
                        front <= before.route_.length() + before.behind_.back();
    return goesOn ? load_.start + front / load_.speed : 0;
}

std::vector<Axle> standingAxles(const Assembly& assembly, const Loads& loads) {
    std::vector<Axle> axles;
    for (int load = 0; load < std::ssize(loads); ++load) {
        if (const MovingLoad* moving = loads[load].moving(); moving != nullptr && loads[load].enabled) {
            const Crossing crossing(assembly, *moving);
            crossing.forEachStandingAxle([&](double distance, int rank) {
                Axle& axle = axles.emplace_back(crossing.route().axleAt(distance));
                axle.rank = rank;
                axle.load = load;
            });
        }
    }
    return axles;
}

}  // namespace sway
