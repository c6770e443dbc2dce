#include "core/elements/divisions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/topology.h"

namespace sway {
namespace {

/// The phases that waves gain along a beam. A bending wave gains √ω times its number, and any other ω times.
struct Phases {
    std::array<double, 2> bending{};  ///< L (ρA/EI)^¼
    std::array<double, 2> rod{};      ///< L/c, for stretching and for twisting.
    double shear = 0;                 ///< L/c

    Phases() = default;

    Phases(const Beam& beam, int dimension) {
        const SectionConstants& section = beam.constants;
        const double perLength = beam.density * section.area;
        const auto ofBending = [&](double inertia) {
            return beam.length * std::sqrt(std::sqrt(perLength / (beam.youngsModulus * inertia)));
        };
        bending = {ofBending(section.iz), dimension == 3 ? ofBending(section.iy) : 0};
        rod[0] = beam.length * std::sqrt(beam.density / beam.youngsModulus);
        if (dimension == 3 && beam.carriesTorque()) {
            rod[1] = beam.length *
                     std::sqrt(beam.density * (section.iy + section.iz) / (beam.shearModulus * section.j));
        }
        for (int plane = 0; plane + 1 < dimension; ++plane) {
            if (const double area = section.shearAreas.at(plane); area > 0) {
                shear = std::max(shear, beam.length * std::sqrt(perLength / (beam.shearModulus * area)));
            }
        }
    }

    void add(const Phases& next) {
        for (int kind = 0; kind < 2; ++kind) {
            bending.at(kind) += next.bending.at(kind);
            rod.at(kind) += next.rod.at(kind);
        }
    }

    [[nodiscard]] double ofSlowestBending() const { return std::max(bending[0], bending[1]); }
    [[nodiscard]] double ofSlowestOther() const { return std::max({rod[0], rod[1], shear}); }

    /// The number of modes below ω, with both ends clamped.
    [[nodiscard]] double modesBelow(double omega) const {
        double count = 0;
        for (int kind = 0; kind < 2; ++kind) {
            count += std::floor(std::max(0.0, bending.at(kind) * std::sqrt(omega) / pi - 0.5)) +
                     std::floor(rod.at(kind) * omega / pi);
        }
        return count;
    }

    /// An element that spans the phase φ makes a frequency too high by φ⁴/1440 in bending, and else by φ²/24.
    [[nodiscard]] double elementsFor(double omega) const {
        return std::ceil(
            std::max(ofSlowestBending() * std::sqrt(omega) / 1.3, ofSlowestOther() * omega / 0.25));
    }
};

/// For each node, the two members that meet there if it is inside a chain, and otherwise −1.
std::vector<Bar> chainLinks(const Truss& truss) {
    std::vector<int> counts(truss.nodeCount());
    std::vector<Bar> links(truss.nodeCount());
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        for (const int node : truss.bars()[bar]) {
            links[node].at(counts[node]++ % 2) = bar;
        }
    }
    for (int node = 0; node < truss.nodeCount(); ++node) {
        const auto away = [&](int bar) {
            return (truss.bars()[bar][0] == node ? 1 : -1) * normalised(truss.span(bar));
        };
        constexpr double straight = -0.98;  // A kink of more than 11° holds a node much as a support does.
        if (counts[node] != 2 || !(dot(away(links[node][0]), away(links[node][1])) < straight)) {
            links[node] = {-1, -1};
        }
    }
    return links;
}

/// For each beam, the first one of its chain. The user has divided a chain already.
std::vector<int> chainsOf(const Truss& truss, const std::vector<Beam>& beams, const NodeList& held) {
    std::vector<int> beamOfBar(truss.barCount(), -1);
    for (int beam = 0; beam < std::ssize(beams); ++beam) {
        beamOfBar[beams[beam].index] = beam;
    }
    std::vector<Bar> links = chainLinks(truss);
    std::ranges::for_each(held, [&](int node) { links[node] = {-1, -1}; });
    std::erase_if(links, [&](const Bar& bars) {
        return bars[0] < 0 || beamOfBar[bars[0]] < 0 || beamOfBar[bars[1]] < 0;
    });
    return firstConnected(static_cast<int>(beams.size()), transformed(links, [&](const Bar& bars) {
                              return Bar{beamOfBar[bars[0]], beamOfBar[bars[1]]};
                          }));
}

/// To clamp the ends of every chain can only raise a structure's frequencies, by Rayleigh's theorem. So its
/// lowest `modes` lie below the same number of the clamped chains' own. Returns that bound on ω.
double boundOnModes(const std::vector<Phases>& chains, int modes) {
    double high = HUGE_VAL;
    for (const Phases& chain : chains) {
        high = std::min({high, std::pow((modes + 1) * pi / chain.ofSlowestBending(), 2),
                         (modes + 1) * pi / std::max(chain.rod[0], chain.rod[1])});
    }
    double low = high / std::pow(modes + 1, 2);
    for (int halving = 0; halving < 20 && std::isfinite(high); ++halving) {
        const double middle = std::sqrt(low) * std::sqrt(high);
        const double count =
            std::transform_reduce(chains.begin(), chains.end(), 0.0, std::plus(),
                                  [&](const Phases& chain) { return chain.modesBelow(middle); });
        (count >= modes ? high : low) = middle;
    }
    return std::isfinite(high) ? high : 0;
}

}  // namespace

