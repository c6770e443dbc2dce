#pragma once

#include "core/assembly/route.h"
#include "core/assembly/signal.h"

namespace sway {

/// Says where the axles of a moving load are at any time. Its load patterns are a unit force on each row of
/// its route, and only the few amplitudes under an axle are not zero.
class Crossing {
public:
    /// Throws InputError if the path is broken, or if the axles on it would be absurdly many.
    Crossing(const Assembly& assembly, const MovingLoad& load);

    [[nodiscard]] const Route& route() const { return route_; }

    /// Calls visit(distance, rank) for each axle that is on the path.
    void forEachAxle(double time, const auto& visit) const {
        const auto [first, last] = passesBetween(time, time);
        for (std::int64_t pass = first; pass <= last; ++pass) {
            forEachAxleBehind(frontOf(pass, time), visit);
        }
    }
    /// The same for the load as it stands in statics.
    void forEachStandingAxle(const auto& visit) const { forEachAxleBehind(standing_, visit); }

    /// A footfall multiplies the force by this.
    [[nodiscard]] double bounceAt(double time) const {
        return load_.footfall ? 1 + load_.bounce * std::sin(2 * pi * *load_.footfall * (time - load_.start))
                              : 1;
    }

    /// Adds the times from `from` to `to` at which an axle passes the end of a piece.
    void addBreakpoints(double from, double to, std::vector<double>& times) const;
    void addTo(TimeScales& scales) const;
    /// The last axle of the first pass leaves at this time.
    [[nodiscard]] double end() const { return load_.start + duration(); }

    /// After an edit, the time at which this load is where the one `before` was at `time`. If that one had
    /// gone, or had another start, this one sets out afresh.
    [[nodiscard]] double timeToGoOnFrom(const Crossing& before, double time) const;

private:
    [[nodiscard]] double duration() const { return (route_.length() + behind_.back()) / load_.speed; }
    /// How far the first axle of a pass has come.
    [[nodiscard]] double frontOf(std::int64_t pass, double time) const {
        return load_.speed * (time - load_.start - static_cast<double>(pass) * period_);
    }
    /// The first and the last pass that can be on the path between two times.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> passesBetween(double from, double to) const;

    void forEachAxleBehind(double front, const auto& visit) const {
        const double rounding = 1e-12 * route_.length();
        for (auto axle = std::ranges::lower_bound(behind_, front - route_.length() - rounding);
             axle != behind_.end() && *axle <= front + rounding; ++axle) {
            visit(std::clamp(front - *axle, 0.0, route_.length()), static_cast<int>(axle - behind_.begin()));
        }
    }

    MovingLoad load_;
    Route route_;
    std::vector<double> behind_;
    double period_ = 0;    ///< The seconds from one pass to the next; 0 if there is only one.
    double standing_ = 0;  ///< The first axle stands this far along in statics.
};

/// The axles of the moving loads that are switched on, as they stand in statics.
std::vector<Axle> standingAxles(const Assembly& assembly, const Loads& loads);

}  // namespace sway
