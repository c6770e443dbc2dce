#include "core/analysis/linearisation.h"

#include "core/analysis/buckling.h"
#include "core/analysis/projection.h"
#include "core/base/text.h"
#include "core/nonlinear/load_steps.h"

namespace sway {

namespace {

Vector withoutRounding(const Vector& forces, const Elements& elements, const Vector& displacements) {
    const double reach = largestOf(displacements);
    Vector kept = forces;
    elements.forEach([&](const auto& element) {
        element.forEachPiece([&](const Member& piece) {
            const double stiffness = piece.length > 0 ? element.stiffness * element.length / piece.length : 0;
            kept[piece.index] *= std::abs(forces[piece.index]) > 1e-13 * stiffness * reach ? 1 : 0;
        });
    });
    return (kept.array().abs() > 1e-9 * largestOf(kept)).select(kept, 0);
}

std::optional<Factorisation> factorIfRegular(const System& system, double least) {
    std::optional<Factorisation> factor = Factorisation::ofPositiveDefinite(system.stiffness);
    return factor && smallestScaledEigenvalue(*factor, system.stiffnessScale).estimate > least
               ? std::move(factor)
               : std::nullopt;
}

/// A structure with mechanisms is tried with the stiffness that its prestress gives it.
SharedStructure heldByPrestress(const SharedStructure& linear) {
    const Elements& elements = linear->system->assembly->elements;
    SharedStructure held = linear;
    if (!linear->factor && elements.hasPrestress()) {
        held = std::make_shared<Structure>(
            withGeometricStiffness(*linear, elements.pieceForces(Vector::Zero(elements.layout().size()), 1)));
    }
    if (!held->factor) {
        (void)linear->stiffnessFactor(
            "Add supports or bars, or choose nonlinear geometry, in which a mechanism moves.");
    }
    return held;
}

}  // namespace

std::shared_ptr<const CoupledModel> staticModelOf(const SharedStructure& structure, const Scene& linkage,
                                                  Loads loads) {
    for (Load& load : loads) {
        if (auto* wind = std::get_if<WindLoad>(&load.kind)) {
            wind->turbulence = 0;
        }
    }
    const System& system = *structure->system;
    return GalerkinProjection().model(
        {.structure = structure,
         .basis = std::make_shared<Basis>(Basis{.type = BasisType::Full, .sparseSize = system.size()}),
         .loads = loads,
         .excitation =
             {*system.assembly, loads, {}, {prescribedMotions(linkage, system), std::ssize(system.motions)}}},
        linkage, {});
}

PieceForces pieceForcesOf(const SharedStructure& linear, const Scene& linkage, const Loads& loads,
                          SignalLevel level) {
    const auto model = staticModelOf(heldByPrestress(linear), linkage, loads);
    const Elements& elements = model->system->assembly->elements;
    const Excitation& excitation = model->excitation;
    const Vector whole = model->displacements(
        staticStateOf(*model, excitation.amplitudesAt(level), excitation.motionsAt(level)).state);
    Vector prestressed = Vector::Zero(whole.size());
    if (const Index signal = model->system->prestressSignal; signal >= 0) {
        prestressed = model->displacements(staticStateOf(*model, Vector::Zero(excitation.size()),
                                                         Vector::Unit(excitation.motionCount(), signal))
                                               .state);
    }
    if (!whole.allFinite()) {
        throw SolveError("the displacements are too large to compute with; check the units.");
    }
    return {withoutRounding(elements.pieceForces(prestressed, 1), elements, prestressed),
            withoutRounding(elements.pieceForces(whole - prestressed, 0), elements, whole),
            whole - prestressed};
}

Structure withGeometricStiffness(const Structure& linear, const Vector& pieceForces) {
    const System& system = *linear.system;
    const auto stiffened = std::make_shared<System>(system.withTangent(
        system.internalForce->tangent() + system.assembly->elements.geometricStiffness(pieceForces)));
    stiffened->stiffening = std::make_shared<Vector>(pieceForces);
    return {.system = stiffened,
            .factor = factorIfRegular(*stiffened, linear.factor ? 1e-16 : mechanismThreshold),
            .warnings = linear.warnings};
}

Structure stiffenedStructure(const SharedStructure& linear, const Scene& linkage, const Loads& loads,
                             const Progress& progress) {
    progress.report("Finding the axial forces");
    const PieceForces forces = pieceForcesOf(linear, linkage, loads);
    Structure structure = withGeometricStiffness(*linear, forces.ofPrestress + forces.ofLoads);
    if (structure.factor) {
        return structure;
    }
    if (restrainsStructure(linkage, *linear->system)) {
        throw BucklingError(
            "without its joints the structure would buckle, and stiffened geometry cannot tell whether they "
            "prevent that. Choose nonlinear geometry.");
    }
    const Vector factors = bucklingOf(linear, forces, 1, progress).factors;
    throw BucklingError(
        formatted("the structure buckles at {} times its loads, so stiffened geometry has no answer. Lower "
                  "the loads, or choose nonlinear geometry to see what happens.",
                  formatNumber(factors.size() > 0 ? factors[0] : 1, 3)));
}

Structure linearisedAt(const Structure& drawn, const Vector& displacements, const SharedBreaks& breaks,
                       const Progress& progress) {
    const auto system = std::make_shared<System>(
        drawn.system->withTangent(drawn.system->nonlinearForce->tangentAtRest(displacements, breaks)));
    system->rest = displacements;
    const bool staysRegular = drawn.factor && !breaks && !system->assembly->elements.hasCables();
    Structure structure{.system = system,
                        .factor = factorIfRegular(*system, staysRegular ? 1e-15 : mechanismThreshold),
                        .warnings = drawn.warnings};
    if (!structure.factor) {
        NullSpace nullSpace(system->stiffness, system->stiffnessScale, mechanismThreshold, progress);
        if (nullSpace.dimension() > 0) {
            setMechanisms(structure, std::move(nullSpace));
        } else {
            structure.factor = Factorisation::ofPositiveDefinite(system->stiffness);
        }
    }
    return structure;
}

Structure linearisedUnder(const SharedStructure& drawn, const Scene& linkage, const Loads& loads,
                          bool mustStand, const Progress& progress) {
    // A line drawing would take thousands of iterations to fall into a heap.
    constexpr Index mostLooseMotions = 3000;
    const bool isPrestressed = drawn->system->prestressSignal >= 0;
    if (!isPrestressed && (loads.empty() || drawn->mechanismCount() > mostLooseMotions)) {
        return *drawn;
    }
    try {
        const ProgressScope scope(&progress);
        const auto model = staticModelOf(drawn, linkage, loads);
        const LoadedState rest = loadedStateOf(*model, model->excitation.meanAmplitudes(),
                                               model->excitation.motions(0), {.breaking = false});
        if (mustStand && (rest.snappedAt || rest.buckledAt)) {
            return *drawn;
        }
        Structure structure = linearisedAt(*drawn, rest.point.deformation.nodal, {}, progress);
        // Newton's method tolerates a tangent that is not positive under moments that keep their direction.
        const bool isUsable = structure.factor || (!drawn->factor && structure.nullSpace);
        return isUsable ? std::move(structure) : Structure(*drawn);
    } catch (const SolveError&) {
        return *drawn;
    }
}

}  // namespace sway