NodeList insideChains(const Truss& truss, const NodeList& nodes) {
    const std::vector<Bar> links = chainLinks(truss);
    return filtered(nodes, [&](int node) { return links[node][0] >= 0; });
}

std::vector<int> chooseDivisions(const Truss& truss, const std::vector<Beam>& beams, const NodeList& held,
                                 int modes) {
    modes = std::clamp(modes, usualResolvedModes, 60);
    const std::vector<Phases> phases =
        transformed(beams, [&](const Beam& beam) { return Phases(beam, truss.dimension()); });
    const std::vector<int> chainOf = chainsOf(truss, beams, held);
    std::vector<Phases> chains(beams.size());
    std::vector<int> chainSizes(beams.size());
    for (std::size_t beam = 0; beam < beams.size(); ++beam) {
        chains[chainOf[beam]].add(phases[beam]);
        ++chainSizes[chainOf[beam]];
    }

    // The condition of K grows as the fourth power of the number of elements in a line.
    const double mostInLine = 3.0 * modes;
    const std::int64_t count = std::ssize(beams);
    const std::int64_t mostAdded = std::max<std::int64_t>(200, 4000 - count / 2);
    // A weightless member needs none, but a node at its middle lets the scale of the picture see its sag.
    const int fewestAlone = count <= 200 ? 2 : 1;

    // Equal members keep equal divisions as the aim is lowered, so a symmetric structure stays symmetric.
    std::vector<int> divisions(beams.size());
    double omega = boundOnModes(chains, modes);
    do {
        for (std::size_t beam = 0; beam < beams.size(); ++beam) {
            const double share = phases[beam].ofSlowestBending() / chains[chainOf[beam]].ofSlowestBending();
            const double most = share > 0 ? std::ceil(mostInLine * share - 1e-6) : 1;
            divisions[beam] = std::max(static_cast<int>(std::min(most, phases[beam].elementsFor(omega))),
                                       chainSizes[chainOf[beam]] == 1 ? fewestAlone : 1);
        }
        omega *= 0.8;
    } while (std::accumulate(divisions.begin(), divisions.end(), -count) > mostAdded);
    return divisions;
}

std::vector<double> chainLengths(const Truss& truss, const std::vector<Beam>& beams, const NodeList& held) {
    const std::vector<int> chainOf = chainsOf(truss, beams, held);
    std::vector<double> sums(beams.size());
    for (std::size_t beam = 0; beam < beams.size(); ++beam) {
        sums[chainOf[beam]] += beams[beam].length;
    }
    return transformed(chainOf, [&](int chain) { return sums[chain]; });
}

std::vector<int> divisionsForBuckling(const Truss& truss, const std::vector<Beam>& beams,
                                      const NodeList& held, int perChain, int mostAdded) {
    const std::vector<double> chains = chainLengths(truss, beams, held);
    std::vector<int> divisions(beams.size());
    do {
        for (std::size_t beam = 0; beam < beams.size(); ++beam) {
            divisions[beam] =
                std::max(1, static_cast<int>(std::ceil(perChain * beams[beam].length / chains[beam] - 1e-6)));
        }
    } while (--perChain > 0 &&
             std::accumulate(divisions.begin(), divisions.end(), -std::ssize(beams)) > mostAdded);
    return divisions;
}

double resolvedFrequency(const Beam& beam, int divisions, int dimension) {
    const Phases phases(beam, dimension);
    return std::min(std::pow(2.4 * divisions / phases.ofSlowestBending(), 2),
                    0.7 * divisions / phases.ofSlowestOther()) /
           (2 * pi);
}

}  // namespace sway
