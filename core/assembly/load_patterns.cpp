#include "core/assembly/load_patterns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/assembly/crossing.h"
#include "core/assembly/dof_map.h"
#include "core/assembly/turbulence.h"
#include "core/assembly/wind.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/tall.h"
#include "core/model/defaults.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

void addMoment(Vector& sum, const Assembly& assembly, int node, const Vec3& moment) {
    Vec3 unresisted = moment;
    for (const Vec3& axis : assembly.elements.resistedAxesOf(node)) {
        unresisted = unresisted - dot(moment, axis) * axis;
    }
    if (norm(unresisted) > 1e-4 * norm(moment)) {
        throw InputError(
            formatted("loads: nothing can take the moment on node {}: {}. Join a beam rigidly to it.",
                      assembly.truss().numberOf(node),
                      assembly.elements.turns(node) ? "its beams are released about that axis"
                                                    : "only bars and hinges reach that node"));
    }
    assembly.layout().addMoment(sum, node, moment);
}

template <class Kind>
void addNodalLoads(Vector& sum, const Assembly& assembly, const Kind& kind) {
    const Truss& truss = assembly.truss();
    kind.forEachForce(truss, [&](int node, const Vec3& force) {
        assembly.layout().add(sum, node, truss.isUsed(node) ? force : Vec3{});
    });
    const auto addOne = [&](int node, const Vec3& moment) {
        addMoment(sum, assembly, node, truss.isUsed(node) ? moment : Vec3{});
    };
    if constexpr (requires { kind.forEachMoment(addOne); }) {
        kind.forEachMoment(addOne);
    }
    if constexpr (std::is_same_v<Kind,
                                 VectorLoad>) {  // A sum from combinedLoads() has a frame's further rows.
        const Index further = kind.forces ? std::ssize(kind.forces->values) - truss.layout().size() : 0;
        if (further > 0) {
            sum.tail(further) += asMatrix(*kind.forces).col(0).tail(further);
        }
    }
}

/// Weight acts all along a beam, wherever its inertia is taken to be.
void spreadLumpedWeight(Vector& sum, const Assembly& assembly, const Vec3& gravity) {
    for (const BeamElement& beam : assembly.elements.beams()) {
        beam.forEachPiece([&](const BeamPiece& piece) {
            piece.addLumpedLoad(sum.data(), assembly.layout(), -piece.mass * gravity);
            piece.addEquivalentLoad(sum.data(), assembly.layout(), piece.mass * gravity);
        });
    }
}

/// Adds the load with its signal at 1. A point force costs no more than its own entries.
void addMeanPattern(Vector& sum, const Assembly& assembly, const Load& load) {
    const Truss& truss = assembly.truss();
    const DofLayout& layout = assembly.layout();
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.accelerationIn(truss); }) {
                const Vector acceleration = asVector(kind.accelerationIn(truss), layout.dimension());
                sum += assembly.mass * (rigidTranslations(layout) * acceleration).eval();
                if (assembly.lumpsBeams && load.isWeight()) {
                    spreadLumpedWeight(sum, assembly, kind.accelerationIn(truss));
                }
            } else if constexpr (requires { kind.barForces(assembly.units); }) {
                const auto forceOn = kind.barForces(assembly.units);
                forEachLoaded(assembly, kind, [&](const auto& element) {
                    element.addEquivalentLoad(sum.data(), layout, forceOn(element));
                });
            } else if constexpr (requires { kind.path; }) {
                const Crossing crossing(assembly, kind);
                crossing.forEachStandingAxle(
                    [&](double distance, int) { crossing.route().addLoads(sum, distance); });
            } else {
                addNodalLoads(sum, assembly, kind);
            }
        },
        load.kind);
}

Route routeOf(const Assembly& assembly, const Load& load) {
    return {assembly, load.moving()->path, load.moving()->force};
}

}  // namespace

Vector meanPattern(const Assembly& assembly, const Load& load) {
    Vector pattern = Vector::Zero(assembly.layout().size());
    addMeanPattern(pattern, assembly, load);
    return pattern;
}

Vector meanForce(const Assembly& assembly, const Loads& loads) {
    Vector force = Vector::Zero(assembly.layout().size());
    for (const Load& load : loads) {
        if (load.enabled) {
            addMeanPattern(force, assembly, load);
        }
    }
    return force;
}

bool canSharePattern(const Load& load, const Truss& truss) {
    return load.enabled && !load.isWind() && load.moving() == nullptr && !accelerationOf(load.kind, truss);
}

std::vector<int> groupsOf(const Loads& loads, const Truss& truss) {
    std::vector<int> groups;
    std::vector<std::pair<const Signal*, int>> shared;
    int count = 0;
    for (const Load& load : loads) {
        if (!canSharePattern(load, truss)) {
            groups.push_back(count++);
            continue;
        }
        const auto same =
            std::ranges::find_if(shared, [&](const auto& group) { return *group.first == load.signal; });
        groups.push_back(same != shared.end() ? same->second
                                              : shared.emplace_back(&load.signal, count++).second);
    }
    return groups;
}

Loads combinedLoads(const Assembly& assembly, const Loads& loads) {
    const std::vector<int> groups = groupsOf(loads, assembly.truss());
    Loads combined;
    std::map<int, Vector> sums;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (groups[i] == std::ssize(combined)) {
            combined.push_back(loads[i]);
            continue;
        }
        Vector& sum = sums[groups[i]];
        if (sum.size() == 0) {
            sum = meanPattern(assembly, combined[groups[i]]);
        }
        addMeanPattern(sum, assembly, loads[i]);
    }
    for (const auto& [group, sum] : sums) {
        combined[group].kind = VectorLoad{share(Table{
            .rows = static_cast<std::size_t>(sum.size()), .columns = 1, .values = {sum.begin(), sum.end()}})};
    }
    return combined;
}

