#include "core/assembly/wind.h"

#include <algorithm>
#include <cmath>

#include "core/assembly/turbulence.h"

namespace sway {
namespace {

struct ExposedBar {
    Bar ends;
    double height;    ///< of its middle
    double strength;  ///< ½·ρ·Cd·width·length·U², halved for one end
    Vec3 direction;

    [[nodiscard]] Vec3 normalPart(const Vec3& v) const { return v - dot(v, direction) * direction; }
};

ExposedBar expose(const Assembly& assembly, const WindLoad& wind, int bar) {
    const Truss& truss = assembly.truss();
    const Bar& ends = truss.bars()[bar];
    const Member& member = assembly.members[bar];
    const double height = 0.5 * (truss.heightOf(ends[0]) + truss.heightOf(ends[1]));
    const double speed =
        wind.speed * std::pow(height * assembly.units.length.inSi / windReferenceHeight, wind.exponent);
    const double pressure = 0.5 * wind.airDensity * wind.dragCoefficient * speed * speed;
    return {ends, height, 0.5 * pressure * member.width * member.length, member.direction};
}

void addToEnds(double* pattern, int dimension, const Bar& ends, const Vec3& force) {
    for (const int node : ends) {
        for (int k = 0; k < dimension; ++k) {
            pattern[dimension * node + k] += force[k];
        }
    }
}

/// Calls add(channel, ends, force) with each bar's change of force, to first order, when a channel is 1.
template <class Add>
void forEachGust(const Assembly& assembly, const WindLoad& wind, const Add& add) {
    constexpr int levels = Turbulence::levelCount;
    const Truss& truss = assembly.truss();
    const Vec3 along = heading(wind.direction);
    // A plane model feels nothing of a gust through its plane.
    const Vec3 across =
        truss.dimension() == 3 ? Turbulence::acrossIntensity * heading(wind.direction + 90) : Vec3{};
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        const ExposedBar exposed = expose(assembly, wind, bar);
        const Vec3 normal = exposed.normalPart(along);
        const double size = norm(normal);
        if (size < 1e-12) {
            continue;
        }
        const double position = truss.height() > 0 ? (levels - 1) * exposed.height / truss.height() : 0;
        const int below = std::min(static_cast<int>(position), levels - 2);
        const double upperShare = position - below;
        for (const auto& [firstChannel, gust] : {std::pair(0, along), std::pair(levels, across)}) {
            // δ(|n| n) = |n| δn + (n · δn) n / |n|
            const Vec3 change = exposed.normalPart(gust);
            const Vec3 force =
                wind.turbulence * exposed.strength * (size * change + (dot(normal, change) / size) * normal);
            add(firstChannel + below, exposed.ends, (1 - upperShare) * force);
            add(firstChannel + below + 1, exposed.ends, upperShare * force);
        }
    }
}

}  // namespace

Vector meanDrag(const Assembly& assembly, const WindLoad& wind) {
    const Vec3 along = heading(wind.direction);
    Vector pattern = Vector::Zero(assembly.mass.rows());
    for (int bar = 0; bar < assembly.truss().barCount(); ++bar) {
        const ExposedBar exposed = expose(assembly, wind, bar);
        const Vec3 normal = exposed.normalPart(along);
        addToEnds(pattern.data(), assembly.truss().dimension(), exposed.ends,
                  exposed.strength * norm(normal) * normal);
    }
    return pattern;
}

void addTurbulentDrag(Eigen::Ref<Matrix> patterns, const Assembly& assembly, const WindLoad& wind) {
    forEachGust(assembly, wind, [&](int channel, const Bar& ends, const Vec3& force) {
        addToEnds(patterns.col(channel).data(), assembly.truss().dimension(), ends, force);
    });
}

Matrix gustShapes(const Assembly& assembly, WindLoad wind, int order) {
    constexpr Index levels = Turbulence::levelCount;
    wind.turbulence = 1;
    const Vector profile = Vector::LinSpaced(levels, 0, pi * order).array().cos();
    Matrix shapes = Matrix::Zero(assembly.mass.rows(), 2);
    forEachGust(assembly, wind, [&](int channel, const Bar& ends, const Vec3& force) {
        addToEnds(shapes.col(channel / levels).data(), assembly.truss().dimension(), ends,
                  profile[channel % levels] * force);
    });
    return shapes;
}

}  // namespace sway
