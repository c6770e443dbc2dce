// The forces and the deflected curve along a beam, between its nodes.

#include <algorithm>
#include <cmath>

#include "core/elements/corotational.h"

namespace sway {
namespace {

/// A whole member in one state. Positions run from 0 at its start to 1 at its end.
class DeformedBeam {
public:
    DeformedBeam(const BeamElement& element, const MotionOfNode& motionOf, const SpanLoads& loads,
                 const OwnLaw& law = {})
        : element_(&element), isCut_(law.isBroken) {
        segments_.reserve(element.divisions);
        for (int index = 0; index < element.divisions; ++index) {
            const BeamSegment segment(element, index);
            BeamSegment::PointForces points;
            for (const ForceOnMember& point : loads.points) {
                if (const auto [on, part] = placeOf(point.position);
                    point.member == element.index && on == index) {
                    points.push_back({part, point.force});
                }
            }
            std::ranges::sort(points, {}, &BeamSegment::PointForce::part);
            const Vec3 spread = loads.spread.empty() ? Vec3{} : loads.spread[element.spanLoadOf(index)];
            if (law.isLarge) {
                addOnChord(segment, motionOf, spread, std::move(points), law);
                continue;
            }
            segment.addAxialEffects(
                segments_.emplace_back(segment, segment.stateOf(motionOf, spread, points)).second,
                law.prestress, law.stiffening != nullptr ? (*law.stiffening)[element.spanLoadOf(index)] : 0);
        }
    }

    [[nodiscard]] EndAction actionOfEnd(int end, const MotionOfNode& motionOf) const {
        const int index = end * (element_->divisions - 1);
        const Rotation turn = chords_.empty() ? Rotation{} : chords_[index].rotation;
        const EndValues& onEnds = segments_[index].second.forces;
        EndAction action{.away = (end == 0 ? 1 : -1) * turn(element_->direction)};
        for (int axis = 0; axis < 3; ++axis) {
            action.force = action.force - onEnds[6 * end + axis] * turn(element_->beam.axes.at(axis));
            action.moment = action.moment - onEnds[6 * end + 3 + axis] * turn(element_->beam.axes.at(axis));
        }
        const Rotation ofNode =
            chords_.empty() ? Rotation{} : Rotation::about(motionOf(element_->ends.at(end)).rotation);
        action.moment = action.moment + cross(ofNode(element_->beam.offsets.at(end)), action.force);
        return action;
    }

    /// A segment does not know the inertia along it, so in motion the force jumps at each inner node by the
    /// inertia near there. Spreading the jumps along the segments is right to second order. Statics has none.
    [[nodiscard]] SectionForces forcesAt(double position) const {
        const auto [index, part] = placeOf(position);
        SectionForces forces = forcesIn(index, part);
        if (const int count = element_->divisions; count > 1 && !isCut_) {
            const auto jumpAt = [&](int place) {
                const int after = std::clamp(place, 1, count - 1);
                return forcesIn(after, 0).force - forcesIn(after - 1, 1).force;
            };
            forces.force = forces.force + ((part - 0.5) / 2) * (jumpAt(index) + jumpAt(index + 1));
        }
        for (int motion = 0; motion < 6 && (position == 0 || position == 1); ++motion) {
            if (element_->beam.releases.at(position == 0 ? 0 : 1)[motion]) {
                (motion < 3 ? forces.force : forces.moment)[motion % 3] = 0;
            }
        }
        return forces;
    }

    [[nodiscard]] NodeMotion motionAt(double position) const {
        const auto [index, part] = placeOf(position);
        const auto& [segment, state] = segments_[index];
        NodeMotion motion = segment.motionAt(state, part);
        if (!chords_.empty()) {
            const auto& [ends, turn] = chords_[index];
            return {(1 - part) * ends[0] + part * ends[1] + turn(element_->normalPart(motion.displacement)),
                    (turn * Rotation::about(motion.rotation)).vector()};
        }
        if (const Beam& beam = element_->beam; !beam.carriesTorque()) {  // It spins with an end that is held.
            const auto twistAt = [&](int end) {
                return beam.releases.at(end)[3] ? 0
                                                : (end == 0 ? segments_.front().second.motion[3]
                                                            : segments_.back().second.motion[9]);
            };
            motion.rotation =
                element_->normalPart(motion.rotation) + (twistAt(0) + twistAt(1)) * beam.axes[0];
        }
        return motion;
    }