Warnings explainIdleLoads(const Truss& truss, const Loads& loads) {
    Warnings warnings;
    NodeList loaded;
    for (const Load& load : loads) {
        if (!load.enabled) {
            continue;
        }
        if (load.isNodalForce()) {
            forEachNodalForce(load.kind, truss, [&](int node, const Vec3&) { loaded.push_back(node); });
        }
        const auto* wind = std::get_if<WindLoad>(&load.kind);
        if (load.isWind() && truss.nodeCount() > 0 && truss.height() == 0 &&
            (wind == nullptr || wind->exponent > 0)) {
            warnings.emplace_back(
                "The wind grows from zero at the lowest node, and the model has no height, so it feels none. "
                "A physical wind with an exponent of 0 is the same at every height.");
        }
    }
    std::erase_if(loaded, [&](int node) { return truss.isUsed(node); });
    if (!loaded.empty()) {
        warnings.push_back(formatted("Forces on what no bar or joint reaches are left out: {}.",
                                     nameNodes(truss, sortedUnique(loaded))));
    }
    return warnings;
}

Matrix passingForces(const Assembly& assembly, const Load& load) {
    Matrix forces(assembly.layout().size(), 0);
    if (load.moving() != nullptr) {
        const Route route = routeOf(assembly, load);
        for (const double part : {0.25, 0.75}) {
            Vector force = Vector::Zero(forces.rows());
            route.addLoads(force, part * route.length());
            forces = sideBySide(forces, force);
        }
    }
    return forces;
}

std::vector<Index> rowsUnderTraffic(const Assembly& assembly, const Loads& loads) {
    std::set<Index> rows;
    for (const Load& load : loads) {
        if (load.enabled && load.moving() != nullptr) {
            const Route route = routeOf(assembly, load);
            rows.insert(route.rows().begin(), route.rows().end());
        }
    }
    return {rows.begin(), rows.end()};
}

Index patternCount(const Assembly& assembly, const Load& load) {
    if (!load.enabled) {
        return 0;
    }
    if (load.moving() != nullptr) {
        return 1 + std::ssize(routeOf(assembly, load).rows());
    }
    return load.turbulentWind() != nullptr ? 1 + Turbulence::channelCount : 1;
}

Matrix patternsOfGroups(const Assembly& assembly, const Loads& loads) {
    Index total = 0;
    for (const Load& load : loads) {
        total += patternCount(assembly, load);
    }
    constexpr double copies = 4;  // with the error estimate's
    requireMemory(copies * sizeof(double) * static_cast<double>(assembly.layout().size() * total),
                  counted(total, "load pattern"),
                  "Give forces one signal, so that they are one pattern, and moving loads shorter paths.");
    Matrix patterns = tallMatrix(assembly.layout().size(), total);
    Index column = 0;
    for (const Load& load : loads) {
        const Index count = patternCount(assembly, load);
        if (count > 1 && load.isWind()) {
            parallelInvoke(
                30.0 * assembly.truss().barCount(),
                [&] { patterns.col(column) = meanPattern(assembly, load); },
                [&] {
                    addTurbulentDrag(patterns.middleCols(column + 1, count - 1).setZero(), assembly,
                                     *load.turbulentWind());
                });
        } else if (count > 0) {
            patterns.col(column) = meanPattern(assembly, load);
        }
        if (count > 1 && load.moving() != nullptr) {
            const Route route = routeOf(assembly, load);
            patterns.middleCols(column + 1, count - 1).setZero();
            for (Index place = 0; place + 1 < count; ++place) {
                patterns(route.rows()[place], column + 1 + place) = 1;
            }
        }
        column += count;
    }
    return patterns;
}

Matrix loadPatterns(const Assembly& assembly, const Loads& loads) {
    return patternsOfGroups(assembly, combinedLoads(assembly, loads));
}

UnitLoads::UnitLoads(const Assembly& assembly, const Loads& given) {
    std::vector<double> factors;
    for (const Load& load : combinedLoads(assembly, given)) {
        if (!load.enabled) {
            continue;
        }
        const double strength = normalise(loads.emplace_back(load.kind).kind);
        factors.push_back(strength);
        if (const WindLoad* wind = load.turbulentWind()) {
            factors.insert(factors.end(), Turbulence::channelCount, strength * wind->turbulence);
        } else {
            factors.insert(factors.end(), patternCount(assembly, load) - 1, 1);
        }
    }
    scales = Eigen::Map<Vector>(factors.data(), std::ssize(factors));
}

Load otherKindOfWind(const Assembly& assembly, Load wind) {
    const double direction = *wind.windDirection();
    const Vector lever = meanPattern(assembly, {.kind = HeightLoad{.direction = direction}});
    const double moment = std::abs(lever.dot(meanPattern(assembly, wind)));
    if (std::holds_alternative<WindLoad>(wind.kind)) {
        const double unitMoment = lever.squaredNorm();
        return {HeightLoad{.gradient = unitMoment > 0 ? moment / unitMoment : 1, .direction = direction},
                wind.signal, wind.enabled};
    }
    WindLoad physical = usual<WindLoad>(assembly.units);
    physical.direction = direction;
    if (const double defaultMoment = lever.dot(meanPattern(assembly, {physical})); defaultMoment > 0) {
        physical.speed *= std::sqrt(moment / defaultMoment);
    }
    return {physical, wind.signal, wind.enabled};
}

}  // namespace sway