    /// The position and the size of the largest value of `measure`, which takes the forces on a cut.
    [[nodiscard]] std::pair<double, double> peakOf(const auto& measure) const {
        std::pair<double, double> peak{0, -1};
        for (int index = 0; index < element_->divisions; ++index) {
            const BeamSegment::State& state = segments_[index].second;
            for (std::size_t next = 0; next <= state.points.size(); ++next) {
                const double from = next == 0 ? 0 : state.points[next - 1].part;
                const double to = next == state.points.size() ? 1 : state.points[next].part;
                const auto at = [&](double part) {
                    return measure(forcesIn(index, std::lerp(from, to, part)));
                };
                const bool isStraight = state.load == Vec3{} && state.stiffening == 0;
                const double part = isStraight ? (at(1) > at(0) ? 1 : 0) : peakIn(at);
                if (const double size = at(part); size > peak.second) {
                    peak = {(index + std::lerp(from, to, part)) / element_->divisions, size};
                }
            }
        }
        return peak;
    }

private:
    /// Adds the next segment in the axes of its chord, in which its loads appear turned back.
    void addOnChord(const BeamSegment& segment, const MotionOfNode& motionOf, const Vec3& spread,
                    BeamSegment::PointForces points, const OwnLaw& law) {
        const auto index = static_cast<int>(segments_.size());
        const CorotationalSegment large(*element_, index, law.dimension);
        const CorotationalSegment::Ends ends{motionOf(large.nodes()[0]), motionOf(large.nodes()[1])};
        const Rotation back = chords_.emplace_back(large.chord(ends)).rotation.inverse();
        if (law.isBroken && index == element_->middleSegment()) {
            segments_.emplace_back(segment, segment.stateOf(EndValues(EndValues::Zero()), {}, {}));
            return;
        }
        for (BeamSegment::PointForce& point : points) {
            point.force = back(point.force);
        }
        const CorotationalSegment::Strains strains = large.strains(ends);
        segments_.emplace_back(
            segment, segment.stateOf(CorotationalSegment::localMotion(strains), back(spread), points));
        segment.addAxialEffects(segments_.back().second, law.prestress,
                                law.prestress + large.stiffness()(0, 0) * strains[0]);
    }

    /// Forces are at most quadratic between point forces, so a few samples bracket the peak. Parabolas
    /// through ever closer points then find it; the first is exact in a plane.
    static double peakIn(const auto& at) {
        constexpr int samples = 4;
        std::array<double, samples + 1> values{};
        for (int sample = 0; sample <= samples; ++sample) {
            values.at(sample) = at(static_cast<double>(sample) / samples);
        }
        const auto highest = std::ranges::max_element(values);
        double best = static_cast<double>(highest - values.begin()) / samples;
        double size = *highest;
        for (const double reach : {0.1, 1e-2, 1e-3}) {
            const double middle = std::clamp(best, reach, 1 - reach);
            const double before = at(middle - reach);
            const double after = at(middle + reach);
            const double curvature = before - 2 * at(middle) + after;
            if (curvature >= 0) {
                break;
            }
            const double vertex = std::clamp(middle + reach * (before - after) / (2 * curvature), 0.0, 1.0);
            if (vertex == best) {
                break;
            }
            if (const double there = at(vertex); there > size) {
                best = vertex;
                size = there;
            }
        }
        return best;
    }

    [[nodiscard]] std::pair<int, double> placeOf(double position) const {
        const int index = std::min(static_cast<int>(position * element_->divisions), element_->divisions - 1);
        return {index, position * element_->divisions - index};
    }

    [[nodiscard]] SectionForces forcesIn(int index, double part) const {
        return segments_[index].first.forcesAt(segments_[index].second, part);
    }

    const BeamElement* element_;
    std::vector<std::pair<BeamSegment, BeamSegment::State>> segments_;
    std::vector<CorotationalSegment::Chord> chords_;  ///< There are none while displacements are small.
    bool isCut_;
};

}  // namespace

SectionForces BeamElement::forcesAt(const MotionOfNode& motionOf, const SpanLoads& loads,
                                    double position) const {
    return DeformedBeam(*this, motionOf, loads).forcesAt(position);
}

MemberForces BeamElement::forces(const MotionOfNode& motionOf, const SpanLoads& loads,
                                 const OwnLaw& law) const {
    const DeformedBeam deformed(*this, motionOf, loads, law);
    const SectionForces atStart = deformed.forcesAt(0);
    const auto [position, moment] =
        deformed.peakOf([](const SectionForces& cut) { return cut.bendingMoment(); });
    return {.onEnds = {SectionForces{Vec3{} - atStart.force, Vec3{} - atStart.moment}, deformed.forcesAt(1)},
            .largestMoment = moment,
            .largestMomentAt = position,
            .largestStress =
                deformed.peakOf([&](const SectionForces& cut) { return largestStress(beam.constants, cut); })
                    .second};
}

EndAction BeamElement::actionOfEnd(const MotionOfNode& motionOf, const SpanLoads& loads, int end,
                                   const OwnLaw& law) const {
    return DeformedBeam(*this, motionOf, loads, law).actionOfEnd(end, motionOf);
}

std::vector<BeamStation> BeamElement::stations(const MotionOfNode& motionOf, const SpanLoads& loads,
                                               int intervals, const OwnLaw& law) const {
    std::vector<BeamStation> stations = transformed(allIndices(intervals + 1), [&](int station) {
        return BeamStation{static_cast<double>(station) / intervals};
    });
    constexpr double beside = 1e-9;
    for (const auto& [member, position, force] : loads.points) {
        if (member == index && intervals >= 3 && position > beside && position < 1 - beside) {
            const int before = std::clamp(static_cast<int>(position * intervals), 1, intervals - 2);
            if (!stations[before].isAtForce && !stations[before + 1].isAtForce) {
                stations[before] = {.position = position - beside, .isAtForce = true};
                stations[before + 1] = {.position = position + beside, .isAtForce = true};
            }
        }
    }
    std::ranges::sort(stations, {}, &BeamStation::position);
    const DeformedBeam deformed(*this, motionOf, loads, law);
    for (BeamStation& station : stations) {
        const NodeMotion motion = deformed.motionAt(station.position);
        station.displacement = motion.displacement;
        station.rotation = motion.rotation;
        station.forces = deformed.forcesAt(station.position);
    }
    return stations;
}

}  // namespace sway
